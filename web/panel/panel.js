import { make } from "../element/dom.js";
import { formStyles } from "../ui/component-form.js";
import { leaveKeysToGame } from "../ui/focus.js";
import { ignoreRefusal } from "../ui/poll.js";
import { workspaceOf } from "../ui/workspace.js";
import { Desk } from "./desk.js";
import { onHotkey, onUndoKeys } from "./hotkeys.js";
import { panelIndex } from "./panel-index.js";
import { Panels } from "./panels.js";
import { styles } from "./styles.js";
import { timelineStyles } from "./timeline/styles.js";
import { TimelineStrip } from "./timeline/timeline.js";

/** @import { ToolContext } from "../element/tools.js" */

/** The list of panels waits for edits to rest this long, in milliseconds, since it reads every entity. */
const settleTime = 150;

/**
 * Opens the tuning panel on a game.
 * @param {ToolContext} context
 */
export function mount(context) {
  const { game, layer, stage, addStyles, signal } = context;
  const workspace = workspaceOf(game);
  workspace.dress(context);
  addStyles(formStyles);
  addStyles(timelineStyles);
  addStyles(styles);

  const desk = new Desk();
  const panels = new Panels(context, desk);
  const timeline = new TimelineStrip(context);
  // After a microtask, since the index may close just before a panel opens, and the history must outlive that.
  const followOpenness = () =>
    queueMicrotask(() => {
      const isOpen = workspace.isEditing || !index.hidden || desk.floating.querySelector(".window") !== null;
      timeline.setWanted(isOpen && !desk.element.hidden && !signal.aborted);
    });
  const [gear, index] = panelIndex(context, panels, desk, followOpenness);
  panels.addEventListener("change", followOpenness);
  desk.element.prepend(gear, index);
  desk.element.append(timeline.element);
  layer.prepend(desk.element);
  // The element's only content in the flow, by which it grows to hold the sheet beneath the picture.
  const room = layer.getRootNode().appendChild(make("div", { class: "sheet-room" }));
  signal.addEventListener("abort", () => room.remove());

  leaveKeysToGame(desk.element, context);
  onUndoKeys(context, workspace.report);
  onHotkey(context, (code) => {
    const id = [...panels.keys].find(([, key]) => key === code)?.[0];
    if (id) panels.toggle(id);
    return id !== undefined;
  });
  desk.floating.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) stage.focus({ preventScroll: true });
  });

  // There is nothing to tune until a scene plays, and asking sooner would start a lazy game.
  desk.element.hidden = true;
  function refresh() {
    if (signal.aborted) return;
    desk.element.hidden = false;
    panels.refresh().catch(ignoreRefusal);
  }
  let timer = 0;
  function refreshSoon() {
    clearTimeout(timer);
    timer = setTimeout(refresh, settleTime);
  }
  game.addEventListener("load", refresh, { signal });
  game.addEventListener("change", refreshSoon, { signal });
  game.ready.then(refresh, () => {}); // the element says why it failed
}

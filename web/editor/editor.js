import { make } from "../element/dom.js";
import { saveControls } from "../save/controls.js";
import { formStyles } from "../ui/component-form.js";
import { leaveKeysToGame } from "../ui/focus.js";
import { Commands } from "./commands.js";
import { Importer } from "./importer.js";
import { Inspector } from "./inspector.js";
import { Model } from "./model.js";
import { chooseEntity } from "./palette.js";
import { Panes } from "./panes.js";
import { watchShortcuts } from "./shortcuts.js";
import { styles } from "./styles.js";
import { cameraControls, gizmoControls, historyControls, playControls } from "./toolbar.js";
import { Tree } from "./tree.js";
import { Viewport } from "./viewport.js";

/** @import { ToolContext } from "../element/tools.js" */

/**
 * Docks the editor around a game's picture.
 * @param {ToolContext} context
 */
export function mount(context) {
  const { layer, stage, addStyles, dock, signal } = context;
  const model = new Model(context);
  const commands = new Commands(model);
  model.workspace.dress(context);
  addStyles(formStyles);
  addStyles(styles);

  const keyTaker = () => (model.state.paused ? viewport.element : stage);
  const giveKeys = () => keyTaker().focus({ preventScroll: true });
  const add = () => chooseEntity(layer, model, commands).catch(model.workspace.report);
  keepFocus(model, layer, () => viewport.element.focus({ preventScroll: true }));
  const viewport = new Viewport(model, giveKeys);
  const importer = new Importer(model, commands, viewport.element);
  const tree = new Tree(model, commands, add, importer.choose);
  const inspector = new Inspector(model, commands, layer);
  const panes = new Panes(context, model);
  const time = playControls(model, commands, giveKeys);
  const tools = make(
    "div",
    { class: "toolbar-tools" },
    gizmoControls(model),
    cameraControls(model, commands),
    historyControls(model, commands),
  );
  const file = make("div", { class: "toolbar-file" }, panes.textToggle, saveControls(context));
  const toolbar = make("div", { class: "toolbar" }, time, tools, file);
  panes.arrange({ toolbar, tree: tree.element, viewport: viewport.element, inspector: inspector.element });
  layer.append(panes.element);
  importer.watch(layer.parentElement ?? layer);
  dock(viewport.element);
  model.workspace.setEditing(true);

  /** @type {(pane: "entities" | "inspector", field: HTMLInputElement) => void} */
  const typeIn = (pane, field) => {
    panes.show(pane);
    field.focus();
    field.select();
  };
  watchShortcuts(model, commands, [viewport.element, tree.element, time, tools], {
    add,
    import: importer.choose,
    giveKeys,
    rename: () => typeIn("inspector", inspector.name),
    search: () => typeIn("entities", tree.search),
    selectAll: () => tree.selectAll(),
  });
  shareKeys(model, stage, viewport.element, [tools, inspector.element], keyTaker);
  signal.addEventListener("abort", () => leave(model));
}

/**
 * The keys are the game's while it plays, and the editor's while it does not, or after Escape.
 * @param {Model} model
 * @param {HTMLElement} stage
 * @param {HTMLElement} viewport
 * @param {HTMLElement[]} panes whose buttons and sliders leave the keys alone
 * @param {() => HTMLElement} keyTaker
 */
function shareKeys(model, stage, viewport, panes, keyTaker) {
  let period = new AbortController();
  /** @type {HTMLElement | null} */
  let taker = null;
  const reclaim = () => model.state.paused && stage.matches(":focus") && viewport.focus({ preventScroll: true });
  model.listen(model, "state", () => {
    if (taker === keyTaker()) return;
    taker = keyTaker();
    period.abort();
    period = new AbortController();
    for (const pane of panes) leaveKeysToGame(pane, { stage: taker, signal: period.signal });
    reclaim();
  });
  model.listen(stage, "focus", reclaim);
  model.listen(stage, "keydown", (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && viewport.focus());
  stage.tabIndex = -1; // the viewport is its stop on the way round
  model.signal.addEventListener("abort", () => {
    period.abort();
    stage.tabIndex = 0;
  });
}

/**
 * An edit can take away the control that has the focus, and undo's keys would go with it. Call this before the
 * panes start to listen.
 * @param {Model} model
 * @param {HTMLElement} layer
 * @param {() => void} refocus
 */
function keepFocus(model, layer, refocus) {
  const watch = () => {
    const focused = layer.querySelector(":focus");
    if (!focused) return;
    queueMicrotask(() => {
      const now = layer.querySelector(":focus") ?? focused;
      if (!now.getClientRects().length || now.matches(":disabled")) refocus();
    });
  };
  model.listen(model, "outline", watch);
  model.listen(model.workspace, "selection", watch);
}

/**
 * Gives the game back as a player would find it.
 * @param {Model} model
 */
function leave({ game, workspace, state }) {
  workspace.select([]);
  workspace.setEditing(false);
  if (!game.isConnected) return;
  const calls = [game.select([]), game.setView(null)];
  if (state.stopped) calls.push(game.paused ? game.step(0) : game.resume());
  void Promise.allSettled(calls); // without a scene there is nothing to give back
}

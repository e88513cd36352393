import { historyKey } from "../ui/edits.js";
import { isTyping } from "../ui/focus.js";
import { keyOf } from "../ui/keys.js";
import { modes } from "./toolbar.js";

/** @import { Commands } from "./commands.js" */
/** @import { Model } from "./model.js" */

/** For the inspector to show while nothing is selected. */
export const cheatSheet = [
  ["Click", "Select; with Shift, add"],
  ["Drag", "Orbit; with Shift, pan"],
  ["W E R", "Move, rotate, size"],
  ["Arrows", "Nudge by one snap step"],
  ["F", "Frame the selection"],
  ["A", "Add an entity"],
  ["I", "Import a model or an image"],
  ["N", "Rename"],
  ["Ctrl+D", "Duplicate"],
  ["Del", "Delete"],
  ["P", "Play or stop"],
];

/**
 * Keys with Control work anywhere in the element. Plain ones work in some panes, and are the game's
 * while it has the focus.
 * @param {Model} model
 * @param {Commands} commands
 * @param {HTMLElement[]} places where plain keys count
 * @param {Record<"add" | "import" | "rename" | "search" | "selectAll" | "giveKeys", () => unknown>} actions
 */
export function watchShortcuts(model, commands, places, actions) {
  const remove = () => commands.remove();
  /** @type {Record<string, () => unknown>} */
  const plain = {
    ...Object.fromEntries(modes.map(({ mode, key }) => [key.toLowerCase(), () => model.setTool({ mode })])),
    a: actions.add,
    c: () => model.look(model.view?.free ? null : model.camera),
    f: () => commands.frameSelection(),
    i: actions.import,
    p: () => (model.state.paused ? commands.play().then(actions.giveKeys) : commands.stop()),
    "/": actions.search,
    n: actions.rename,
    delete: remove,
    backspace: remove,
  };
  /** @type {Record<string, () => unknown>} */
  const withControl = {
    d: () => commands.duplicate(),
    a: actions.selectAll,
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const path = event.composedPath();
    const isInDialog = path.some((target) => target instanceof HTMLDialogElement);
    // A made-up event is a letter that a control has passed on, and was meant for the game.
    if (event.defaultPrevented || !event.isTrusted || event.altKey || isInDialog) return;
    const way = historyKey(event);
    if (way) {
      event.preventDefault();
      return commands[way]();
    }
    if (isTyping(event)) return;
    const key = keyOf(event);
    const isInPlace = places.some((place) => path.includes(place)) && !(path[0] instanceof HTMLSelectElement);
    const keys = event.ctrlKey || event.metaKey ? withControl : isInPlace ? plain : {};
    if (!Object.hasOwn(keys, key)) return;
    event.preventDefault();
    keys[key]();
  }
  model.listen(model.game, "keydown", onKey);
}

import { historyKey } from "../ui/edits.js";
import { isTyping } from "../ui/focus.js";

/** @import { ToolContext } from "../element/tools.js" */

/** F2 and F8 are the only function keys that no major browser uses. */
const freeKeys = ["F2", "F8", ...Array.from("1234567890", (digit) => `Digit${digit}`)];

/** What a scene may ask for: those keys, letters that no car uses, the number pad and punctuation. */
const allowedKey =
  /^(F[28]|Key[^WASDHR]|(Digit|Numpad)\d|Backquote|Backslash|Bracket(Left|Right)|Comma|Period|Semicolon|Minus|Equal)$/;

/** @param {string} code */
export const keyName = (code) => code.replace(/^(Key|Digit)/, "");

/**
 * Gives each panel the key that it asks for, else the one it had, else the first free one.
 * @param {{name: string, asksFor: string, mayBeGiven: boolean}[]} panels
 * @param {Map<string, string>} before
 * @returns {Map<string, string>} key codes by name
 */
export function assignKeys(panels, before) {
  const keys = new Map();
  const isFree = (/** @type {string} */ code) => ![...keys.values()].includes(code);
  for (const { name, asksFor } of panels) if (allowedKey.test(asksFor) && isFree(asksFor)) keys.set(name, asksFor);
  const waiting = () => panels.filter(({ name, mayBeGiven }) => mayBeGiven && !keys.has(name));
  for (const { name } of waiting()) {
    const code = before.get(name) ?? "";
    if (freeKeys.includes(code) && isFree(code)) keys.set(name, code);
  }
  for (const { name } of waiting()) {
    const code = freeKeys.find(isFree);
    if (code) keys.set(name, code);
  }
  return keys;
}

/**
 * Hears plain key presses in the game and the panel, and function keys also when nothing on the page has focus.
 * @param {ToolContext} context
 * @param {(code: string) => boolean} press reports whether the key was a hotkey
 */
export function onHotkey({ game, layer, stage, signal }, press) {
  /** @param {KeyboardEvent} event */
  function hear(event) {
    const { code, altKey, ctrlKey, metaKey, shiftKey, repeat } = event;
    const [target] = event.composedPath();
    if (altKey || ctrlKey || metaKey || shiftKey || repeat || event.defaultPrevented || isTyping(event)) return;
    const isOurs =
      target === stage || (target instanceof Element && layer.contains(target) && !target.closest("select, dialog"));
    if ((isOurs || /^F\d/.test(code)) && press(code)) event.preventDefault();
  }
  const { body } = game.ownerDocument;
  game.addEventListener("keydown", hear, { capture: true, signal });
  body.addEventListener("keydown", (event) => event.target === body && hear(event), { signal });
}

/**
 * Undoes and redoes by key, anywhere in the element.
 * @param {ToolContext} context
 * @param {(error: unknown) => void} report
 */
export function onUndoKeys({ game, signal }, report) {
  game.addEventListener(
    "keydown",
    (event) => {
      const way = historyKey(event);
      if (!way) return;
      event.preventDefault();
      game[way]().catch(report);
    },
    { signal },
  );
}

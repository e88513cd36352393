// What every tool needs in order to edit a document.

import { isTyping } from "./focus.js";

let gestures = 0;

/** A name that joins edits into one undo step. */
export const newGesture = () => `tool-${++gestures}`;

/**
 * The cause of a refusal, without the place in the list of edits, which whoever made them never saw.
 * @param {unknown} error
 */
export const causeOf = (error) =>
  (error instanceof Error ? error.message : String(error)).replace(/^ops\[\d+\] \(\w+\): /, "");

/**
 * What a key asks of the document's history: Ctrl/Cmd+Z undoes, and redoes with Shift, as does Ctrl+Y.
 * Half-typed text keeps the browser's own undo.
 * @param {KeyboardEvent} event
 * @returns {"undo" | "redo" | undefined}
 */
export function historyKey(event) {
  const { ctrlKey, metaKey, shiftKey, altKey } = event;
  const [target] = event.composedPath();
  const isEntered = target instanceof Element && target.matches(".form :not([data-half-typed])");
  if (event.defaultPrevented || altKey || !(ctrlKey || metaKey) || (isTyping(event) && !isEntered)) return;
  const key = event.key.toLowerCase();
  if (key === "z") return shiftKey ? "redo" : "undo";
  return key === "y" && !metaKey ? "redo" : undefined;
}

// What every tool needs in order to edit a document.

import { isTyping } from "./focus.js";
import { travelKey } from "./keys.js";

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
 * What a key asks of the document's history. Half-typed text keeps the browser's own undo.
 * @param {KeyboardEvent} event
 */
export function historyKey(event) {
  const [target] = event.composedPath();
  const isEntered = target instanceof Element && target.matches(".form :not([data-half-typed])");
  return event.defaultPrevented || (isTyping(event) && !isEntered) ? undefined : travelKey(event);
}

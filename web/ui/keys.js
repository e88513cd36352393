/**
 * A key's name, in lower case. On a layout with other letters, it is the Latin letter in that key's place.
 * @param {KeyboardEvent} event
 */
export const keyOf = ({ key, code }) =>
  (/^[ -~]$/.test(key) || !code.startsWith("Key") ? key : code.slice("Key".length)).toLowerCase();

/** @param {KeyboardEvent} event */
const isCommand = ({ ctrlKey, metaKey, altKey }) => (ctrlKey || metaKey) && !altKey;

/**
 * Whether a key press is Ctrl/Cmd+S.
 * @param {KeyboardEvent} event
 */
export const isSaveKey = (event) => isCommand(event) && !event.shiftKey && keyOf(event) === "s";

/**
 * Ctrl/Cmd+Z undoes, and redoes with Shift, as does Ctrl+Y.
 * @param {KeyboardEvent} event
 */
export function travelKey(event) {
  const key = isCommand(event) && keyOf(event);
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && !event.metaKey ? "redo" : undefined;
}

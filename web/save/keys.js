/**
 * Whether a key press is Ctrl/Cmd+S.
 * @param {KeyboardEvent} event
 */
export function isSaveKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // On a layout with other letters, the key in S's place.
  const isS = /^[ -~]$/.test(key) ? key.toLowerCase() === "s" : code === "KeyS";
  return isS && (ctrlKey || metaKey) && !altKey && !shiftKey;
}

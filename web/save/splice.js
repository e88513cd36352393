/**
 * One replacement in a text.
 * @typedef {{start: number, end: number, text: string}} Splice
 */

/** Comparing strings is much faster than comparing their characters. */
const BLOCK = 1024;

/**
 * The smallest single replacement that turns one text into another.
 * @param {string} from
 * @param {string} to
 * @param {number} [keptEnd] how much of the end is known to be untouched, which settles where a repeat was typed
 * @returns {Splice}
 */
export function spliceBetween(from, to, keptEnd = 0) {
  let most = Math.min(from.length, to.length);
  let start = 0;
  const latest = most - (from.endsWith(to.slice(to.length - keptEnd)) ? keptEnd : 0);
  while (start + BLOCK <= latest && from.startsWith(to.slice(start, start + BLOCK), start)) start += BLOCK;
  while (start < latest && from[start] === to[start]) start++;

  most -= start;
  let tail = 0;
  const block = (/** @type {string} */ text) => text.slice(text.length - tail - BLOCK, text.length - tail);
  while (tail + BLOCK <= most && block(from) === block(to)) tail += BLOCK;
  while (tail < most && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return { start, end: from.length - tail, text: to.slice(start, to.length - tail) };
}

/**
 * @param {string} text
 * @param {Splice} splice
 */
export const spliced = (text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end);

/**
 * Where an offset is after a splice. One inside it stays within the new text.
 * @param {number} offset
 * @param {Splice} splice
 */
export function offsetAfter(offset, { start, end, text }) {
  if (offset <= start) return offset;
  return offset >= end ? offset + text.length - (end - start) : Math.min(offset, start + text.length);
}

/**
 * Makes the change from known to typed in source instead, or gives null if source changed in the same place.
 * @param {string} known
 * @param {string} typed
 * @param {string} source
 */
export function rebased(known, typed, source) {
  if (source === known || source === typed) return typed;
  const typing = spliceBetween(known, typed);
  const other = spliceBetween(known, source);
  if (typing.end <= other.start || typing.start >= other.end) {
    return spliced(source, { ...typing, start: offsetAfter(typing.start, other), end: offsetAfter(typing.end, other) });
  }
  // Changes on both sides of the typing look like one around it, so go by the text next to it.
  const context = 40;
  const from = Math.max(0, typing.start - context);
  const around = known.slice(from, typing.end + context);
  const at = source.indexOf(around);
  if (at < 0 || source.includes(around, at + 1) || known.indexOf(around) !== known.lastIndexOf(around)) return null;
  return spliced(source, { ...typing, start: at + typing.start - from, end: at + typing.end - from });
}

import { keyOf } from "../../ui/keys.js";

/** @import { Field } from "./field.js" */

/**
 * The editing keys that a textarea lacks, or would apply only to the rows that it holds. Tab is left alone, so
 * that it moves focus on. Reports whether the key was one of them.
 * @param {Field} field
 * @param {KeyboardEvent} event
 */
export function editingKey(field, event) {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  const { rows, text } = field;
  const isCommand = ctrlKey || metaKey;
  const moveTo = (/** @type {number} */ offset) => {
    field.select(shiftKey ? field.anchor : offset, offset);
    field.showCaret();
  };
  // AltGr, which types brackets on many layouts, arrives as Ctrl and Alt.
  if (altKey) return false;
  if (isCommand && keyOf(event) === "a") field.select(rows.starts[0], text.length);
  else if ((isCommand && key === "Home") || (metaKey && key === "ArrowUp")) moveTo(rows.starts[0]);
  else if ((isCommand && key === "End") || (metaKey && key === "ArrowDown")) moveTo(text.length);
  else if (isCommand && (key === "]" || key === "[")) shiftLines(field, key === "]");
  else if (isCommand) return false;
  else if (key === "PageUp" || key === "PageDown") moveTo(pageAway(field, key === "PageUp" ? -1 : 1));
  else if (key === "ArrowLeft" && !shiftKey && field.start < field.end) moveTo(field.start);
  else if (key === "ArrowRight" && !shiftKey && field.start < field.end) moveTo(field.end);
  else if (key === "Enter") breakLine(field);
  else if (key === "}" || key === "]") return closeBlock(field, key);
  else return false;
  return true;
}

/**
 * The text of the caret's row ahead of it.
 * @param {Field} field
 */
const ahead = ({ rows, start }) => rows.text.slice(rows.starts[rows.rowAt(start)], start);

/**
 * @param {Field} field
 * @param {number} direction
 */
function pageAway(field, direction) {
  const { rows, head } = field;
  const row = rows.rowAt(head);
  const to = Math.min(Math.max(row + direction * (field.rowsInView - 2), 0), rows.count - 1);
  return Math.min(rows.starts[to] + head - rows.starts[row], rows.ends[to]);
}

/** @param {Field} field */
function breakLine(field) {
  const { rows, start, end } = field;
  const before = ahead(field);
  const margin = rows.lineEnd + (/^[ \t]*/.exec(before)?.[0] ?? "");
  const opens = /[{[]\s*$/.test(before);
  const text = opens ? margin + rows.indent : margin;
  const closes = opens && /[}\]]/.test(field.text.charAt(end));
  field.edit({ start, end, text: closes ? text + margin : text }, start + text.length);
}

/**
 * @param {Field} field
 * @param {string} bracket
 */
function closeBlock(field, bracket) {
  const { indent } = field.rows;
  const before = ahead(field);
  if (before.trim() || !before.endsWith(indent)) return false;
  field.edit({ start: field.start - indent.length, end: field.end, text: bracket });
  return true;
}

/**
 * @param {Field} field
 * @param {boolean} isInward
 */
function shiftLines(field, isInward) {
  const { rows } = field;
  const { indent } = rows;
  const start = rows.starts[rows.rowAt(field.start)];
  const end = rows.ends[rows.rowAt(Math.max(field.start, field.end - 1))];
  const text = field.text
    .slice(start, end)
    .replace(/^.+/gm, (line) => (isInward ? indent + line : line.slice(line.startsWith(indent) ? indent.length : 0)));
  if (field.start < field.end) field.edit({ start, end, text }, start, start + text.length);
  else field.edit({ start, end, text }, Math.max(start, field.head + text.length - (end - start)));
}

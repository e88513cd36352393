/**
 * @typedef {object} Token
 * @property {"string" | "comment" | "number" | "word" | "mark"} kind
 * @property {number} start
 * @property {number} end
 */

/** @type {Token["kind"][]} */
const kinds = ["string", "comment", "number", "word", "mark"];
// A string that is not closed ends with its line, so that one being typed does not turn the rest inside out.
const pattern = /("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?)|(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|(-?\d[\w.+-]*)|(\w+)|([{}[\]:,])/g;

/**
 * The tokens of JSON with comments, which need not be valid, from an offset that is outside any.
 * @param {string} text
 * @param {number} from
 * @returns {Generator<Token>}
 */
export function* tokens(text, from) {
  const next = new RegExp(pattern);
  next.lastIndex = from;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    let group = 1;
    while (match[group] === undefined) group++;
    yield { kind: kinds[group - 1], start: match.index, end: next.lastIndex };
  }
}

/**
 * Where to start reading so that a row is read rightly: at itself, or at the row that opened a comment around it.
 * @param {import("./rows.js").Rows} rows
 * @param {number} row
 */
export function safeStart(rows, row) {
  const start = rows.starts[row];
  // Searching forward is many times faster, and most scenes have no such comment.
  const opened = rows.text.includes("/*") ? rows.text.lastIndexOf("/*", start) : -1;
  if (opened < 0) return start;
  const closed = rows.text.indexOf("*/", opened + 2);
  return closed >= 0 && closed < start ? start : rows.starts[rows.rowAt(opened)];
}

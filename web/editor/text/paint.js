import { make } from "../../element/dom.js";
import { safeStart, tokens } from "./tokens.js";

/** @import { Rows } from "./rows.js" */
/** @typedef {{start: number, end: number, severity: string, message: string}} Mark */

/** A row with more tokens than this shows the rest plain. */
const MAX_SPANS = 400;

/**
 * Draws some rows: their numbers, and their text in colour with marks under what is wrong.
 * @param {Rows} rows
 * @param {number} first
 * @param {number} last one past it
 * @param {Mark[]} marks
 */
export function paintRows(rows, first, last, marks) {
  const { text, starts, ends, lines } = rows;
  const stream = tokens(text, safeStart(rows, first));
  let token = stream.next().value;
  const numbers = [];
  const painted = [];
  for (let row = first; row < last; row++) {
    const line = make("div");
    let at = starts[row];
    for (; token && token.start < ends[row]; token = stream.next().value) {
      const end = Math.min(token.end, ends[row]);
      if (end > at && line.childElementCount < MAX_SPANS) {
        const start = Math.max(token.start, at);
        const isKey = token.kind === "string" && /^\s*:/.test(text.slice(end, end + 8));
        line.append(
          text.slice(at, start),
          make("span", { class: isKey ? "is-key" : `is-${token.kind}` }, text.slice(start, end)),
        );
        at = end;
      }
      if (token.end > ends[row]) break; // a comment that goes on
    }
    line.append(text.slice(at, ends[row]));

    const number = make("div", {}, lines[row] === lines[row - 1] ? "" : String(lines[row]));
    for (const mark of marks.filter(
      ({ start }) => start >= starts[row] && start <= ends[row] && rows.rowAt(start) === row,
    )) {
      const wrong = make(
        "u",
        { "data-severity": mark.severity },
        text.slice(mark.start, Math.min(mark.end, ends[row])) || " ",
      );
      line.append(make("div", { class: "json-mark" }, text.slice(starts[row], mark.start), wrong));
      if (number.dataset.severity !== "error") number.dataset.severity = line.dataset.severity = mark.severity;
      number.title = `${number.title}\n${mark.message}`.trim();
    }
    numbers.push(number);
    painted.push(line);
  }
  return { numbers, painted };
}

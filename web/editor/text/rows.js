/** A line longer than this is shown as several rows, so that a scene on one line can still be edited. */
const LONG_LINE = 2000;
const ROW_LENGTH = 100;

/** A text cut into the rows that show it. A row ends before its line end, whichever kind that is. */
export class Rows {
  /** @type {number[]} */
  starts = [];
  /** @type {number[]} */
  ends = [];
  /** @type {number[]} Each row's line, from 1. */
  lines = [];

  /**
   * @param {string} text
   * @param {{rows: Rows, splice: import("../../save/splice.js").Splice}} [from] what it was made from, which spares
   *   reading the lines that are the same
   */
  constructor(text, from) {
    this.text = text;
    const origin = text.startsWith("\uFEFF") ? 1 : 0;
    if (!from) {
      this.#read(origin, 1, text.length);
      return;
    }
    const { rows, splice } = from;
    // A line more on each side, since an edit can join a CR and an LF.
    const line = rows.lines[rows.rowAt(splice.start - 1)];
    const first = countUpTo(rows.lines, line - 1);
    const rest = countUpTo(rows.lines, rows.lines[rows.rowAt(splice.end + 1)]);
    const growth = text.length - rows.text.length;
    this.starts = rows.starts.slice(0, first);
    this.ends = rows.ends.slice(0, first);
    this.lines = rows.lines.slice(0, first);
    const next = this.#read(first ? rows.starts[first] : origin, line, rows.ends[rest - 1] + growth) - rows.lines[rest];
    for (let row = rest; row < rows.count; row++) {
      this.#add(rows.starts[row] + growth, rows.ends[row] + growth, rows.lines[row] + next);
    }
  }

  /**
   * Adds lines up to the one that ends at an offset, and returns the number of the next.
   * @param {number} start
   * @param {number} line
   * @param {number} lastEnd
   */
  #read(start, line, lastEnd) {
    const { text } = this;
    const lineEnds = /\r\n?|\n/g;
    lineEnds.lastIndex = start;
    for (let end = -1; end < lastEnd; line++) {
      const next = lineEnds.test(text) ? lineEnds.lastIndex : -1;
      end = next < 0 ? text.length : next - (text[next - 1] === "\n" && text[next - 2] === "\r" ? 2 : 1);
      this.#add(end - start > LONG_LINE ? this.#fold(start, end, line) : start, end, line);
      start = next;
    }
    return line;
  }

  get count() {
    return this.starts.length;
  }

  /** What Enter types. */
  get lineEnd() {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
  }

  /** One level of indentation. */
  get indent() {
    return /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
  }

  /** @param {number} row */
  content(row) {
    return this.text.slice(this.starts[row], this.ends[row]);
  }

  /** @param {number} offset */
  rowAt(offset) {
    return Math.max(0, countUpTo(this.starts, offset) - 1);
  }

  /**
   * The offset of a diagnostic's place.
   * @param {number} line from 1
   * @param {number} column from 1, in code points
   */
  offsetOf(line, column) {
    let offset = this.starts[Math.min(countUpTo(this.lines, line - 1), this.count - 1)];
    for (let i = 1; i < column && offset < this.text.length; i++) {
      offset += (this.text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return offset;
  }

  /**
   * Adds all but the last row of a long line, and returns where that starts. Rows end after a comma that is
   * ahead of a key, so that each can be highlighted without the ones before it.
   * @param {number} start
   * @param {number} end
   * @param {number} line
   */
  #fold(start, end, line) {
    const cuts = /, ?(?="[^,:\]}])/g;
    for (let from = start; ; from = cuts.lastIndex) {
      cuts.lastIndex = from + ROW_LENGTH;
      if (!cuts.test(this.text) || cuts.lastIndex >= end) return from;
      this.#add(from, cuts.lastIndex, line);
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {number} line
   */
  #add(start, end, line) {
    this.starts.push(start);
    this.ends.push(end);
    this.lines.push(line);
  }
}

/**
 * How many of some ascending numbers are at most a value.
 * @param {number[]} numbers
 * @param {number} value
 */
export function countUpTo(numbers, value) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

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

  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const lineEnds = /\r\n?|\n/g;
    let start = text.startsWith("\uFEFF") ? 1 : 0;
    for (let line = 1; ; line++) {
      const isLast = !lineEnds.test(text);
      const next = isLast ? text.length : lineEnds.lastIndex;
      const end = isLast ? next : next - (text[next - 1] === "\n" && text[next - 2] === "\r" ? 2 : 1);
      if (end - start > LONG_LINE) start = this.#fold(start, end, line);
      this.#add(start, end, line);
      if (isLast) break;
      start = next;
    }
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

  /** @type {(start: number, end: number, line: number) => void} */
  #add = (start, end, line) => {
    this.starts.push(start);
    this.ends.push(end);
    this.lines.push(line);
  };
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

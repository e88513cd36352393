import { countUpTo } from "./rows.js";

/** A textarea gets slow with many more rows than this. */
const WINDOW_ROWS = 1000;
/** The window moves when the view comes this near its edge. */
const WINDOW_MARGIN = 120;

/**
 * Where a window starts that has some rows in its middle.
 * @param {number} first
 * @param {number} last
 */
export const firstRowAround = (first, last) => ((first + last - WINDOW_ROWS) / 2) | 0;

/** The rows that a textarea holds. An offset is into the whole text, and a position is into the textarea's. */
export class RowWindow {
  /** The position of each row. */
  #starts = [0];
  #rows;

  /**
   * @param {import("./rows.js").Rows} rows
   * @param {number} wanted the first row, as far as the text allows
   */
  constructor(rows, wanted) {
    this.#rows = rows;
    this.first = Math.max(0, Math.min(wanted, rows.count - WINDOW_ROWS));
    this.count = Math.min(WINDOW_ROWS, rows.count);
    const contents = Array.from({ length: this.count }, (_, i) => rows.content(this.first + i));
    for (const [i, content] of contents.slice(0, -1).entries()) this.#starts.push(this.#starts[i] + content.length + 1);
    this.text = contents.join("\n");
  }

  /**
   * Whether it has some rows, and its margin on both sides.
   * @param {number} first
   * @param {number} last
   */
  surrounds(first, last) {
    const [from, to] = [Math.max(0, first - WINDOW_MARGIN), Math.min(this.#rows.count, last + WINDOW_MARGIN)];
    return from >= this.first && to <= this.first + this.count;
  }

  /** @param {number} offset */
  holds(offset) {
    const row = this.#rows.rowAt(offset) - this.first;
    return row >= 0 && row < this.count;
  }

  /** @param {number} offset one that it does not hold gives its nearer end */
  positionOf(offset) {
    const rows = this.#rows;
    const row = rows.rowAt(offset);
    if (!this.holds(offset)) return row < this.first ? 0 : this.text.length;
    return this.#starts[row - this.first] + Math.min(offset, rows.ends[row]) - rows.starts[row];
  }

  /** @param {number} position */
  offsetAt(position) {
    const row = countUpTo(this.#starts, position) - 1;
    return this.#rows.starts[this.first + row] + position - this.#starts[row];
  }
}

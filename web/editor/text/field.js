import { make } from "../../element/dom.js";
import { offsetAfter, spliceBetween, spliced } from "../../save/splice.js";
import { paintRows } from "./paint.js";
import { Rows } from "./rows.js";
import { firstRowAround, RowWindow } from "./window.js";

export const ROW_HEIGHT = 18;
export const TAB_SIZE = 2;
const SPARE_ROWS = 8;

/**
 * A text of any size, edited through a see-through textarea that holds the rows around the view, over a painting
 * of the rows in view. Offsets are into the whole text, whose line ends and byte order mark the textarea never sees.
 * Its events are "edit" (by the user; the detail is the splice) and "caret".
 */
export class Field extends EventTarget {
  input = make("textarea", {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  rows = new Rows("");
  anchor = 0;
  head = 0;
  /** @type {import("./paint.js").Mark[]} */
  #marks = [];
  #numbers = make("div");
  #gutter = make("div", { class: "json-gutter", "aria-hidden": "true" }, this.#numbers);
  #paint = make("div", { class: "json-paint", "aria-hidden": "true" });
  #ruler = make("span", { class: "json-ruler", "aria-hidden": "true" });
  #body = make("div", { class: "json-body" }, this.#ruler, this.#paint, this.input);
  #sheet = make("div", { class: "json-sheet" }, this.#gutter, this.#body);
  element = make("div", { class: "json-scroller", tabindex: "-1" }, this.#sheet);
  #window = new RowWindow(this.rows, 0);
  /** The textarea's selection when it was last read or written. */
  #shown = { anchor: 0, head: 0 };

  constructor() {
    super();
    const { input, element } = this;
    element.addEventListener("scroll", () => this.refresh());
    input.addEventListener("scroll", () => input.scrollTo(0, 0));
    input.addEventListener("input", () => this.#readInput());
    input.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    input.addEventListener("keydown", ({ key }) => {
      this.readSelection();
      // A key acts where the caret is, so that has to be in the textarea.
      if (!this.#window.holds(this.head) && !/^(Control|Meta|Shift|Alt)$/.test(key)) this.showCaret();
    });
    input.addEventListener("pointerdown", ({ shiftKey }) => {
      if (!shiftKey) this.#shown = { anchor: Number.NaN, head: Number.NaN };
    });
    for (const type of ["keyup", "pointerup", "selectionchange"])
      input.addEventListener(type, () => this.readSelection());
    for (const type of /** @type {const} */ (["copy", "cut", "paste"]))
      input.addEventListener(type, (event) => this.#clip(event));
    this.#gutter.addEventListener("click", ({ clientY }) => {
      const row = Math.floor((clientY - this.#body.getBoundingClientRect().top) / ROW_HEIGHT);
      if (row < this.rows.count && row >= 0) this.select(this.rows.starts[row], this.rows.ends[row]);
      input.focus({ preventScroll: true });
    });
  }

  get text() {
    return this.rows.text;
  }

  get start() {
    return Math.min(this.anchor, this.head);
  }

  get end() {
    return Math.max(this.anchor, this.head);
  }

  get rowsInView() {
    return Math.floor(this.element.clientHeight / ROW_HEIGHT);
  }

  /** @param {import("./paint.js").Mark[]} marks */
  set marks(marks) {
    this.#marks = marks;
    this.refresh();
  }

  /**
   * Shows another text. The caret and the view stay with what they were on. Returns what changed.
   * @param {string} text
   */
  show(text) {
    const splice = spliceBetween(this.text, text);
    if (text === this.text) return splice;
    const { scrollTop } = this.element;
    const topRow = Math.min(Math.floor(scrollTop / ROW_HEIGHT), this.rows.count - 1);
    const top = offsetAfter(this.rows.starts[topRow], splice);
    this.#apply(splice, offsetAfter(this.anchor, splice), offsetAfter(this.head, splice));
    this.element.scrollTop = scrollTop + (this.rows.rowAt(top) - topRow) * ROW_HEIGHT;
    return splice;
  }

  /**
   * Makes an edit for the user.
   * @param {import("../../save/splice.js").Splice} splice its line ends are made the text's own
   * @param {number} [anchor] by default, after the new text
   * @param {number} [head]
   */
  edit({ start, end, text }, anchor, head = anchor) {
    const splice = { start, end, text: text.replace(/\r\n?|\n/g, this.rows.lineEnd) };
    this.#apply(splice, anchor ?? start + splice.text.length, head ?? start + splice.text.length);
    this.showCaret();
    this.dispatchEvent(new CustomEvent("edit", { detail: splice }));
  }

  /**
   * @param {number} anchor
   * @param {number} [head]
   */
  select(anchor, head = anchor) {
    Object.assign(this, { anchor, head });
    this.#writeSelection();
    this.dispatchEvent(new Event("caret"));
  }

  /** Scrolls no further than it takes. If the caret is far away, it comes a third of the way down. */
  showCaret() {
    const { element } = this;
    const { x, y } = this.placeOf(this.head);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = element;
    const isFar = Math.abs(y - scrollTop - clientHeight / 2) > clientHeight;
    const near = Math.min(Math.max(scrollTop, y + 2 * ROW_HEIGHT - clientHeight), y - ROW_HEIGHT / 2);
    element.scrollTop = isFar ? y - clientHeight / 3 : near;
    this.refresh();
    const gutter = this.#gutter.offsetWidth;
    element.scrollLeft = Math.min(Math.max(scrollLeft, x + 24 - clientWidth), x - gutter - 24);
  }

  /** @param {number} offset */
  showAtTop(offset) {
    this.element.scrollTop = (this.rows.rowAt(offset) - 1) * ROW_HEIGHT;
    this.showCaret();
  }

  /**
   * The top left of a character, within what scrolls.
   * @param {number} offset
   */
  placeOf(offset) {
    const row = this.rows.rowAt(offset);
    this.#ruler.textContent = this.text.slice(this.rows.starts[row], offset);
    const x = this.#gutter.offsetWidth + this.#ruler.offsetWidth;
    this.#ruler.textContent = "";
    return { x, y: row * ROW_HEIGHT };
  }

  /** Paints what is in view. */
  refresh() {
    const { count } = this.rows;
    const { scrollTop, clientHeight } = this.element;
    const first = Math.min(Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS), count - 1);
    const last = Math.min(count, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    if (!this.#window.surrounds(first, last)) {
      this.readSelection();
      this.#fill(firstRowAround(first, last));
    }
    const { numbers, painted } = paintRows(this.rows, first, last, this.#marks);
    this.#numbers.replaceChildren(...numbers);
    this.#paint.replaceChildren(...painted);
    this.#numbers.style.top = this.#paint.style.top = `${first * ROW_HEIGHT}px`;
    const width = Math.max(this.#paint.offsetWidth + 40, Number.parseFloat(this.#body.style.minWidth) || 0);
    this.#body.style.minWidth = `${width}px`;
  }

  /** An end of the selection that lies outside the textarea is kept until the user moves it. */
  readSelection() {
    const { selectionStart, selectionEnd, selectionDirection, value } = this.input;
    const [anchor, head] =
      selectionDirection === "backward" ? [selectionEnd, selectionStart] : [selectionStart, selectionEnd];
    if ((anchor === this.#shown.anchor && head === this.#shown.head) || value.length !== this.#window.text.length)
      return;
    this.head = this.#window.offsetAt(head);
    if (anchor !== this.#shown.anchor || anchor === head) this.anchor = this.#window.offsetAt(anchor);
    this.#shown = { anchor, head };
    this.dispatchEvent(new Event("caret"));
  }

  /**
   * @param {import("../../save/splice.js").Splice} splice
   * @param {number} anchor
   * @param {number} head
   */
  #apply(splice, anchor, head) {
    const rows = new Rows(spliced(this.text, splice), { rows: this.rows, splice });
    const [first] = rows.starts;
    Object.assign(this, { rows, anchor: Math.max(anchor, first), head: Math.max(head, first) });
    this.#marks = this.#marks.map((mark) => ({
      ...mark,
      start: offsetAfter(mark.start, splice),
      end: offsetAfter(mark.end, splice),
    }));
    this.#sheet.style.height = `${(rows.count + 2) * ROW_HEIGHT}px`;
    this.#gutter.style.width = `${Math.max(2, String(rows.lines.at(-1)).length) + 2}ch`;
    this.#fill(this.#window.first);
    this.refresh();
  }

  /** @param {number} wanted the first row */
  #fill(wanted) {
    const { rows, input } = this;
    this.#window = new RowWindow(rows, wanted);
    const { first, count } = this.#window;
    // Setting it would end a composition.
    if (input.value !== this.#window.text) input.value = this.#window.text;
    input.style.top = `${first * ROW_HEIGHT}px`;
    input.style.height =
      first + count === rows.count ? `calc(100% - ${input.style.top})` : `${(count + 1) * ROW_HEIGHT}px`;
    this.#writeSelection();
  }

  #writeSelection() {
    const { input } = this;
    const [anchor, head] = [this.#window.positionOf(this.anchor), this.#window.positionOf(this.head)];
    const [start, end] = [Math.min(anchor, head), Math.max(anchor, head)];
    if (
      input.selectionStart !== start ||
      input.selectionEnd !== end ||
      (input.selectionDirection === "backward") !== head < anchor
    ) {
      input.setSelectionRange(start, end, head < anchor ? "backward" : "forward");
    }
    this.#shown = { anchor, head };
  }

  #readInput() {
    const { value, selectionEnd } = this.input;
    const { start, end, text } = spliceBetween(this.#window.text, value, value.length - selectionEnd);
    const splice = { start: this.#window.offsetAt(start), end: this.#window.offsetAt(end), text };
    // Only the break between two rows of a long line was deleted.
    if (end > start && splice.end === splice.start && !text) {
      if (this.#shown.head > start) splice.start--;
      else splice.end++;
    }
    const isCaretInside = !text.includes("\n") && selectionEnd >= start && selectionEnd < start + text.length;
    this.edit(splice, isCaretInside ? splice.start + selectionEnd - start : undefined);
  }

  /**
   * The textarea cannot replace a selection that it holds only a part of.
   * @param {InputEvent} event
   */
  #beforeInput(event) {
    this.readSelection();
    if (this.#window.holds(this.start) && this.#window.holds(this.end)) return;
    if (!event.cancelable || !/^(insert|delete)/.test(event.inputType)) return;
    event.preventDefault();
    this.edit({
      start: this.start,
      end: this.end,
      text: event.data ?? (event.inputType === "insertLineBreak" ? "\n" : ""),
    });
  }

  /** @param {ClipboardEvent} event */
  #clip(event) {
    this.readSelection();
    const { start, end } = this;
    const { clipboardData, type } = event;
    if (!clipboardData || (type !== "paste" && start === end)) return;
    event.preventDefault();
    if (type !== "paste") clipboardData.setData("text/plain", this.text.slice(start, end));
    const text = type === "paste" ? clipboardData.getData("text/plain").replace(/^\uFEFF/, "") : "";
    if (type !== "copy") this.edit({ start, end, text });
  }
}

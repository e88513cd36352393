import { spliceBetween, spliced } from "../save/splice.js";

/** @import { Field } from "../editor/text/field.js" */
/** @import { Splice } from "../save/splice.js" */

/** Typing that goes on with shorter pauses than this is one undo step. */
const BURST_MS = 1500;

/** A field's text with undo and redo. It sends "change" whenever the text is another, whatever the cause. */
export class History extends EventTarget {
  /** @type {{undo: Splice[], redo: Splice[]}} Each step is the splice that takes it. */
  #steps = { undo: [], redo: [] };
  #text = "";
  /** @type {{before: string, time: number, row: number} | null} */
  #burst = null;
  #field;

  /** @param {Field} field */
  constructor(field) {
    super();
    this.#field = field;
    field.addEventListener("edit", () => {
      const [time, row] = [performance.now(), field.rows.rowAt(field.head)];
      const last = this.#burst;
      const goesOn = last && time - last.time < BURST_MS && Math.abs(row - last.row) <= 1;
      if (goesOn) this.#steps.undo.pop();
      this.#burst = { before: goesOn ? last.before : this.#text, time, row };
      this.#record(this.#burst.before);
    });
  }

  get text() {
    return this.#text;
  }

  /** @param {"undo" | "redo"} direction */
  can(direction) {
    return this.#steps[direction].length > 0;
  }

  /** @param {string} text the first, which no undo goes behind */
  start(text) {
    this.#field.show(text);
    this.#field.select(this.#field.rows.starts[0]);
    this.#announce();
  }

  /** @param {string} text takes the place of the field's, as one step */
  replace(text) {
    if (text === this.#text) return;
    this.#burst = null;
    this.#field.show(text);
    this.#record(this.#text);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const step = this.#steps[direction].pop();
    if (!step) return;
    const field = this.#field;
    this.#burst = null;
    field.show(spliced(this.#text, step));
    field.select(step.start + step.text.length);
    field.showCaret();
    this.#steps[direction === "undo" ? "redo" : "undo"].push(stepBetween(field.text, this.#text));
    this.#announce();
  }

  /** @param {string} before */
  #record(before) {
    if (before === this.#field.text) this.#burst = null;
    else this.#steps.undo.push(stepBetween(this.#field.text, before));
    this.#steps.redo = [];
    this.#announce();
  }

  #announce() {
    this.#text = this.#field.text;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * A slice would keep the whole of an old text in memory, so the step has a copy.
 * @param {string} from
 * @param {string} to
 */
const stepBetween = (from, to) => structuredClone(spliceBetween(from, to));

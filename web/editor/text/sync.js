import { fileOf } from "../../save/file.js";
import { rebased } from "../../save/splice.js";
import { workspaceOf } from "../../ui/workspace.js";

/** @import { Diagnostic, PitlaneError, PitlaneGame } from "../../pitlane.js" */
/** @import { Field } from "./field.js" */

/** Typing that goes on with shorter pauses than this is one undo step. */
const BURST_MS = 1500;
/** How long to wait for the next key. A large text takes longer to apply, so it waits longer. */
const delayFor = (/** @type {string} */ text) => Math.min(80 + text.length / 4000, 1000);

let bursts = 0;

/** Keeps a field and a game's document in step. Text with errors stays in the field, and in the draft. */
export class Sync {
  /** The document's text, as the field last knew it. */
  #known = "";
  #isStale = true;
  #gesture = "";
  #lastEdit = { time: 0, end: -1 };
  #timer = 0;
  /** @type {{known: string, typed: string} | null} Typing with errors that was undone, for redo. */
  #undone = null;
  #game;
  #file;
  #field;
  #onDiagnostics;

  /**
   * @param {PitlaneGame} game
   * @param {Field} field
   * @param {(diagnostics: Diagnostic[]) => void} onDiagnostics given those of the field's text
   * @param {AbortSignal} signal
   */
  constructor(game, field, onDiagnostics, signal) {
    this.#game = game;
    this.#file = fileOf(game);
    this.#field = field;
    this.#onDiagnostics = onDiagnostics;
    field.addEventListener("edit", (event) => this.#onEdit(/** @type {CustomEvent} */ (event).detail));
    field.input.addEventListener("blur", () => this.flush());
    this.#file.addEventListener("flush", () => this.flush(), { signal });
    signal.addEventListener("abort", () => this.flush());
    const outdate = () => {
      this.#isStale = true;
      this.#timer ||= setTimeout(() => this.flush(), this.#known.length > 200_000 ? 250 : 30);
    };
    game.addEventListener("change", ({ detail }) => (detail.gesture && detail.gesture === this.#gesture) || outdate(), {
      signal,
    });
    const dropTyping = () => {
      field.show(this.#known);
      outdate();
    };
    game.addEventListener("load", dropTyping, { signal });
    this.#file.addEventListener("typed", dropTyping, { signal });
  }

  get #hasTyping() {
    return this.#field.text !== this.#known;
  }

  /** Applies what was typed and takes in what changed elsewhere, without waiting any longer. */
  flush() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isStale) void this.catchUp();
    else void this.#apply();
  }

  /** Takes in the document, unless the field is hidden and has nothing to apply. */
  async catchUp() {
    const field = this.#field;
    if (!this.#isStale || (!field.element.clientHeight && !this.#hasTyping)) return;
    this.#isStale = false;
    const source = await this.#game.source().catch(() => null);
    if (source === null) return; // no scene; its load will tell
    const typing = this.#hasTyping ? { over: this.#known, text: field.text } : this.#file.unsaved.typed;
    const typed = typing ? rebased(typing.over, typing.text, source) : source;
    if (typed === null) workspaceOf(this.#game).toast("An edit replaced unfinished text in the JSON pane.");
    this.#known = source;
    this.#lastEdit.time = 0;
    const changed = field.show(typed ?? source);
    await this.#apply();
    return changed;
  }

  /**
   * Undo and redo are the game's. Text with errors never reached the game, so it is a step of its own.
   * @param {"undo" | "redo"} direction
   */
  async travel(direction) {
    const field = this.#field;
    clearTimeout(this.#timer);
    this.#timer = 0;
    await this.catchUp();
    await this.#apply();
    const undone = this.#undone?.known === this.#known ? this.#undone.typed : null;
    this.#lastEdit.time = 0;
    let changed;
    if (this.#hasTyping) {
      if (direction === "redo") return;
      this.#undone = { known: this.#known, typed: field.text };
      changed = field.show(this.#known);
    } else if (direction === "redo" && undone !== null) changed = field.show(undone);
    else if (await this.#game[direction]()) changed = await this.catchUp();
    if (!changed) return;
    field.select(changed.start + changed.text.length);
    field.showCaret();
    await this.#apply();
  }

  /** @param {import("../../save/splice.js").Splice} splice */
  #onEdit({ start, end, text }) {
    const { rows } = this.#field;
    const time = performance.now();
    const isElsewhere = Math.abs(rows.rowAt(start) - rows.rowAt(Math.min(this.#lastEdit.end, end))) > 1;
    if (time - this.#lastEdit.time > BURST_MS || !this.#lastEdit.time || isElsewhere)
      this.#gesture = `typing-${++bursts}`;
    this.#lastEdit = { time, end: start + text.length };
    this.#undone = null;
    this.#file.unsaved.touch();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delayFor(this.#field.text));
  }

  async #apply() {
    const { text } = this.#field;
    /** @type {Diagnostic[]} */
    let diagnostics = [];
    try {
      if (this.#hasTyping) {
        this.#gesture ||= `typing-${++bursts}`;
        ({ diagnostics } = await this.#game.edit([{ op: "text", text }], { gesture: this.#gesture }));
        this.#known = text;
      }
      this.#keepTyped(null);
      const notes = diagnostics.filter(({ severity }) => severity === "note");
      diagnostics = [...(await this.#game.diagnostics()), ...notes];
    } catch (error) {
      const { diagnostics: errors, message, code } = /** @type {PitlaneError} */ (error);
      if (code === "removed") return;
      diagnostics = errors ?? [{ severity: "error", line: 0, column: 0, length: 0, message }];
      if (this.#hasTyping) this.#keepTyped(text);
    }
    if (text === this.#field.text) this.#onDiagnostics(diagnostics);
  }

  /** @param {string | null} text */
  #keepTyped(text) {
    if (text === null && !this.#file.unsaved.typed) return;
    this.#file.unsaved.typed = text === null ? null : { over: this.#known, text };
    this.#file.unsaved.touch();
  }
}

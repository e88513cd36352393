import { showProblem } from "../element/problems.js";
import { Drafts, sceneKey } from "./draft.js";
import { rebased } from "./splice.js";

/** @import { PitlaneGame } from "../pitlane.js" */
/** @import { Draft } from "./draft.js" */
/** @import { SceneFile } from "./file.js" */

/** Reading the whole text after each step of a drag would be slow in a large scene. */
const REVIEW_MS = 250;

/** Knows whether a game has edits that its file lacks, and keeps them in a draft. It speaks through the file's events. */
export class Unsaved {
  isDirty = false;
  /** Whether a reload of the page would lose nothing. */
  isSafe = true;
  /** @type {{over: string, text: string} | null} The JSON pane's text while it has errors, and the last without. */
  typed = null;
  /** How many save controls are mounted. */
  controls = 0;
  /** Counts changes to the document. */
  changes = 0;
  /** @type {Drafts | undefined} */
  #drafts;
  #timer = 0;
  #game;
  #file;

  /**
   * @param {PitlaneGame} game
   * @param {SceneFile} file
   */
  constructor(game, file) {
    this.#game = game;
    this.#file = file;
    game.addEventListener("change", () => {
      this.changes++;
      this.touch();
    });
  }

  /** Starts keeping drafts. Reports false if that had been done. */
  startDrafts() {
    if (this.#drafts) return false;
    this.#drafts = new Drafts();
    const flush = () => {
      this.#file.fire("flush");
      if (this.isDirty) void this.review();
    };
    addEventListener("pagehide", flush);
    document.addEventListener("visibilitychange", flush);
    addEventListener("beforeunload", (event) => {
      if (!this.isSafe && this.#game.isConnected) event.preventDefault();
      flush();
    });
    return true;
  }

  /** Notes that the document or `typed` has changed. */
  touch() {
    this.#timer ||= setTimeout(() => this.review(), REVIEW_MS);
    if (this.isDirty) return;
    this.isDirty = true;
    this.#file.fire("state");
  }

  /** Works out whether there are unsaved edits, and stores them. */
  async review() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const text = this.#file.saved === undefined ? undefined : await this.#game.source().catch(() => undefined);
    const base = this.#file.saved;
    if (text === undefined || base === undefined) return;
    const typed = this.typed && rebased(this.typed.over, this.typed.text, text);
    this.typed = typed === null ? null : { over: text, text: typed };
    this.isDirty = text !== base || typed !== null;
    this.keep(this.isDirty ? { base, text, typed } : null);
    this.#file.fire("state");
  }

  /** @param {Draft | null} draft null removes the scene's */
  keep(draft) {
    this.isSafe = this.#drafts?.keep(this.#key, draft) ?? true;
  }

  /** @param {Unsaved["typed"]} typed */
  setTyped(typed) {
    this.typed = typed;
    this.#file.fire("typed");
  }

  /** The draft that an earlier page left of this scene. */
  findDraft() {
    return this.#drafts?.findLeft(this.#key);
  }

  /**
   * Makes a draft's edits again, and takes its base for the saved text. Resolves to whether that worked.
   * @param {Draft & {remove: () => void}} draft
   * @param {string} loaded the text that the document was loaded from
   */
  async restore(draft, loaded) {
    try {
      await this.#game.merge(loaded, draft.text, { prefer: "theirs" });
    } catch (error) {
      this.#file.fire("notice", `Unsaved edits could not be restored: ${/** @type {Error} */ (error).message}`);
      return false;
    }
    this.#file.saved = draft.base;
    this.setTyped(draft.typed === null ? null : { over: draft.text, text: draft.typed });
    draft.remove();
    await this.review();
    return true;
  }

  /** @param {number} changes the count from before a draft was restored */
  announceRestored(changes) {
    // A page's own script may have made the same edits again.
    if (!this.isDirty || (changes === this.changes && !this.typed)) return;
    if (this.controls) return this.#file.fire("notice", "Restored your unsaved edits.");
    const summary = "Open the panel or the editor to save or revert them.";
    showProblem(this.#game, "draft", { title: "Restored your unsaved edits", summary });
  }

  get #key() {
    return sceneKey(this.#file.url, this.#file.saved ?? "");
  }
}

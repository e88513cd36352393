import { fileURL } from "../pages/shared.js";
import { takeTurns } from "../runtime/turns.js";
import { MISSING_GRACE_MS, readFile, WRITE_ATTEMPTS, writeFile } from "../save/disk.js";
import { Drafts } from "../save/draft.js";
import { merge } from "./merge.js";
import { newCar } from "./template.js";

/** @import { Seen } from "../save/disk.js" */
/** @import { History } from "./history.js" */

const DRAFT_MS = 250;

/**
 * Keeps a model's text and its file in step, and what the file lacks in a draft. Its events are "state" and "notice",
 * whose detail is a sentence for the user.
 */
export class ModelFile extends EventTarget {
  /** @type {string | null} The file's text, while changes there cannot be merged with the edits. */
  clash = null;
  /** Whether a reload of the page would lose nothing. */
  isSafe = true;
  /** The text that the edits were made to. */
  #base = newCar;
  /** @type {Seen} */
  #seen = { text: null, version: "" };
  #drafts = new Drafts();
  /** An older text must never land after a newer one. */
  #inTurn = takeTurns();
  #timer = 0;
  #isMissing = false;
  #missingTimer = 0;
  #history;

  /**
   * @param {string | null} name its path in the folder, or null for a new car
   * @param {History} history
   */
  constructor(name, history) {
    super();
    this.name = name;
    this.#history = history;
  }

  get exists() {
    return this.#seen.text !== null;
  }

  /** Whether it has the name of a file that was never there, or has been deleted. */
  get isMissing() {
    return this.#isMissing;
  }

  get isEdited() {
    return this.#history.text !== this.#base;
  }

  /** Reads the file, and brings back the edits that an earlier page left. */
  open() {
    return this.#inTurn(async () => {
      if (this.name) this.#seen = await readFile(fileURL(this.name));
      const draft = await this.#drafts.findLeft(this.#key);
      this.#base = draft?.base ?? this.#seen.text ?? newCar;
      this.#history.start(this.#base);
      this.#watch();
      this.#isMissing = Boolean(this.name) && !this.exists;
      if (this.isMissing) this.#fire("notice", `There is no ${this.name}, so this is a new car.`);
      if (!draft) return this.#keep();
      this.#history.replace(draft.text);
      draft.remove();
      this.#fire("notice", "Restored your unsaved edits.");
      this.#takeIn();
    });
  }

  /** Takes in the file if that has changed. A server that is away brings another look when it returns. */
  look() {
    this.#inTurn(() => this.#look()).catch(() => {});
  }

  /**
   * Writes the text, after merging what changed in the file.
   * @returns {Promise<"saved" | "unchanged" | "clash">}
   */
  save() {
    return this.#inTurn(async () => {
      for (let attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
        await this.#look();
        if (this.clash !== null) return "clash";
        if (this.#history.text === this.#seen.text) return "unchanged";
        if (await this.#write(this.name ?? "", this.#seen)) return "saved";
      }
      throw new Error("The file keeps changing on disk.");
    });
  }

  /**
   * Writes the text to another file, which becomes the model's. Resolves to false if that is not as it was seen.
   * @param {string} name
   * @param {Seen} seen
   */
  saveAs(name, seen) {
    return this.#inTurn(() => this.#write(name, seen));
  }

  /**
   * Ends a clash, as one undo step. Whatever the file has gained since is merged afresh.
   * @param {string} theirs the clash that the user was asked about
   * @param {"ours" | "theirs"} prefer
   */
  resolve(theirs, prefer) {
    if (this.clash === null) return;
    const merged = merge(this.#base, this.#history.text, theirs, prefer);
    this.#base = theirs;
    this.#history.replace(merged ?? theirs);
    this.#takeIn();
  }

  /** Drops the edits, as one undo step. */
  revert() {
    this.#base = this.#seen.text ?? this.#base;
    this.#history.replace(this.#base);
    this.#takeIn();
  }

  #watch() {
    this.#history.addEventListener("change", () => {
      this.#timer ||= setTimeout(() => this.#keep(), DRAFT_MS);
      this.#fire("state");
    });
    addEventListener("pagehide", () => this.#keep());
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("beforeunload", (event) => {
      this.#keep();
      if (!this.isSafe) event.preventDefault();
    });
  }

  async #look() {
    if (!this.name) return;
    const existed = this.exists;
    this.#seen = await readFile(fileURL(this.name));
    if (existed && !this.exists) this.#missingTimer = setTimeout(() => this.#showMissing(), MISSING_GRACE_MS);
    this.#takeIn();
  }

  #showMissing() {
    this.#isMissing = true;
    this.#fire("notice", `${this.name} is gone from the folder. Save writes it again.`);
    this.#fire("state");
  }

  #takeIn() {
    if (this.exists) {
      clearTimeout(this.#missingTimer);
      this.#isMissing = false;
    }
    const theirs = this.#seen.text ?? this.#base;
    const { text } = this.#history;
    const merged = merge(this.#base, text, theirs);
    if (merged === null && this.clash !== theirs) {
      this.#fire("notice", `${this.name} changed where you edited it. Save asks which to keep.`);
    } else if (merged !== null) {
      if (merged !== text && merged !== theirs) this.#fire("notice", "Merged changes from the file.");
      this.#base = theirs;
      this.#history.replace(merged);
    }
    this.clash = merged === null ? theirs : null;
    this.#keep();
  }

  /**
   * @param {string} name
   * @param {Seen} seen
   */
  async #write(name, seen) {
    const { text } = this.#history;
    const written = await writeFile(fileURL(name), text, seen);
    if (!written) return false;
    this.#drafts.keep(this.#key, null);
    this.name = name;
    this.#seen = written;
    this.#base = text;
    this.#takeIn();
    return true;
  }

  #keep() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const draft = this.isEdited ? { base: this.#base, text: this.#history.text, typed: null } : null;
    this.isSafe = this.#drafts.keep(this.#key, draft);
    this.#fire("state");
  }

  get #key() {
    return new URL(this.name ? fileURL(this.name) : "./?garage", location.href).href;
  }

  /**
   * @param {string} type
   * @param {string} [detail]
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

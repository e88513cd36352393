import { relocate } from "../element/files.js";
import { showProblem } from "../element/problems.js";
import { takeTurns } from "../runtime/turns.js";
import { nameInFolder, readFile, server, WRITE_ATTEMPTS, writeFile } from "./disk.js";
import { FileNotice } from "./notice.js";
import { Refused } from "./refused.js";
import { Unsaved } from "./unsaved.js";

/** @import { Clash, PitlaneError, PitlaneGame, Side } from "../pitlane.js" */
/** @import { Seen } from "./disk.js" */

/** @type {WeakMap<PitlaneGame, SceneFile>} */
const files = new WeakMap();

/** @param {PitlaneGame} game */
export function fileOf(game) {
  const file = files.get(game) ?? new SceneFile(game);
  files.set(game, file);
  return file;
}

/**
 * Keeps a game's document and its file in step. Its events are "state", "saved" (the baseline moved),
 * "moved" (after Save as or New scene), "typed" (`unsaved.typed` was replaced), "notice" (the detail is a sentence
 * for the user) and "flush" (make any edit that is being held back).
 */
export class SceneFile extends EventTarget {
  /** @type {string | null} Where the scene is saved. Save as moves this, and not the game's sceneURL. */
  url = null;
  /** @type {string | undefined} The text that the document and the file last shared. */
  saved;
  /** @type {Clash[]} What keeps the file's changes out of the document. */
  clashes = [];
  /** @type {Seen | undefined} */
  #seen;
  /** @type {string | null | undefined} */
  #loadedURL;
  /** @type {Refused | undefined} */
  #refused;
  /** An older text must never land after a newer one. */
  #inTurn = takeTurns();
  #loads = 0;
  #notice;
  #game;

  /** @param {PitlaneGame} game */
  constructor(game) {
    super();
    this.#game = game;
    this.#notice = new FileNotice(game);
    this.unsaved = new Unsaved(game, this);
    game.addEventListener("load", () => this.#begin(true));
    game.addEventListener("error", () => game.sceneURL !== this.#loadedURL && this.#onRefused());
  }

  /** The file's name in the served folder, or null if it cannot be written. */
  get name() {
    return nameInFolder(this.url);
  }

  /** Starts keeping drafts, and restores one that was left. It also catches up with a game that has loaded. */
  keepDrafts() {
    if (!this.unsaved.startDrafts()) return;
    if (this.#loads) this.#inTurn(() => this.#restore()).catch(() => {});
    else
      void this.#game.ready.then(
        () => this.#loads || this.#begin(true),
        () => this.#loads || this.#begin(false),
      );
  }

  /** Takes in the file if that has changed. A server that is away brings another look when it returns. */
  look() {
    this.#inTurn(async () => this.name !== null && this.#look(false)).catch(() => {});
    // Nobody who is editing this scene wants another to take its place.
    if (this.unsaved.isDirty) this.#refused = undefined;
    const refused = this.#refused;
    refused?.loadIfChanged(() => refused === this.#refused && !this.unsaved.isDirty).catch(() => {});
  }

  /**
   * Writes the document to its file, after merging what changed there.
   * @param {Seen} [broken] a file with errors that the user has agreed to replace
   * @returns {Promise<"saved" | "unchanged" | "clash" | Seen>} or else a file with errors, which is in the way
   */
  save(broken) {
    return this.#inTurn(async () => {
      for (let attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
        const seen = await this.#look(true);
        if (this.clashes.length) return "clash";
        if (seen.text !== null && seen.text !== this.saved && seen.version !== broken?.version) return seen;
        const text = await this.source();
        if (text === seen.text) return "unchanged";
        if (await this.#write(this.url ?? "", text, seen)) return "saved";
      }
      throw new Error("The file keeps changing on disk.");
    });
  }

  /**
   * Writes the document to another file, which becomes the scene's. Resolves to false if that is not as it was seen.
   * @param {string} url
   * @param {Seen} seen
   */
  saveAs(url, seen) {
    return this.#inTurn(async () => this.#write(url, await this.source(), seen));
  }

  /** Drops the unsaved edits, as one undo step. */
  revert() {
    return this.#inTurn(async () => {
      const text = this.clashes.length ? this.#seen?.text : this.saved;
      this.unsaved.setTyped(null);
      if (typeof text !== "string") return;
      await this.#game.reload(text);
      await this.#settle(text);
    });
  }

  /** @param {string} text a scene that has no file, to take the place of this one and its draft */
  async replace(text) {
    this.unsaved.keep(null);
    await this.#game.load(text);
    if (server.folder) relocate(this.#game, server.folder); // where it will be saved
    this.fire("moved");
  }

  /**
   * Ends the clashes that were shown, unless there are others by now.
   * @param {Clash[]} shown
   * @param {Side[]} prefer
   */
  resolve(shown, prefer) {
    return this.#inTurn(async () => shown === this.clashes && this.#takeIn(prefer));
  }

  /** The document's text, with what was being typed a moment ago. */
  source() {
    this.fire("flush");
    return this.#game.source();
  }

  /** Asks the user about the clashes. Resolves to whether they were ended. */
  async ask() {
    const { askAboutClashes } = await import("./clash.js");
    return askAboutClashes(this.#game, this);
  }

  /** A scene that plays on after another was refused is still saved to its own file. */
  async #onRefused() {
    const url = this.#game.sceneURL;
    const load = this.#loads;
    const playsOn = await this.#game.stats().then(Boolean, () => false);
    if (load !== this.#loads || url !== this.#game.sceneURL) return;
    if (!playsOn) this.#begin(false);
    else if (url !== this.#refused?.url)
      this.#refused = url && nameInFolder(url) ? new Refused(this.#game, url) : undefined;
  }

  /** @param {boolean} isLoaded false for a scene that was refused or missing */
  #begin(isLoaded) {
    const game = this.#game;
    const load = ++this.#loads;
    const start = isLoaded ? Promise.all([game.source(), game.stats()]).catch(() => null) : null;
    const url = game.sceneURL;
    this.url = this.#loadedURL = url;
    this.saved = this.#seen = this.#refused = undefined;
    this.clashes = [];
    this.unsaved.isDirty = false;
    this.unsaved.setTyped(null);
    this.#notice.clear();
    this.fire("state");
    this.#inTurn(async () => {
      const [source, stats] = (await start) ?? [];
      // Edits came first, so only the file can tell what they were made to.
      const seen = url && (stats?.canUndo || stats?.canRedo) ? await readFile(url).catch(() => null) : null;
      if (load !== this.#loads) return;
      this.saved = seen?.text ?? source;
      await this.#restore();
    }).catch(() => {});
    this.look();
  }

  async #restore() {
    const { saved, unsaved } = this;
    const load = this.#loads;
    const draft = await unsaved.findDraft();
    if (!draft || load !== this.#loads) return unsaved.review();
    // The file is broken or gone. Loading what it was brings us back here, with a game to restore the edits to.
    if (saved === undefined) return this.#game.reload(draft.base);
    const { changes } = unsaved;
    if (!(await unsaved.restore(draft, saved))) return;
    if (saved !== draft.base) {
      this.#seen ??= { text: saved, version: "" };
      await this.#takeIn();
    }
    unsaved.announceRestored(changes);
  }

  /** @param {boolean} isSaving whether to try again with a text that could not be taken in before */
  async #look(isSaving) {
    const load = this.#loads;
    const seen = await readFile(this.url ?? "").catch((error) => {
      if (error instanceof RangeError && load === this.#loads) this.#notice.unreadable(this.name, error.message);
      throw error;
    });
    if (load !== this.#loads) throw new Error("Another scene was loaded meanwhile.");
    const before = this.#seen ? this.#seen.text : this.saved;
    this.#seen = seen;
    if (seen.text === null) {
      this.clashes = [];
      if (this.saved !== undefined) this.#notice.missing(seen.version);
      else this.#notice.clear();
      return seen;
    }
    this.#notice.clear();
    const isNew = before !== undefined && seen.text !== before;
    if (isNew || (isSaving && seen.text !== this.saved)) await this.#takeIn();
    return seen;
  }

  /** @param {Side[]} [prefer] */
  async #takeIn(prefer) {
    const game = this.#game;
    const theirs = this.#seen?.text ?? "";
    const changes = this.unsaved.changes;
    this.clashes = [];
    try {
      if (this.saved === undefined || ((await this.source()) === this.saved && changes === this.unsaved.changes)) {
        await game.reload(theirs);
      } else {
        this.clashes = (await game.merge(this.saved, theirs, { prefer })).clashes;
        showProblem(game, "load", null);
        if (prefer) this.clashes = [];
        else if (!this.clashes.length && theirs !== this.saved) this.fire("notice", "Merged changes from the file.");
      }
    } catch (error) {
      // It is refused again, and this way the game shows its errors.
      const { code } = /** @type {PitlaneError} */ (error);
      if (code === "scene" && this.unsaved.isDirty) await game.reload(theirs).catch(() => {});
      this.fire("state");
      if (code !== "scene") throw error;
      return false;
    }
    if (!this.clashes.length) return this.#settle(theirs);
    this.fire("state");
    this.ask().catch(() => {}); // the dialog cannot be fetched; Save asks again
    return false;
  }

  /**
   * @param {string} url
   * @param {string} text
   * @param {Seen} seen
   */
  async #write(url, text, seen) {
    const load = this.#loads;
    const written = await writeFile(url, text, seen);
    if (!written || load !== this.#loads) return Boolean(written);
    this.#seen = written;
    this.#notice.clear();
    showProblem(this.#game, "load", null);
    if (url !== this.url) {
      this.unsaved.keep(null);
      this.url = url;
      relocate(this.#game, url);
      this.fire("moved");
    }
    return this.#settle(text);
  }

  /** @param {string} text what the file and the document now share */
  async #settle(text) {
    this.saved = text;
    this.clashes = [];
    showProblem(this.#game, "draft", null);
    await this.#game.markSaved(text);
    await this.unsaved.review();
    this.fire("saved");
    return true;
  }

  /**
   * @param {string} type
   * @param {string} [detail]
   */
  fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

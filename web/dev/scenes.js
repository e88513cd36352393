// Keeps each game in step with its scene's file. A game is reloaded only when the file's text has changed,
// so what was tuned in the page survives saves of other files.

import { showProblem } from "../element/problems.js";

/** @typedef {import("../pitlane.js").PitlaneGame} Game */

/** An editor may delete a file a moment before writing it again. */
const MISSING_GRACE_MS = 500;

/** @type {WeakMap<Game, SceneFile>} */
const files = new WeakMap();

/** One game's view of one file. */
class SceneFile {
  /** @type {string | null | undefined} What the file held last: null if it was missing, undefined if unknown. */
  #text;
  #game;
  #missingTimer = 0;
  /** @type {Promise<unknown>} */
  #turn;

  /**
   * @param {Game} game
   * @param {string} url
   * @param {Promise<string | undefined>} [loaded] The text that the game loaded.
   */
  constructor(game, url, loaded) {
    this.#game = game;
    this.url = url;
    this.#turn = Promise.resolve(loaded).then((text) => {
      this.#text = text;
    });
  }

  /** Looks are taken in turn, so an older text never lands after a newer one. */
  look() {
    // A failed fetch means that the server is away. Reconnecting brings another look.
    this.#turn = this.#turn.then(() => this.#compare()).catch(() => {});
  }

  async #compare() {
    const response = await fetch(this.url, { cache: "no-cache" });
    const text = decode(new Uint8Array(await response.arrayBuffer()));
    if (!this.#isCurrent()) return;
    if (!response.ok) {
      if (this.#text) this.#missingTimer ||= setTimeout(() => this.#showMissing(text), MISSING_GRACE_MS);
      else this.#text = null;
      return;
    }
    this.clearMissing();
    const before = this.#text;
    this.#text = text;
    // The game shows a refused scene's errors itself.
    if (before !== undefined && before !== this.#text) this.#game.reload(this.#text).catch(() => {});
  }

  #isCurrent() {
    return files.get(this.#game) === this && this.#game.sceneURL === this.url;
  }

  /** @param {string} summary */
  #showMissing(summary) {
    if (this.#isCurrent()) showProblem(this.#game, "file", { title: "The scene's file is gone", summary });
  }

  clearMissing() {
    clearTimeout(this.#missingTimer);
    this.#missingTimer = 0;
    showProblem(this.#game, "file", null);
  }
}

/**
 * Reads a file as the engine does: a byte order mark is kept, and may announce UTF-16.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/**
 * Applies the game's file to it if that has changed.
 * @param {Game} game
 * @param {Promise<string | undefined>} [loaded] The text of a scene that has just been loaded.
 */
export function syncScene(game, loaded) {
  const url = game.sceneURL;
  let file = files.get(game);
  if (loaded || file?.url !== url) {
    file?.clearMissing();
    files.delete(game);
    if (!url?.startsWith(new URL("/scenes/", import.meta.url).href)) return;
    file = new SceneFile(game, url, loaded);
    files.set(game, file);
  }
  file.look();
}

/** @param {Game} game */
export function follow(game) {
  game.addEventListener("load", onLoad);
  game.addEventListener("error", onError);
  if (files.has(game)) syncScene(game); // it was moved, and may have missed a save
}

/** @param {Game} game */
export function unfollow(game) {
  game.removeEventListener("load", onLoad);
  game.removeEventListener("error", onError);
}

/** @param {Event} event */
function onLoad({ currentTarget }) {
  const game = /** @type {Game} */ (currentTarget);
  syncScene(game, game.sceneURL ? uneditedSource(game) : undefined);
}

/** @param {Event} event */
function onError({ currentTarget }) {
  const game = /** @type {Game} */ (currentTarget);
  if (files.get(game)?.url !== game.sceneURL) syncScene(game);
}

/**
 * Comparing this with the file catches a save made while the game was loading. It is undefined
 * if edits were already waiting their turn.
 * @param {Game} game
 */
async function uneditedSource(game) {
  let isEdited = false;
  const onChange = () => {
    isEdited = true;
  };
  game.addEventListener("change", onChange);
  const text = await game.source().catch(() => undefined);
  game.removeEventListener("change", onChange);
  return isEdited ? undefined : text;
}

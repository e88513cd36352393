// Unsaved edits in localStorage, which can be written while a page is closing. Each tab has its own draft of a
// scene, and holds a lock while it lives, so that another tab takes over only what was left behind.

import { spliceBetween, spliced } from "./splice.js";

/**
 * @typedef {object} Draft
 * @property {string} base the file's text, which the edits were made to
 * @property {string} text the document's
 * @property {string | null} typed what the JSON pane holds, if that has errors
 */

const VERSION = 1;
const PREFIX = "pitlane.draft ";

/** One game's drafts. */
export class Drafts {
  #owner = Math.random().toString(36).slice(2);
  #isLocked = false;

  /**
   * Stores a draft or, given null, removes it. Reports whether that worked.
   * @param {string} scene
   * @param {Draft | null} draft
   */
  keep(scene, draft) {
    const key = `${PREFIX}${scene} ${this.#owner}`;
    try {
      if (!draft) {
        localStorage.removeItem(key);
        return true;
      }
      const { base, text, typed } = draft;
      const record = { version: VERSION, time: Date.now(), base, edit: spliceBetween(base, text) };
      localStorage.setItem(
        key,
        JSON.stringify({ ...record, typed: typed === null ? null : spliceBetween(text, typed) }),
      );
      sessionStorage.setItem(PREFIX + scene, key);
      if (!this.#isLocked) navigator.locks?.request(PREFIX + this.#owner, () => new Promise(() => {})).catch(() => {});
      this.#isLocked = true;
      return true;
    } catch {
      return !draft; // storage is full or forbidden
    }
  }

  /**
   * Finds the draft that this tab left before it was reloaded, or else the newest that a closed tab left.
   * @param {string} scene
   * @returns {Promise<(Draft & {remove: () => void}) | undefined>}
   */
  async findLeft(scene) {
    try {
      const start = `${PREFIX}${scene} `;
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(start) && key !== start + this.#owner);
      if (!keys.length) return undefined;
      const own = sessionStorage.getItem(PREFIX + scene);
      const locks = (await navigator.locks?.query())?.held ?? [];
      const [found] = keys
        .filter((key) => key === own || !locks.some(({ name }) => name === PREFIX + key.slice(start.length)))
        .flatMap(read)
        .sort((a, b) => Number(b.key === own) - Number(a.key === own) || b.time - a.time);
      return found && { ...found, remove: () => localStorage.removeItem(found.key) };
    } catch {
      return undefined; // storage is forbidden
    }
  }
}

/**
 * A draft that is damaged, or of a later version, is left alone.
 * @param {string} key
 */
function read(key) {
  try {
    const { version, time, base, edit, typed } = JSON.parse(localStorage.getItem(key) ?? "");
    if (version !== VERSION || typeof base !== "string") return [];
    const text = spliced(base, edit);
    return [{ key, time: Number(time), base, text, typed: typed ? spliced(text, typed) : null }];
  } catch {
    return [];
  }
}

/**
 * What a scene's drafts are kept under: its URL or, if it has none, a hash of the text that it started as.
 * @param {string | null} url
 * @param {string} base
 */
export function sceneKey(url, base) {
  if (url) return url.split(/[?#]/)[0];
  let hash = 0x811c9dc5;
  for (let i = 0; i < base.length; i++) hash = Math.imul(hash ^ base.charCodeAt(i), 0x01000193);
  return `text:${base.length}:${hash >>> 0}`;
}

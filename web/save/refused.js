import { readFile } from "./disk.js";

/** @import { PitlaneGame } from "../pitlane.js" */

/** A file that a page asked for, and that was broken or missing. It gets another try whenever it changes. */
export class Refused {
  #game;
  /** @type {string | null} As it was at the last try. */
  #text = null;

  /**
   * @param {PitlaneGame} game
   * @param {string} url
   */
  constructor(game, url) {
    this.#game = game;
    this.url = url;
  }

  /** @param {() => boolean} isStillWanted */
  async loadIfChanged(isStillWanted) {
    const { text } = await readFile(this.url);
    if (text === null || text === this.#text || !isStillWanted()) return;
    this.#text = text;
    await this.#game.load(this.url);
  }
}

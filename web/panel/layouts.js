import { recall, remember } from "../ui/storage.js";

/**
 * Where a window is. Lengths are pixels, from the top right of the game.
 * @typedef {object} Layout
 * @property {boolean} open
 * @property {boolean} collapsed
 * @property {"" | "left" | "right"} dock
 * @property {string} corner where it opens until it is moved
 * @property {number} [right]
 * @property {number} [top]
 * @property {number} [width]
 * @property {number} [height]
 */

/** One scene's window layouts, kept in this browser. Prop values never are: the scene's text is the only truth. */
export class Layouts {
  #name;

  /** @param {string} scene */
  constructor(scene) {
    this.#name = `panels:${scene}`;
  }

  /**
   * @param {string} id
   * @returns {Layout}
   */
  get(id) {
    const stored = recall(this.#name)?.[id] ?? {};
    const length = (/** @type {unknown} */ value) => (Number.isFinite(value) ? Number(value) : undefined);
    return {
      open: stored.open === true,
      collapsed: stored.collapsed === true,
      dock: stored.dock === "left" || stored.dock === "right" ? stored.dock : "",
      corner: typeof stored.corner === "string" ? stored.corner : "top-right",
      right: length(stored.right),
      top: length(stored.top),
      width: length(stored.width),
      height: length(stored.height),
    };
  }

  /**
   * @param {string} id
   * @param {Partial<Layout>} changes
   */
  update(id, changes) {
    remember(this.#name, { ...recall(this.#name), [id]: { ...this.get(id), ...changes } });
  }
}

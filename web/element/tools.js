import { adoptStyles, make } from "./dom.js";

/** @import { PitlaneGame } from "../pitlane.js" */
/** @import { View } from "./view.js" */

/**
 * What a tool is given. The layer lies beside the stage, not in it, so keys typed there never reach the game.
 * @typedef {object} ToolContext
 * @property {PitlaneGame} game
 * @property {HTMLElement} layer covers the element; only its children take the pointer
 * @property {HTMLElement} stage holds the picture; the game takes input while this has focus
 * @property {(css: string) => void} addStyles styles the shadow root, in a way that a content policy allows
 * @property {(place: HTMLElement) => void} dock keeps the picture, and other tools, within a part of the layer
 * @property {AbortSignal} signal aborts when the attribute or the element is removed; the layer goes then too
 */

/**
 * For each attribute that opens a tool, how to fetch its module. Nothing is fetched until the attribute is set.
 * @type {Record<string, () => Promise<{mount: (context: ToolContext) => unknown}>>}
 */
export const toolModules = {
  panel: () => import("../panel/panel.js"),
  editor: () => import("../editor/editor.js"),
};

/** Mounts and unmounts an element's tools as its attributes change. */
export class Tools {
  /** @type {Map<string, AbortController>} */
  #mounted = new Map();
  #host;
  #view;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   */
  constructor(host, view) {
    this.#host = host;
    this.#view = view;
  }

  update() {
    for (const name of Object.keys(toolModules)) {
      if (!this.#host.hasAttribute(name)) this.#unmount(name);
      else if (this.#host.isConnected && !this.#mounted.has(name)) void this.#mount(name);
    }
  }

  unmountAll() {
    for (const name of this.#mounted.keys()) this.#unmount(name);
  }

  /** @param {string} name */
  async #mount(name) {
    const life = new AbortController();
    const { signal } = life;
    const { root, stage, toolLayer, problems } = this.#view;
    this.#mounted.set(name, life);
    try {
      const { mount } = await toolModules[name]();
      if (signal.aborted) return;
      const layer = toolLayer.appendChild(make("div", { class: "tool", "data-tool": name }));
      signal.addEventListener("abort", () => layer.remove());
      const game = /** @type {PitlaneGame} */ (this.#host);
      const dock = (/** @type {HTMLElement} */ place) => this.#view.dock(layer, place, signal);
      await mount({ game, layer, stage, signal, dock, addStyles: (css) => adoptStyles(root, css) });
    } catch (error) {
      if (!signal.aborted) problems.show(name, { title: `The ${name} could not be opened`, summary: String(error) });
    }
  }

  /** @param {string} name */
  #unmount(name) {
    this.#mounted.get(name)?.abort();
    this.#mounted.delete(name);
    this.#view.problems.show(name, null);
  }
}

import { make } from "../element/dom.js";
import { recall, remember } from "./storage.js";
import { theme } from "./theme.js";

/** @import { Description, PitlaneGame } from "../pitlane.js" */
/** @import { ToolContext } from "../element/tools.js" */
/** @typedef {"auto" | "light" | "dark"} Theme */

/** @type {Theme[]} */
export const themes = ["auto", "light", "dark"];

/** @type {WeakMap<PitlaneGame, Workspace>} */
const workspaces = new WeakMap();

/** @param {PitlaneGame} game */
export function workspaceOf(game) {
  const workspace = workspaces.get(game) ?? new Workspace(game);
  workspaces.set(game, workspace);
  return workspace;
}

/**
 * What the tools on one game share. Its events are "selection", "theme", "editing", "saved" (dispatched by whoever moves the
 * saved baseline) and "document" (after any load or change, at most once a frame).
 */
class Workspace extends EventTarget {
  /** @type {string[]} */
  selection = [];
  /** Whether the editor is open. */
  isEditing = false;
  /** @type {Theme} */
  #theme = themes.find((name) => name === recall("theme")) ?? "auto";
  /** @type {Promise<Description> | null} */
  #declarations = null;
  /** @type {Set<HTMLElement>} */
  #layers = new Set();
  #toasts = make("div", { class: "ui-toasts", role: "status" });
  #frame = 0;
  #game;

  /** @param {PitlaneGame} game */
  constructor(game) {
    super();
    this.#game = game;
    game.addEventListener("change", this.#announceDocument);
    game.addEventListener("load", () => {
      this.#declarations = null; // the engine may be another
      this.#announceDocument();
    });
  }

  /**
   * Gives a tool's layer the shared look and the chosen theme, and lets toasts show there.
   * @param {Pick<ToolContext, "layer" | "addStyles" | "signal">} context
   */
  dress({ layer, addStyles, signal }) {
    addStyles(theme);
    layer.classList.add("ui");
    layer.dataset.theme = this.#theme;
    layer.append(this.#toasts);
    this.#layers.add(layer);
    signal.addEventListener("abort", () => {
      this.#layers.delete(layer);
      [...this.#layers].at(-1)?.append(this.#toasts);
    });
  }

  /** @param {string[]} ids */
  select(ids) {
    if (ids.length === this.selection.length && ids.every((id, i) => id === this.selection[i])) return;
    this.selection = [...ids];
    this.dispatchEvent(new Event("selection"));
  }

  /** @param {boolean} isEditing */
  setEditing(isEditing) {
    this.isEditing = isEditing;
    this.dispatchEvent(new Event("editing"));
  }

  get theme() {
    return this.#theme;
  }

  set theme(name) {
    this.#theme = name;
    remember("theme", name);
    for (const layer of this.#layers) layer.dataset.theme = name;
    this.dispatchEvent(new Event("theme"));
  }

  declarations() {
    this.#declarations ??= this.#game.describe().catch((error) => {
      this.#declarations = null;
      throw error;
    });
    return this.#declarations;
  }

  /**
   * Shows a short message, in place of the last.
   * @param {string} text
   * @param {{isError?: boolean, stays?: boolean}} [options] an error, or one that `stays`, shows for longer
   */
  toast(text, { isError = false, stays = false } = {}) {
    const toast = make("p", { class: isError ? "card error" : "card" }, text);
    this.#toasts.replaceChildren(toast);
    setTimeout(() => toast.remove(), isError || stays ? 8000 : 3000);
  }

  /** Shows why a call was refused. Pass it to `catch`. */
  report = (/** @type {unknown} */ error) => {
    this.toast(error instanceof Error ? error.message : String(error), { isError: true });
  };

  #announceDocument = () => {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.dispatchEvent(new Event("document"));
    });
  };
}

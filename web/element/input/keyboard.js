/** @import { Emit } from "./input.js" */

/** Keys that stay the browser's: Tab, the function keys, and media and navigation keys. */
const browserKeys = /^(Tab|F\d+|Browser.*|Audio.*|Media.*|ContextMenu|PrintScreen|)$/;

/** Sends key presses to the game, and remembers which are held. */
export class Keyboard {
  /** @type {Set<string>} */
  #held = new Set();
  #stage;
  #emit;

  /**
   * @param {HTMLElement} stage
   * @param {Emit} emit
   * @param {AbortSignal} signal
   */
  constructor(stage, emit, signal) {
    this.#stage = stage;
    this.#emit = emit;
    stage.addEventListener("keydown", this.#onKeyDown, { signal });
    stage.addEventListener("keyup", ({ code }) => this.#lift(code), { signal });
  }

  resend() {
    for (const code of this.#held) this.#emit("keyboard.keydown", { code });
  }

  /** Lifts every key, and reports whether any was held. */
  release() {
    const wasHeld = this.#held.size > 0;
    for (const code of this.#held) this.#lift(code);
    return wasHeld;
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown = (event) => {
    const { code } = event;
    if (event.key === "Escape") return this.#stage.blur();
    // macOS sends no keyup while Command is down.
    if (event.metaKey) this.release();
    if (event.metaKey || event.ctrlKey || event.altKey || browserKeys.test(code)) return;
    event.preventDefault();
    if (this.#held.has(code)) return;
    this.#held.add(code);
    this.#emit("keyboard.keydown", { code });
  };

  /** @param {string} code */
  #lift(code) {
    if (this.#held.delete(code)) this.#emit("keyboard.keyup", { code });
  }
}

/** @import { Emit } from "./input.js" */
/** @typedef {{index: number, axes: number[], buttons: number[]}} PadState */

/** Sticks at rest wander a little, which would otherwise be an event on every frame. */
const noise = 0.04;

/** @param {number} value */
const settle = (value) => (Math.abs(value) < noise ? 0 : Math.round(value * 100) / 100);

/** Sends a gamepad's state to the game when it changes. */
export class Gamepads {
  /**
   * What the game was last told, for each pad that is not at rest.
   * @type {Map<number, PadState>}
   */
  #held = new Map();
  #isAllowed = true;
  #emit;

  /** @param {Emit} emit */
  constructor(emit) {
    this.#emit = emit;
  }

  poll() {
    const pads = this.#read();
    for (const pad of pads) {
      if (pad?.connected && this.#differs(pad)) {
        const buttons = pad.buttons.map(({ value }) => settle(value));
        this.#send({ index: pad.index, axes: pad.axes.map(settle), buttons });
      }
    }
    if (this.#held.size === 0) return;
    for (const state of this.#held.values()) {
      if (!pads.some((pad) => pad?.connected && pad.index === state.index)) this.#centre(state);
    }
  }

  resend() {
    for (const state of this.#held.values()) this.#emit("gamepad.changed", state);
  }

  /** Centres every pad, and reports whether any was in use. */
  release() {
    const wasHeld = this.#held.size > 0;
    for (const state of this.#held.values()) this.#centre(state);
    return wasHeld;
  }

  #read() {
    try {
      if (this.#isAllowed) return navigator.getGamepads();
    } catch {
      // The page is not a secure context, or its permissions policy forbids gamepads.
      this.#isAllowed = false;
    }
    return [];
  }

  /** @param {Gamepad} pad */
  #differs({ index, axes, buttons }) {
    const told = this.#held.get(index);
    return (
      axes.some((value, i) => settle(value) !== (told?.axes[i] ?? 0)) ||
      buttons.some(({ value }, i) => settle(value) !== (told?.buttons[i] ?? 0))
    );
  }

  /** @param {PadState} state */
  #centre({ index, axes, buttons }) {
    this.#send({ index, axes: axes.map(() => 0), buttons: buttons.map(() => 0) });
  }

  /** @param {PadState} state */
  #send(state) {
    if (state.axes.some(Boolean) || state.buttons.some(Boolean)) this.#held.set(state.index, state);
    else this.#held.delete(state.index);
    this.#emit("gamepad.changed", state);
  }
}

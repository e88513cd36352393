import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import { watchPointer } from "./pointer.js";
import { Pointing } from "./pointing.js";
import { Stick } from "./stick.js";

/** @import { View } from "../view.js" */
/** @import { Point } from "./pointing.js" */
/** @typedef {(name: string, data: object) => void} Emit */
/** @typedef {(dx: number, dy: number, zoom: number) => void} Look */

/** Turns devices into game events while the game is active, which it is while its stage has focus. */
export class Input {
  isActive = false;
  /** The world holds what a snapshot held, and not what the player does. */
  #isStale = false;
  #view;
  #emit;
  #gamepads;
  #devices;
  #pointing;

  /**
   * @param {View} view
   * @param {{emit: Emit, look: Look, point: Point}} game
   * @param {AbortSignal} signal removes every listener
   */
  constructor(view, { emit, look, point }, signal) {
    const { stage, leaveButton } = view;
    this.#view = view;
    this.#emit = emit;
    this.#gamepads = new Gamepads(emit);
    this.#devices = [new Keyboard(stage, emit, signal), new Stick(view.stick, emit, signal), this.#gamepads];
    stage.addEventListener("pointerdown", (event) => view.showTouch(event.pointerType === "touch"), { signal });
    this.#pointing = new Pointing(stage, { point, isActive: () => this.isActive }, signal);
    watchPointer(stage, { look, isActive: () => this.isActive }, signal);

    stage.addEventListener("focus", this.#activate, { signal });
    stage.addEventListener("blur", this.deactivate, { signal });
    stage.addEventListener("click", () => stage.focus({ preventScroll: true }), { signal });
    // Taking focus would hide the button before its click, which would then land on the stage.
    leaveButton.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
    leaveButton.addEventListener("click", () => stage.blur(), { signal });
    stage.ownerDocument.addEventListener("visibilitychange", this.#release, { signal });
    signal.addEventListener("abort", this.deactivate);
    if (view.root.activeElement === stage) this.#activate();
  }

  /** Reads the devices that have no events. Call it once a frame. */
  poll() {
    if (this.isActive) this.#gamepads.poll();
  }

  /** Tells a fresh world what is being held. */
  resend() {
    this.#pointing.release();
    for (const device of this.#devices) device.resend();
  }

  /** A restored world keeps its snapshot's keys until a player is at the controls. */
  restored() {
    this.#isStale = !this.isActive;
    if (this.#isStale) return;
    this.#emit("input.released", {});
    this.resend();
  }

  deactivate = () => {
    this.isActive = false;
    this.#view.showActive(false);
    this.#view.stage.ownerDocument.removeEventListener("pointerdown", this.#leaveOnTouchOutside, true);
    this.#release();
  };

  #activate = () => {
    this.isActive = true;
    if (this.#isStale) this.restored();
    this.#view.showActive(true);
    this.#view.stage.ownerDocument.addEventListener("pointerdown", this.#leaveOnTouchOutside, true);
  };

  /** With nothing held it is silent, so that a stray click leaves a scripted run alone. */
  #release = () => {
    this.#pointing.release();
    const wereHeld = this.#devices.map((device) => device.release());
    if (wereHeld.includes(true)) this.#emit("input.released", {});
  };

  /**
   * Phones leave focus where it is when plain text is touched. The test is by place, because a closed shadow root
   * around the game would hide the event's path.
   * @param {PointerEvent} event
   */
  #leaveOnTouchOutside = ({ pointerType, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = this.#view.root.host.getBoundingClientRect();
    if (pointerType === "touch" && (x < left || x > right || y < top || y > bottom)) this.#view.stage.blur();
  };
}

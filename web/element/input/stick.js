/** @import { Emit } from "./input.js" */

/** The stick is at full tilt this far out, as a share of its radius, so a diagonal gives full throttle and lock. */
const fullTilt = 0.7;

/** The on-screen stick, for driving with a thumb. */
export class Stick {
  #tilt = { x: 0, y: 0 };
  /** @type {number | null} */
  #pointer = null;
  #base;
  #emit;

  /**
   * @param {HTMLElement} base
   * @param {Emit} emit
   * @param {AbortSignal} signal
   */
  constructor(base, emit, signal) {
    this.#base = base;
    this.#emit = emit;
    base.addEventListener("pointerdown", this.#grab, { signal });
    base.addEventListener("pointermove", this.#follow, { signal });
    base.addEventListener("pointerup", this.#drop, { signal });
    base.addEventListener("pointercancel", this.#drop, { signal });
  }

  resend() {
    if (this.#pointer !== null) this.#emit("touch.stick", this.#tilt);
  }

  /** Centres the stick, and reports whether it was held. */
  release() {
    const wasHeld = this.#pointer !== null;
    this.#pointer = null;
    this.#setTilt(0, 0);
    return wasHeld;
  }

  /** @param {PointerEvent} event */
  #grab = (event) => {
    // This finger does not turn the camera.
    event.stopPropagation();
    if (this.#pointer !== null) return;
    this.#pointer = event.pointerId;
    this.#base.setPointerCapture(event.pointerId);
    this.#follow(event);
  };

  /** @param {PointerEvent} event */
  #follow = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== this.#pointer) return;
    const { left, top, width, height } = this.#base.getBoundingClientRect();
    /** @param {number} offset */
    const axis = (offset) => Math.round(Math.max(-1, Math.min(1, offset / ((width / 2) * fullTilt))) * 100) / 100;
    this.#setTilt(axis(clientX - left - width / 2), axis(top + height / 2 - clientY));
  };

  /** @param {PointerEvent} event */
  #drop = ({ pointerId }) => {
    if (pointerId === this.#pointer) this.release();
  };

  /**
   * @param {number} x
   * @param {number} y
   */
  #setTilt(x, y) {
    if (x === this.#tilt.x && y === this.#tilt.y) return;
    this.#tilt = { x, y };
    const reach = Math.max(1, Math.hypot(x, y));
    this.#base.style.setProperty("--x", String(x / reach));
    this.#base.style.setProperty("--y", String(y / reach));
    this.#emit("touch.stick", this.#tilt);
  }
}

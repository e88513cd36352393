import { wheelTravel } from "./pointer.js";

/**
 * What a pointer did. `x` and `y` run from 0 to 1 across the picture.
 * @typedef {{phase: number, id: number, x: number, y: number, button: number, touch: boolean, delta: number}} Report
 */
/** @typedef {(report: Report) => {isOnButton: boolean, isWanted: boolean} | undefined} Point */

// engine.PointerPhase has the same numbers.
const [pressed, moved, released, cancelled, wheeled, lost] = [0, 1, 2, 3, 4, 5];

/**
 * Tells the engine of the mouse and fingers, for its buttons and pointer events. It must listen ahead of whatever moves
 * the camera, from which it keeps a press on a button.
 */
export class Pointing {
  #isTouch = matchMedia("(pointer: coarse)").matches;
  /** Whether the last press was the game's, so that the browser's menu must not come of it. */
  #isTaken = false;
  #stage;
  #point;
  #isActive;

  /**
   * @param {HTMLElement} stage
   * @param {{point: Point, isActive: () => boolean}} game
   * @param {AbortSignal} signal
   */
  constructor(stage, { point, isActive }, signal) {
    this.#stage = stage;
    this.#point = point;
    this.#isActive = isActive;
    stage.addEventListener("pointerdown", this.#press, { signal });
    stage.addEventListener("pointermove", (event) => this.#report(moved, event), { signal });
    stage.addEventListener("pointerup", (event) => this.#report(released, event), { signal });
    stage.addEventListener("pointercancel", (event) => this.#report(cancelled, event), { signal });
    stage.addEventListener("pointerleave", (event) => this.#report(cancelled, event), { signal });
    stage.addEventListener("wheel", (event) => this.#report(wheeled, event), { passive: true, signal });
    stage.addEventListener("contextmenu", this.#refuseMenu, { signal });
  }

  /** Ends every press, and says whether the player uses fingers. */
  release() {
    this.#isTaken = false;
    this.#point({ phase: lost, id: 0, x: 0, y: 0, button: 0, touch: this.#isTouch, delta: 0 });
  }

  /** @param {MouseEvent} event The keyboard's menu key stays the browser's. */
  #refuseMenu = (event) => {
    if (this.#isTaken && (event.button === 2 || event.ctrlKey || this.#isTouch)) event.preventDefault();
  };

  /** @param {PointerEvent} event */
  #press = (event) => {
    this.#isTouch = event.pointerType === "touch";
    if (event.button > 2) return;
    if (event.pointerType === "mouse") this.#stage.focus({ preventScroll: true });
    if (!this.#isActive()) return this.release();
    const answer = this.#report(pressed, event);
    this.#isTaken = Boolean(answer?.isOnButton || answer?.isWanted);
    if (this.#isTaken && event.isTrusted) this.#stage.setPointerCapture(event.pointerId);
    if (answer?.isOnButton) event.stopImmediatePropagation();
  };

  /**
   * @param {number} phase
   * @param {PointerEvent | WheelEvent} event
   */
  #report(phase, event) {
    if (!this.#isActive()) return undefined;
    const { left, top, width, height } = this.#stage.getBoundingClientRect();
    const isWheel = "deltaY" in event;
    const answer = this.#point({
      phase,
      id: isWheel ? 0 : event.pointerId,
      x: (event.clientX - left) / width,
      y: (event.clientY - top) / height,
      button: event.button,
      touch: !isWheel && event.pointerType === "touch",
      delta: isWheel ? wheelTravel(event) : 0,
    });
    const cursor = answer?.isOnButton ? "button" : answer?.isWanted ? "game" : "camera";
    if (this.#stage.dataset.pointer !== cursor) this.#stage.dataset.pointer = cursor;
    return answer;
  }
}

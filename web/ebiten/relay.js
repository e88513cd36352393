import { wheelTravel } from "../element/input/pointer.js";

/** @import { Session } from "../element/session.js" */
/** @import { View } from "../element/view.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Surroundings } from "./surroundings.js" */
/** @typedef {{clientX: number, clientY: number}} Place In the canvas's pixels. */

/**
 * Passes an active game's input to Ebitengine, whose reader makes the events and camera moves. The element's own
 * input still decides what is the game's and what the page's. Presses are read at once, so that none is lost between
 * frames and a `step` comes after them; moves wait for the next frame.
 */
export class Relay {
  pixelRatio = 1;
  /** @type {Map<number, Place & {identifier: number}>} */
  #fingers = new Map();
  /** @type {number | null} The mouse or pen that is pressing. */
  #mouse = null;
  #isUnread = false;
  #stage;
  #session;
  #frame;
  #surroundings;

  /**
   * @param {View} view
   * @param {Session} session
   * @param {Frame} frame
   * @param {Surroundings} surroundings
   * @param {AbortSignal} signal
   */
  constructor({ stage }, session, frame, surroundings, signal) {
    this.#stage = stage;
    this.#session = session;
    this.#frame = frame;
    this.#surroundings = surroundings;
    // These come after the element's own, so a click has activated the game by now.
    stage.addEventListener("pointerdown", this.#press, { signal });
    stage.addEventListener("pointermove", this.#move, { signal });
    stage.addEventListener("pointerup", this.#lift, { signal });
    stage.addEventListener("pointercancel", this.#lift, { signal });
    stage.addEventListener("wheel", this.#turn, { passive: true, signal });
    stage.addEventListener("blur", () => this.#read(), { signal });
  }

  /**
   * Takes over an event that the element's input would send, or reports false. The on-screen stick is the element's.
   * @param {string} name
   * @param {{code?: string}} data
   */
  takes(name, { code }) {
    if (name === "touch.stick" || this.#frame.lost) return false;
    // An active game lets go only of what a restored snapshot held, which Ebitengine knows nothing of.
    if (name === "input.released" && this.#surroundings.hasFocus()) return false;
    if (code) this.#send(name.replace("keyboard.", ""), { code, key: "", repeat: false });
    this.#read();
    return true;
  }

  flush() {
    if (this.#isUnread) this.#read();
  }

  get #isListening() {
    return this.#session.hasScene && this.#session.input.isActive;
  }

  /** @param {PointerEvent} event */
  #press = (event) => {
    if (event.button !== 0 || !this.#isListening) return;
    const { pointerId } = event;
    if (event.pointerType === "touch") {
      this.#fingers.set(pointerId, { identifier: pointerId, ...this.#place(event) });
      this.#sendFingers("touchstart");
    } else {
      this.#mouse = pointerId;
      this.#send("mousedown", { button: 0, ...this.#place(event) });
    }
    this.#read();
  };

  /** @param {PointerEvent} event */
  #move = (event) => {
    const finger = this.#fingers.get(event.pointerId);
    if (finger) {
      Object.assign(finger, this.#place(event));
      this.#sendFingers("touchmove");
    } else if (event.pointerId === this.#mouse) this.#send("mousemove", this.#place(event));
  };

  /** @param {PointerEvent} event */
  #lift = (event) => {
    this.flush();
    if (this.#fingers.delete(event.pointerId)) this.#sendFingers("touchend");
    else if (event.pointerId === this.#mouse) {
      this.#mouse = null;
      this.#send("mouseup", { button: 0, ...this.#place(event) });
    }
    this.flush();
  };

  /** @param {WheelEvent} event */
  #turn = (event) => {
    if (!this.#isListening) return;
    this.#send("mousemove", this.#place(event));
    this.#send("wheel", { deltaX: 0, deltaY: wheelTravel(event) });
  };

  /** @param {MouseEvent} event */
  #place({ clientX, clientY }) {
    const { left, top, width, height } = this.#stage.getBoundingClientRect();
    // The page may have scaled the element with a transform.
    const x = ((clientX - left) * this.#stage.clientWidth) / width;
    const y = ((clientY - top) * this.#stage.clientHeight) / height;
    return { clientX: x * this.pixelRatio, clientY: y * this.pixelRatio };
  }

  /** @param {string} type */
  #sendFingers(type) {
    const fingers = [...this.#fingers.values()];
    this.#send(type, { targetTouches: { length: fingers.length, item: (/** @type {number} */ i) => fingers[i] } });
  }

  /**
   * @param {string} type
   * @param {object} fields those that Ebitengine reads
   */
  #send(type, fields) {
    this.#isUnread = true;
    this.#session.run(() => this.#surroundings.dispatch(type, fields));
  }

  #read() {
    this.#isUnread = false;
    if (!this.#frame.lost) this.#session.run(() => this.#surroundings.runFrame());
  }
}

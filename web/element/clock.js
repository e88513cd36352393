/** @import { Size } from "../runtime/engine.js" */

/** Browsers refuse much larger drawing buffers. */
const maxSide = 8192;

/** Asks for animation frames while there is something to show and someone to see it, and measures the picture. */
export class Clock {
  /** @type {Size} */
  #size = { width: 0, height: 0, pixelRatio: 1 };
  #cssWidth;
  #cssHeight;
  #maxPixelRatio = Number.POSITIVE_INFINITY;
  #box;
  #signal;
  #onFrame;
  #onRest;
  #isOnScreen = false;
  #request = 0;
  /** The previous frame's time, or -1 after a rest. */
  #last = -1;

  /**
   * @param {HTMLElement} box
   * @param {object} callbacks
   * @param {(seconds: number) => boolean} callbacks.onFrame returns whether it wants another frame
   * @param {() => void} callbacks.onShown the box has come on screen
   * @param {() => void} callbacks.onRest no frame is on its way
   * @param {AbortSignal} signal stops the clock for good
   */
  constructor(box, { onFrame, onShown, onRest }, signal) {
    this.#box = box;
    this.#signal = signal;
    this.#onFrame = onFrame;
    this.#onRest = onRest;
    this.#cssWidth = box.clientWidth;
    this.#cssHeight = box.clientHeight;

    const resizes = new ResizeObserver(([{ contentRect }]) => {
      this.#cssWidth = contentRect.width;
      this.#cssHeight = contentRect.height;
      this.wake();
    });
    const sightings = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      if (this.#isOnScreen) onShown();
      this.wake();
    });
    resizes.observe(box);
    sightings.observe(box);
    box.ownerDocument.addEventListener("visibilitychange", this.wake, { signal });
    this.#watchPixelRatio();
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      sightings.disconnect();
      this.#rest();
    });
  }

  /** The picture's size. The object is reused. */
  get size() {
    // A box that is not laid out can still be asked for a screenshot.
    const width = this.#cssWidth || 640;
    const height = this.#cssHeight || 360;
    const ratio = Math.min(devicePixelRatio, this.#maxPixelRatio, maxSide / Math.max(width, height));
    this.#size.width = Math.max(1, Math.round(width * ratio));
    this.#size.height = Math.max(1, Math.round(height * ratio));
    this.#size.pixelRatio = ratio;
    return this.#size;
  }

  /** @param {number} ratio anything but a positive number means no limit */
  limitPixelRatio(ratio) {
    this.#maxPixelRatio = ratio > 0 ? ratio : Number.POSITIVE_INFINITY;
    this.wake();
  }

  /** Asks for a frame, because something may have changed. */
  wake = () => {
    if (!this.#isSeen()) this.#rest();
    else this.#request ||= requestAnimationFrame(this.#tick);
  };

  #isSeen() {
    const hasArea = this.#cssWidth > 0 && this.#cssHeight > 0;
    return this.#isOnScreen && hasArea && !this.#box.ownerDocument.hidden && !this.#signal.aborted;
  }

  #rest() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#last = -1;
    this.#onRest();
  }

  /** @param {number} now */
  #tick = (now) => {
    const seconds = this.#last < 0 ? 0 : (now - this.#last) / 1000;
    this.#request = 0;
    this.#last = now;
    if (this.#onFrame(seconds)) this.wake();
    else if (this.#request) this.#last = -1;
    else this.#rest();
  };

  /** Zoom, or a move to another screen, can change the ratio and leave the box's size alone. */
  #watchPixelRatio = () => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", this.#watchPixelRatio, { once: true, signal: this.#signal });
    this.wake();
  };
}

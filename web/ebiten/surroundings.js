const ignore = () => {};

/**
 * The browser as Ebitengine sees it. Left with a real window it would draw on every animation frame, take the focus,
 * size the canvas by a pixel ratio that it reads once, and reload its document when the context is lost.
 */
export class Surroundings {
  /** Its size is in device pixels. */
  #body = { clientWidth: 16, clientHeight: 16, style: {}, appendChild: ignore };
  /** @type {(() => void) | undefined} Runs Ebitengine's next frame. */
  #next;
  /** @type {Map<string, (event?: object) => void>} Ebitengine's, on its window and its canvas. It never removes them. */
  #listeners = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => boolean} isActive
   */
  constructor(canvas, isActive) {
    this.hasFocus = () => isActive() && !document.hidden;
    const schedule = (/** @type {() => void} */ frame) => {
      this.#next = frame;
    };
    const addEventListener = this.#listeners.set.bind(this.#listeners);
    const surface = {
      style: {},
      setAttribute: ignore,
      focus: ignore,
      addEventListener,
      getContext: () => canvas.getContext("webgl2"),
      set width(/** @type {number} */ pixels) {
        canvas.width = pixels;
      },
      set height(/** @type {number} */ pixels) {
        canvas.height = pixels;
      },
    };
    const page = {
      body: this.#body,
      head: { appendChild: ignore },
      documentElement: { style: {} },
      createElement: (/** @type {string} */ tag) => (tag === "canvas" ? surface : {}),
      addEventListener: ignore,
      hasFocus: this.hasFocus,
    };
    const prototype = {
      get hidden() {
        return false; // hasFocus covers it
      },
    };
    /** Globals for the program. Go's own timers do not come through these. */
    this.scope = {
      window: { devicePixelRatio: 1, addEventListener },
      document: page,
      Document: { prototype },
      navigator: { getGamepads: () => (this.hasFocus() ? gamepads() : []) },
      requestAnimationFrame: schedule,
      setTimeout: schedule,
      screen,
      ArrayBuffer,
      Float32Array,
      Int32Array,
    };
  }

  /**
   * @param {string} type
   * @param {object} [fields] those of the event that Ebitengine reads
   */
  dispatch(type, fields) {
    this.#listeners.get(type)?.({ type, preventDefault: ignore, getModifierState: () => false, ...fields });
  }

  /**
   * Runs one Update and one Draw, to their end.
   * @param {{width: number, height: number}} [size] by default, the last
   */
  runFrame(size) {
    const body = this.#body;
    if (size && (size.width !== body.clientWidth || size.height !== body.clientHeight)) {
      Object.assign(body, { clientWidth: size.width, clientHeight: size.height });
      return this.dispatch("resize"); // which runs a frame
    }
    const next = this.#next;
    this.#next = undefined;
    next?.();
  }
}

function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.connected);
  } catch {
    return []; // the page is not a secure context, or its permissions policy forbids gamepads
  }
}

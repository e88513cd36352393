import { glCalls } from "./gl-calls.js";
import { Images } from "./gl-images.js";

/**
 * @typedef {object} ContextListeners
 * @property {() => void} [onLost]
 * @property {() => void} [onRestored]
 * @property {() => void} [onSpent] only a new instance of the program can draw again
 */

/** @type {WebGLContextAttributes} */
const attributes = { alpha: true, antialias: true, depth: true, premultipliedAlpha: true, stencil: false };

/** The browser's half of the renderer: one wasm instance's WebGL2 context, and the imports that reach it. */
export class Graphics {
  /** @type {import("./gl-calls.js").Device} */
  #device = { gl: null, memory: null, objects: [null], free: [], epoch: 0 };
  /** @type {AbortController | undefined} */
  #listeners;
  #images = new Images((error) => this.onImage(error));

  /**
   * Called when an image has been decoded, which calls for a new frame, or once with the error of one that cannot be.
   * @type {(error?: Error) => void}
   */
  onImage = (error) => error && console.warn(`Pitlane: ${error.message}`);

  /** Spread this into the instance's import object. */
  imports = { pitlane_gl: glCalls(this.#device, this.#images) };

  /**
   * Call this before the program runs.
   * @param {WebAssembly.Memory} memory
   */
  setMemory(memory) {
    this.#device.memory = memory;
  }

  /**
   * Draws on canvas from now on, and releases any other. Throws when the browser has no WebGL2.
   * @param {HTMLCanvasElement} canvas
   * @param {ContextListeners} [listeners] A restored canvas is blank, so onRestored should draw a frame.
   */
  attach(canvas, { onLost, onRestored } = {}) {
    const gl = canvas.getContext("webgl2", attributes);
    if (!gl) throw new Error("This browser cannot draw WebGL2. Turn on graphics acceleration, or try another browser.");
    if (gl !== this.#device.gl) {
      this.dispose();
      this.#use(gl);
    }
    this.#listeners?.abort();
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    const lost = (/** @type {Event} */ event) => {
      event.preventDefault(); // or the browser never restores the context
      onLost?.();
    };
    const restored = () => {
      this.#use(gl);
      onRestored?.();
    };
    canvas.addEventListener("webglcontextlost", lost, { signal });
    canvas.addEventListener("webglcontextrestored", restored, { signal });
  }

  /**
   * A promise for the end of all decoding, or null if there is none. A frame starts it for every texture in its list.
   * @returns {Promise<void> | null}
   */
  decoding() {
    return this.#images.decoding();
  }

  /** Whether there is no context to draw with. */
  get lost() {
    return this.#device.gl?.isContextLost() ?? true;
  }

  /** Releases the context at once, since a page may have only a few. To draw again, attach a new canvas. */
  dispose() {
    this.#listeners?.abort();
    this.#device.gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.#use(null);
  }

  /** @param {WebGL2RenderingContext | null} gl */
  #use(gl) {
    const device = this.#device;
    device.gl = gl;
    device.objects.length = 1;
    device.free.length = 0;
    device.epoch++;
  }
}

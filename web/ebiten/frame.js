import { make } from "../element/dom.js";
import { PitlaneError } from "../runtime/errors.js";
import { Relay } from "./relay.js";
import { Surroundings } from "./surroundings.js";

/** @import { Session } from "../element/session.js" */
/** @import { View } from "../element/view.js" */
/** @import { Size } from "../runtime/engine.js" */
/** @import { ContextListeners } from "../runtime/gl.js" */

// Bundlers recognise this exact form, and copy the file.
const stockURL = new URL("../pitlane-ebiten.wasm", import.meta.url).href;

/** A page that is short of contexts takes one game's to give another its own, so asking again at once must be rare. */
const patienceMs = 60_000;

/** @type {WeakMap<Session, number>} When each last asked by itself. */
const lastRecoveries = new WeakMap();

/**
 * What a session has in place of its Graphics when Ebitengine draws: an iframe that holds Ebitengine's canvas.
 * The frame is inert. Focus stays on the stage, so the page and the tools hear keys as they do with WebGL.
 */
export class Frame {
  canvas = make("canvas");
  imports = { pitlane_ebiten: { requestFrame: () => (this.#isWanted = true) } };
  #element = make("iframe", { title: "Ebitengine", tabindex: "-1", inert: "", "aria-hidden": "true" });
  #life = new AbortController();
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  #isWanted = false;
  /** Ebitengine cannot use a context again, so even a restored one counts as lost. */
  #isSpent = false;
  #surroundings;
  #relay;
  #view;
  #session;

  /**
   * @param {View} view
   * @param {Session} session
   */
  constructor(view, session) {
    this.#view = view;
    this.#session = session;
    this.#surroundings = new Surroundings(this.canvas, () => session.input.isActive);
    this.#relay = new Relay(view, session, this, this.#surroundings, this.#life.signal);
    this.scope = this.#surroundings.scope;
  }

  get lost() {
    return this.#isSpent || (this.#gl?.isContextLost() ?? true);
  }

  /**
   * The Ebitengine program that belongs with a `wasm` attribute: NAME-ebiten.wasm, beside NAME.wasm.
   * @param {string | null} wasmURL
   */
  locate(wasmURL) {
    if (!wasmURL) return stockURL;
    return /^(blob|data):/.test(wasmURL) ? wasmURL : wasmURL.replace(/(-ebiten)?\.wasm(?=$|[?#])/, "-ebiten.wasm");
  }

  /**
   * Puts the frame on the stage. Throws when the browser has no WebGL2.
   * @param {HTMLCanvasElement} _ the stage's own canvas, which stays blank
   * @param {ContextListeners} listeners
   */
  attach(_, { onLost, onSpent }) {
    const { signal } = this.#life;
    // A frame whose colour scheme differs from its document's is painted opaque.
    this.#element.style.cssText =
      "position: absolute; inset: 0; width: 100%; height: 100%; border: 0; color-scheme: light; pointer-events: none";
    this.#element.addEventListener("load", this.#moveIn, { signal });
    this.#view.stick.before(this.#element);
    this.#moveIn();
    this.canvas.style.cssText = "display: block; width: 100%; height: 100%";
    this.#gl = this.canvas.getContext("webgl2", { antialias: false, depth: false, stencil: true });
    if (!this.#gl) throw new PitlaneError("webgl", "There is no WebGL2.");

    const lost = (/** @type {Event} */ event) => {
      event.preventDefault(); // or the browser never restores the context
      this.#isSpent = true;
      this.#element.style.visibility = "hidden";
      onLost?.();
      if (performance.now() - (lastRecoveries.get(this.#session) ?? -patienceMs) < patienceMs) return;
      lastRecoveries.set(this.#session, performance.now());
      onSpent?.();
    };
    this.canvas.addEventListener("webglcontextlost", lost, { signal });
    this.canvas.addEventListener("webglcontextrestored", () => onSpent?.(), { signal });
  }

  /** Lets Ebitengine read what has been relayed since its last frame, before time passes. */
  poll() {
    this.#relay.flush();
  }

  /**
   * Draws the picture that the program asked for, if it did.
   * @param {Size} size
   */
  present(size) {
    if (!this.#isWanted || this.lost) return;
    this.#isWanted = false;
    this.#relay.pixelRatio = size.pixelRatio;
    this.#surroundings.runFrame(size);
  }

  /** @type {(name: string, data: any) => boolean} Whether an event of the element's input is Ebitengine's to send. */
  takes = (name, data) => this.#relay.takes(name, data);

  setMemory() {}

  /** Images are decoded within the frame that first draws them. */
  decoding() {
    return null;
  }

  dispose() {
    this.#life.abort();
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.#gl = null;
    this.#element.remove();
  }

  /** A frame gets a new document whenever the element is moved, so the canvas waits outside until there is one. */
  #moveIn = () => {
    const { contentDocument: page, contentWindow: window } = this.#element;
    if (!page?.body || !window || this.canvas.ownerDocument === page) return;
    page.body.style.cssText = "margin: 0; height: 100vh; overflow: hidden";
    page.body.append(this.canvas);
    const moveOut = () => this.#element.ownerDocument.adoptNode(this.canvas);
    window.addEventListener("pagehide", moveOut, { signal: this.#life.signal });
    window.addEventListener("pageshow", this.#moveIn, { signal: this.#life.signal });
    this.#session.redraw();
  };
}

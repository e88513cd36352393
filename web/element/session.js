import { Engine } from "../runtime/engine.js";
import { asPitlaneError, PitlaneError } from "../runtime/errors.js";
import { Graphics } from "../runtime/gl.js";
import { loadProgram } from "../runtime/program.js";
import { Clock } from "./clock.js";
import { Files } from "./files.js";
import { Input } from "./input/input.js";

/** @import { Progress } from "../runtime/download.js" */
/** @import { Message } from "../runtime/engine.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Callbacks
 * @property {(progress: Progress) => void} onProgress
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onInterrupted a system panicked while time was passing
 * @property {(error: PitlaneError) => void} onCrash the session has closed itself
 */

/** All that a running game holds: its engine, GL context, clock and input. `close` frees every part. */
export class Session {
  /** @type {Engine | null} */
  #engine = null;
  #graphics = new Graphics();
  #life = new AbortController();
  #view;
  #callbacks;
  #mustDraw = true;
  #isDelivering = false;
  /** Until there is a scene, there is nothing to draw or to steer. */
  hasScene = false;
  /** The first picture's images are being decoded, so time has yet to start. */
  isHeld = false;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   * @param {string | null} wasmURL
   * @param {Callbacks} callbacks
   */
  constructor(host, view, wasmURL, callbacks) {
    const { signal } = this.#life;
    this.#view = view;
    this.#callbacks = callbacks;
    this.clock = new Clock(view.stage, { onFrame: this.#frame, onShown: this.#recoverContext }, signal);
    this.input = new Input(view, { emit: this.#emit, look: this.#look }, signal);
    this.files = new Files(host, this, signal);
    this.#graphics.onImage = this.#onImage;
    view.stage.addEventListener("focus", this.#recoverContext, { signal });
    /** Settles when `call` may be used. */
    this.started = this.#start(wasmURL);
  }

  get isRunning() {
    return this.#engine !== null;
  }

  /**
   * Calls the engine. What the game announced meanwhile waits for `deliver`.
   * @param {string} method
   * @param {string | Uint8Array} [args]
   */
  call(method, args) {
    if (!this.#engine) throw new PitlaneError("crash", "The engine is not running.");
    try {
      return this.#engine.call(method, args);
    } catch (error) {
      if (error instanceof PitlaneError && error.code === "crash") this.#crash(error);
      throw error;
    } finally {
      this.clock.wake();
    }
  }

  /** Passes on the engine's messages. Any that a listener causes come after those already waiting. */
  deliver() {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    try {
      while (this.#engine?.messages.length) {
        this.startFetches();
        for (const message of this.#engine.messages.splice(0)) this.#callbacks.onMessage(message);
      }
    } finally {
      this.#isDelivering = false;
    }
  }

  /** Takes the engine's requests for files out of its messages. */
  startFetches() {
    if (!this.#engine?.messages.some(isFetch)) return;
    const requests = this.#engine.messages.filter(isFetch);
    this.#engine.messages = this.#engine.messages.filter((message) => !isFetch(message));
    for (const { data } of requests) this.files.fetch(data.url);
  }

  /** What a picture would have to wait for in order to be whole, or null. */
  unfinished() {
    return this.files.pending() ?? this.#graphics.decoding();
  }

  /** Draws, which starts the decoding of images, and returns what that picture lacks. Messages are left waiting. */
  rehearse() {
    if (!this.files.isUsed || this.#graphics.lost) return null;
    this.#mustDraw = true;
    this.#render(0);
    this.startFetches();
    return this.unfinished();
  }

  /** @returns {Promise<Blob>} */
  screenshot() {
    if (this.#graphics.lost) throw new PitlaneError("draw", "There is no picture while the WebGL context is lost.");
    // The drawing buffer is cleared once it has been shown, so draw and read in one task.
    this.#mustDraw = true;
    this.#draw(0);
    return new Promise((resolve, reject) => {
      const failure = new PitlaneError("draw", "The browser could not encode the picture.");
      this.#view.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)));
    });
  }

  close() {
    this.hasScene = false;
    this.#life.abort();
    this.#engine?.close();
    this.#engine = null;
    this.#graphics.dispose();
    this.#view.replaceCanvas();
    this.#view.showContextLost(false);
  }

  /** @param {string | null} wasmURL */
  async #start(wasmURL) {
    const { signal } = this.#life;
    this.#attachCanvas();
    const program = await loadProgram(wasmURL, this.#callbacks.onProgress, signal);
    signal.throwIfAborted();
    const engine = await Engine.start(program, this.#graphics);
    if (signal.aborted) engine.close();
    signal.throwIfAborted();
    this.#engine = engine;
  }

  #attachCanvas() {
    const onLost = () => this.#view.showContextLost(true);
    const onRestored = () => {
      this.#view.showContextLost(false);
      this.#mustDraw = true;
      this.clock.wake();
    };
    try {
      this.#graphics.attach(this.#view.canvas, { onLost, onRestored });
    } catch (cause) {
      const message = "This browser cannot draw WebGL2. Try another one, or turn on hardware acceleration.";
      throw new PitlaneError("webgl", message, { cause });
    }
    onRestored();
  }

  /** A browser with too many contexts takes the oldest and may never give it back, so ask for a new one. */
  #recoverContext = () => {
    if (!this.#engine || !this.#graphics.lost) return;
    this.#graphics.dispose();
    this.#view.replaceCanvas();
    try {
      this.#attachCanvas();
    } catch {
      // The notice stays up, and the next click tries again.
    }
  };

  /** @param {number} seconds */
  #frame = (seconds) => {
    // Nobody can play what they cannot see, so the game waits for a lost context.
    if (!this.hasScene || this.isHeld || this.#graphics.lost) return false;
    this.input.poll();
    return this.#draw(seconds);
  };

  /** @param {number} seconds */
  #draw(seconds) {
    const wantsMore = this.#render(seconds);
    if (seconds > 0 && this.#engine?.messages.some(isFault)) this.#callbacks.onInterrupted();
    this.deliver();
    return wantsMore;
  }

  /** @param {number} seconds */
  #render(seconds) {
    let wantsMore = false;
    try {
      wantsMore = this.#engine?.frame(seconds, this.clock.size, this.#mustDraw) ?? false;
    } catch (error) {
      this.#crash(error);
    }
    this.#mustDraw = false;
    return wantsMore;
  }

  /** @param {Error} [failure] */
  #onImage = (failure) => {
    if (failure) this.#callbacks.onMessage({ notice: "warning", data: { message: failure.message } });
    this.#mustDraw = true;
    this.clock.wake();
  };

  /** @type {(name: string, data: object) => void} */
  #emit = (name, data) => {
    if (!this.hasScene) return;
    try {
      this.call("emit", JSON.stringify([name, data]));
    } catch (error) {
      if (this.isRunning) console.error(error);
    }
    this.deliver();
  };

  /** @type {(dx: number, dy: number, zoom: number) => void} */
  #look = (dx, dy, zoom) => {
    try {
      this.#engine?.look(dx, dy, zoom);
    } catch (error) {
      this.#crash(error);
    }
    this.clock.wake();
  };

  /** @param {unknown} error */
  #crash(error) {
    this.close();
    this.#callbacks.onCrash(asPitlaneError(error));
  }
}

/** @param {Message} message */
function isFetch(message) {
  return "notice" in message && message.notice === "fetch";
}

/** @param {Message} message */
function isFault(message) {
  return "notice" in message && message.notice === "error";
}

import { Engine } from "../runtime/engine.js";
import { asPitlaneError, PitlaneError } from "../runtime/errors.js";
import { loadProgram } from "../runtime/program.js";
import { Clock } from "./clock.js";
import { watchCovers } from "./covers.js";
import { Files } from "./files.js";
import { Input } from "./input/input.js";
import { sinkOf } from "./input/sink.js";
import { importFrame, Picture } from "./picture.js";
import { Sound } from "./sound.js";

/** @import { Progress } from "../runtime/download.js" */
/** @import { Message } from "../runtime/engine.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Callbacks
 * @property {(progress: Progress) => void} onProgress
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onInterrupted a system panicked while time was passing
 * @property {() => void} onSpent the game cannot be drawn until it is handed to a new engine
 * @property {(error: PitlaneError) => void} onCrash the session has closed itself
 */

/** Calls whose effect is in neither the document nor the world. */
const settingCalls = ["reduceMotion", "select", "setView", "markSaved", "profile", "keepHistory", "trace"];

/** Calls that cannot change the picture. The tools repeat them, and a paused game should rest meanwhile. */
const readingCalls = ["stats", "view", "inspect", "outline", "get", "entities", "source", "describe"];

/** All that a running game holds: its engine, picture, clock and input. `close` frees every part. */
export class Session {
  /** @type {Engine | null} */
  #engine = null;
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Picture | null} That of an engine that is starting. */
  #nextPicture = null;
  /** @type {Record<string, string | Uint8Array | undefined>} The last arguments of each of `settingCalls`. */
  settings = {};
  #host;
  #wasmURL;
  #life = new AbortController();
  #view;
  #callbacks;
  #reportCovers;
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
    this.#host = host;
    this.#wasmURL = wasmURL;
    this.#view = view;
    this.#callbacks = callbacks;
    this.sound = new Sound(host, this.#tell, signal);
    const onRest = () => this.sound.rest(true);
    this.clock = new Clock(view.stage, { onFrame: this.#frame, onShown: this.#recoverContext, onRest }, signal);
    this.input = new Input(view, sinkOf(this), signal);
    this.#reportCovers = watchCovers(view, (parts) => this.#engine?.cover(parts) && this.redraw(), signal);
    this.files = new Files(host, this, signal);
    for (const type of ["focus", "click"]) view.stage.addEventListener(type, this.#recoverContext, { signal });
    /** Settles when `call` may be used. */
    this.started = this.prepareEngine().then((swap) => swap());
  }

  get isRunning() {
    return this.#engine !== null;
  }

  get engine() {
    return this.#engine;
  }

  /** Whether the engine is the one that the element asks for, and can draw. */
  get isCurrent() {
    return this.#wantsEbiten ? this.ebiten?.lost === false : !this.ebiten;
  }

  get #wantsEbiten() {
    return this.#host.getAttribute("renderer") === "ebiten";
  }

  get ebiten() {
    return this.#picture?.ebiten;
  }

  get #isLost() {
    return this.#picture?.isLost ?? true;
  }

  /**
   * Calls the engine. What the game announced meanwhile waits for `deliver`.
   * @param {string} method
   * @param {string | Uint8Array} [args]
   */
  call(method, args) {
    if (!this.#engine) throw new PitlaneError("crash", "The engine is not running.");
    try {
      const result = this.#engine.call(method, args);
      if (method === "load" || method === "replay") delete this.settings.markSaved;
      if (settingCalls.includes(method)) this.settings[method] = args;
      return result;
    } catch (error) {
      if (error instanceof PitlaneError && error.code === "crash") this.crash(error);
      throw error;
    } finally {
      if (!readingCalls.includes(method)) this.clock.wake();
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
    return this.files.pending() ?? this.#picture?.graphics.decoding() ?? null;
  }

  /** Draws, which starts the decoding of images, and returns what that picture lacks. Messages are left waiting. */
  rehearse() {
    if (!this.files.isUsed || this.#isLost) return null;
    this.#mustDraw = true;
    this.#render(0);
    this.startFetches();
    return this.unfinished();
  }

  /** @returns {Promise<Blob>} */
  screenshot() {
    const picture = this.#picture;
    if (!picture || picture.isLost)
      throw new PitlaneError("draw", "There is no picture while the WebGL context is lost.");
    // The drawing buffer is cleared once it has been shown, so draw and read in one task.
    this.#mustDraw = true;
    this.#draw(0);
    return picture.encode();
  }

  close() {
    this.hasScene = false;
    this.#life.abort();
    this.#engine?.close();
    this.#engine = null;
    this.#picture?.graphics.dispose();
    this.#nextPicture?.graphics.dispose();
    this.#view.replaceCanvas();
    this.#view.showContextLost(false);
  }

  redraw() {
    this.#mustDraw = true;
    this.clock.wake();
  }

  /**
   * Runs something that enters the program, and passes on what it announces.
   * @param {() => void} enter
   */
  run(enter) {
    try {
      if (this.#engine) enter();
    } catch (error) {
      this.crash(error);
    }
    this.clock.wake();
    this.deliver();
  }

  /** Starts the program that the element asks for, and gives a function that puts it in the place of any other. */
  async prepareEngine() {
    const { signal } = this.#life;
    const ebiten = this.#wantsEbiten ? new (await importFrame())(this.#view, this) : null;
    const picture = new Picture(this.#view, ebiten, { ...this.#callbacks, redraw: () => this.redraw() });
    this.#nextPicture = picture;
    try {
      signal.throwIfAborted();
      picture.attach();
      const url = ebiten?.locate(this.#wasmURL) ?? this.#wasmURL;
      const program = await loadProgram(url, this.#callbacks.onProgress, signal);
      signal.throwIfAborted();
      const engine = await Engine.start(program, picture.graphics);
      if (signal.aborted) engine.close();
      signal.throwIfAborted();
      return () => {
        if (signal.aborted) engine.close();
        signal.throwIfAborted();
        this.#engine?.close();
        this.sound.reset();
        engine.sound = this.sound;
        engine.captions = this.#view.emptyCaptions();
        this.#picture?.discard();
        [this.#engine, this.#picture] = [engine, picture];
        this.#reportCovers();
      };
    } catch (error) {
      if (signal.aborted) picture.graphics.dispose();
      else picture.discard();
      throw error;
    }
  }

  #recoverContext = () => this.#engine && this.#picture?.recover();

  /** @param {number} seconds */
  #frame = (seconds) => {
    // Nobody can play what they cannot see, so the game waits for a lost context.
    if (!this.hasScene || this.isHeld || this.#isLost) return false;
    this.input.poll();
    const wantsMore = this.#draw(seconds);
    this.sound.rest(false);
    return wantsMore;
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
      this.ebiten?.poll();
      wantsMore = this.#engine?.frame(seconds, this.clock.size, this.#mustDraw) ?? false;
      this.ebiten?.present(this.clock.size);
    } catch (error) {
      this.crash(error);
    }
    this.#mustDraw = false;
    return wantsMore;
  }

  /** @param {Message} message one that is not the engine's, and so lacks its tick */
  #tell = (message) => {
    if (!this.#engine) return;
    this.#callbacks.onMessage("event" in message ? { ...message, tick: this.call("stats").tick } : message);
  };

  /**
   * Closes the session, whose program has died.
   * @param {unknown} error
   */
  crash(error) {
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

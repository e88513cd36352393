import { asPitlaneError, PitlaneError } from "../runtime/errors.js";
import { Listeners } from "./listeners.js";
import { Loader } from "./loader.js";
import { Later } from "./queue.js";
import { Readiness } from "./readiness.js";
import { Reporter } from "./reporter.js";
import { Session } from "./session.js";
import { resolveURL } from "./source.js";

/** @import { Message } from "../runtime/engine.js" */
/** @import { View } from "./view.js" */

/** Opens and closes an element's session, and carries out calls on it. A Controller says when. */
export class Player {
  readiness = new Readiness();
  listeners = new Listeners(() => this.#subscribe());
  /** @type {Session | null} */
  #session = null;
  /** A fault stopped a game that was playing, so it plays on once it has been restarted or given new text. */
  #isInterrupted = false;
  #host;
  #view;
  #reporter;
  #onSpent;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   * @param {() => void} onSpent the game needs `renew`
   */
  constructor(host, view, onSpent) {
    this.#host = host;
    this.#onSpent = onSpent;
    this.#view = view;
    this.#reporter = new Reporter(host, view);
    this.loader = new Loader(host, view, this.#reporter, this.readiness, {
      session: () => this.#session,
      openSession: () => this.#openSession(),
      carryOn: (session, isFresh) => this.#carryOn(session, isFresh),
    });
  }

  get isFetchingFiles() {
    return this.#session?.files.isPreloading ?? false;
  }

  /** Whether there is an engine, or one on its way. */
  get hasSession() {
    return this.#session !== null;
  }

  /**
   * Moves the game to a new engine, if its renderer is not the one asked for or can no longer draw. It never fails.
   * @param {AbortSignal} signal
   */
  async renew(signal) {
    const session = this.#session;
    this.#checkRenderer();
    this.#view.problems.show("renew", null);
    if (!session || session.isCurrent) return;
    this.#view.showLoading(true);
    try {
      await (await import("./handover.js")).handOver(session, this.#view.stage, signal);
      this.#subscribe();
      session.input.resend();
    } catch (error) {
      if (session === this.#session) this.#reporter.fault(asPitlaneError(error), "renew");
    }
    this.loader.downloaded = 0;
    this.#view.showLoading(false);
  }

  /**
   * @param {string} method
   * @param {string} args
   */
  call(method, args) {
    const session = this.loader.playing();
    try {
      const result = session.call(method, args);
      if (method === "restart" || method === "restore" || method === "resume") this.#reporter.clearFault();
      if (method === "pause" || method === "resume") this.#isInterrupted = false;
      if (method === "restart") this.#carryOn(session, true);
      if (method === "restore") session.input.restored();
      return result;
    } finally {
      session.deliver();
    }
  }

  /**
   * Files arrive between the same two ticks as they would from a disk, however long they take.
   * @param {string} args
   * @returns {unknown}
   */
  step(args) {
    return this.#afterFiles(() => {
      const left = this.call("step", args);
      return left ? this.step(`[${left}]`) : this.#afterFiles(() => null);
    });
  }

  /**
   * The files that a snapshot names come first, as a scene's do. The game that is running plays on meanwhile.
   * @param {string} args
   */
  restore(args) {
    this.call("preloadSaved", args);
    return this.#afterFiles(() => this.call("restore", args));
  }

  /** @returns {unknown} */
  screenshot() {
    const session = this.loader.playing();
    const wait = session.unfinished() ?? session.rehearse();
    return wait ? new Later(wait, () => this.screenshot()) : this.loader.playing().screenshot();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (this.#session?.hasScene) this.call(isPaused ? "pause" : "resume", "[]");
  }

  updatePixelRatio() {
    this.#session?.clock.limitPixelRatio(Number(this.#host.getAttribute("max-pixel-ratio")));
  }

  updateSound() {
    this.#session?.sound.update();
  }

  releaseInput() {
    this.#session?.input.deactivate();
  }

  /** @param {PitlaneError} reason */
  close(reason) {
    this.#session?.close();
    this.#session = null;
    this.loader.sceneURL = null;
    this.readiness.reject(reason);
    this.#reporter.clear();
    this.#view.showScene(null);
  }

  /**
   * @param {() => unknown} run
   * @returns {unknown}
   */
  #afterFiles(run) {
    const wait = this.#session?.files.pending();
    return wait ? new Later(wait, () => this.#afterFiles(run)) : run();
  }

  #checkRenderer() {
    const renderer = this.#host.getAttribute("renderer") ?? "";
    if (!/^(webgl|ebiten|)$/.test(renderer)) this.#reporter.warn(`There is no "${renderer}" renderer; using "webgl".`);
  }

  #openSession() {
    const wasm = this.#host.getAttribute("wasm");
    this.#checkRenderer();
    const session = new Session(this.#host, this.#view, wasm ? resolveURL(wasm, this.#host) : null, {
      onProgress: (progress) => {
        this.loader.downloaded = progress.loaded;
        queueMicrotask(() => this.#reporter.progress(progress));
      },
      onMessage: (message) => this.#receive(message),
      onInterrupted: () => {
        this.#isInterrupted = true;
      },
      onSpent: this.#onSpent,
      onCrash: (error) => {
        this.#session = null;
        this.loader.failure = error;
        this.readiness.reject(error);
        this.#view.showScene(null);
        this.#reporter.fault(error);
      },
    });
    this.#session = session;
    this.updatePixelRatio();
    session.started.then(
      () => this.#subscribe(),
      () => {
        // Forget a session that did not start, so that the next load tries afresh.
        if (this.#session !== session) return;
        session.close();
        this.#session = null;
      },
    );
    return session;
  }

  /**
   * @param {Session} session
   * @param {boolean} isFresh whether the world is new, and so does not know what is being held
   */
  #carryOn(session, isFresh) {
    if (this.#isInterrupted) session.call("resume");
    this.#isInterrupted = false;
    if (isFresh) session.input.resend();
    session.call("reduceMotion", `[${matchMedia("(prefers-reduced-motion: reduce)").matches}]`);
  }

  #subscribe() {
    if (this.#session?.isRunning) this.#session.call("subscribe", JSON.stringify([this.listeners.patterns]));
  }

  /** @param {Message} message */
  #receive(message) {
    if ("event" in message) return this.listeners.deliver(message);
    const { notice, data } = message;
    if (notice === "warning") return this.#reporter.warn(data.message);
    if (notice === "error") return this.#reporter.fault(new PitlaneError(data.code ?? "system", data.message, data));
    if (this.#session?.hasScene) this.#view.showSettings(this.#session.call("settings"));
    this.#reporter.fire(notice, data);
  }
}

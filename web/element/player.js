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

const recordingSliceMs = 30;

/** Opens and closes an element's session, and carries out calls on it. A Controller says when. */
export class Player {
  readiness = new Readiness();
  listeners = new Listeners(() => this.#subscribe());
  /** @type {Session | null} */
  #session = null;
  /** A fault stopped a game that was playing, so it plays on once it has been restarted or given new text. */
  #isInterrupted = false;
  /** @type {import("../pitlane.js").ReplayStatus | null} */
  #replay = null;
  /** @type {Promise<import("./replay.js").ReplayBadge> | undefined} */
  #badge;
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
      if (this.#replay) {
        session.input.restored(); // the recording's keys are still down
        this.#followReplay({ ...this.#replay, state: "left" });
      }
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

  /**
   * A recording's checkpoints take a second run, which is done in slices so that frames go on.
   * @param {string} args
   */
  recording(args) {
    /** @returns {unknown} */
    const slice = () => {
      for (const end = performance.now() + recordingSliceMs; performance.now() < end; ) {
        const recording = this.call("recordMore", "[]");
        if (recording) return recording;
      }
      return new Later(new Promise((resolve) => setTimeout(resolve)), slice);
    };
    this.call("recording", args);
    return slice();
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
    this.#showReplay(null);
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
    if (this.#isInterrupted || (isFresh && this.#replay?.state === "ended")) session.call("resume");
    this.#isInterrupted = false;
    if (isFresh) session.input.resend();
    session.call("reduceMotion", `[${matchMedia("(prefers-reduced-motion: reduce)").matches}]`);
  }

  #subscribe() {
    if (this.#session?.isRunning) this.#session.call("subscribe", JSON.stringify([this.listeners.patterns]));
  }

  /** @param {import("../pitlane.js").ReplayStatus} status */
  #followReplay(status) {
    const playsOn = status.state === "left" && this.#replay?.state === "ended" && status.tick === status.to;
    this.#showReplay(status.state === "left" ? null : status);
    if (playsOn) this.#session?.input.restored();
    this.#reporter.fire("replay", status);
  }

  /** @param {import("../pitlane.js").ReplayStatus | null} status */
  #showReplay(status) {
    const game = /** @type {import("../pitlane.js").PitlaneGame} */ (this.#host);
    const again = () =>
      game.replay(this.loader.replayed?.url ?? this.loader.replayed?.text ?? "").then(playOn, () => {});
    const playOn = () => game.resume();
    this.#replay = status;
    if (status)
      this.#badge ??= import("./replay.js").then((module) => new module.ReplayBadge(this.#view, { again, playOn }));
    void this.#badge?.then((badge) => badge.show(status));
  }

  /** @param {Message} message */
  #receive(message) {
    if ("event" in message) return this.listeners.deliver(message);
    const { notice, data } = message;
    if (notice === "replay") return this.#followReplay(data);
    if (notice === "warning") return this.#reporter.warn(data.message);
    if (notice === "error") return this.#reporter.fault(new PitlaneError(data.code ?? "system", data.message, data));
    if (this.#session?.hasScene) this.#view.showSettings(this.#session.call("settings"));
    this.#reporter.fire(notice, data);
  }
}

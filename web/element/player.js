import { asPitlaneError, PitlaneError } from "../runtime/errors.js";
import { inlineFolders } from "./files.js";
import { Listeners } from "./listeners.js";
import { Later } from "./queue.js";
import { Readiness } from "./readiness.js";
import { Reporter } from "./reporter.js";
import { Session } from "./session.js";
import { readSource, resolveURL } from "./source.js";

/** @import { Progress } from "../runtime/download.js" */
/** @import { Message } from "../runtime/engine.js" */
/** @import { Source } from "./source.js" */
/** @import { View } from "./view.js" */

/** Carries out an element's calls on its session, and keeps `ready` and the view in step. A Controller says when. */
export class Player {
  readiness = new Readiness();
  listeners = new Listeners(() => this.#subscribe());
  /** @type {string | null} */
  sceneURL = null;
  /** @type {string | null} */
  #playingURL = null;
  /** @type {Session | null} */
  #session = null;
  /** Why there is no scene. */
  #failure = new PitlaneError("call", "No scene is loaded.");
  /** A fault stopped a game that was playing, so it plays on once it has been restarted or given new text. */
  #isInterrupted = false;
  /** The bytes that this load took before its files, so that progress never goes back. */
  #downloaded = 0;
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
  }

  get isFetchingFiles() {
    return this.#session?.files.isPreloading ?? false;
  }

  /**
   * Gets the engine and the scene's bytes together, and then the scene's files.
   * The function that it gives puts the scene in play, or fails.
   * @param {Source} source
   * @param {"markup" | "load" | "reload"} cause
   * @param {AbortSignal} signal
   * @returns {Promise<() => unknown>}
   */
  async prepare(source, cause, signal) {
    const session = this.#session ?? this.#openSession();
    if (!session.hasScene) {
      this.readiness.reset();
      this.#reporter.clear();
    }
    if (source.url) this.sceneURL = source.url;
    if (source.url || !session.hasScene) this.#view.showLoading(true);
    try {
      const [scene] = await Promise.all([readSource(source, signal), session.started]);
      if (cause !== "reload" || !session.hasScene) {
        const home = { reload: this.sceneURL, markup: inlineFolders.get(this.#host), load: null }[cause];
        await this.#preload(session, scene, source.url ?? home ?? null, signal);
      }
      return () => this.#play(session, scene, source, cause);
    } catch (error) {
      return () => {
        // Nothing came from there, so the scene that plays on is still its own file's.
        if (cause === "load" && session.hasScene) this.sceneURL = this.#playingURL;
        throw this.#fail(error, source, cause);
      };
    }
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
    this.#downloaded = 0;
    this.#view.showLoading(false);
  }

  /**
   * @param {string} method
   * @param {string} args
   */
  call(method, args) {
    const session = this.#playing();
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

  /** @returns {unknown} */
  screenshot() {
    const session = this.#playing();
    const wait = session.unfinished() ?? session.rehearse();
    return wait ? new Later(wait, () => this.screenshot()) : this.#playing().screenshot();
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
    this.sceneURL = null;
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

  /** @type {(session: Session, scene: string | Uint8Array, url: string | null, signal: AbortSignal) => Promise<void>} */
  #preload(session, scene, url, signal) {
    signal.throwIfAborted();
    const before = this.#downloaded;
    this.#downloaded = 0;
    /** @param {Progress} progress */
    const onProgress = ({ loaded, total }) => {
      this.#view.showLoading(true);
      this.#reporter.progress({ loaded: before + loaded, total: total && before + total });
    };
    const hasFolder = url && !/^(blob|data):/.test(url);
    return session.files.preload(scene, hasFolder ? url : this.#host.baseURI, onProgress, signal);
  }

  #playing() {
    if (!this.#session?.hasScene) throw this.#failure;
    return this.#session;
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
        this.#downloaded = progress.loaded;
        queueMicrotask(() => this.#reporter.progress(progress));
      },
      onMessage: (message) => this.#receive(message),
      onInterrupted: () => {
        this.#isInterrupted = true;
      },
      onSpent: this.#onSpent,
      onCrash: (error) => {
        this.#session = null;
        this.#failure = error;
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
   * @param {string | Uint8Array} scene
   * @param {Source} source
   * @param {"markup" | "load" | "reload"} cause
   */
  #play(session, scene, source, cause) {
    const isFresh = cause !== "reload" || !session.hasScene;
    let reply;
    try {
      reply = session.call(isFresh ? "load" : "reload", scene);
    } catch (error) {
      throw this.#fail(error, source, cause);
    }
    session.hasScene = true;
    if (cause !== "reload") this.sceneURL = source.url;
    this.#playingURL = this.sceneURL;
    session.files.review();
    const wait = isFresh ? session.rehearse() : null;
    const present = () => this.#present(this.#playing(), reply, source, isFresh);
    session.isHeld = wait !== null;
    return wait ? new Later(wait, present) : present();
  }

  /** @type {(session: Session, reply: any, source: Source, isFresh: boolean) => unknown} */
  #present(session, reply, source, isFresh) {
    const diagnostics = reply.diagnostics ?? [];
    session.isHeld = false;
    session.clock.wake();
    this.#view.showScene(reply);
    this.readiness.resolve();
    this.#reporter.accepted(diagnostics, this.sceneURL);
    this.#carryOn(session, isFresh);
    if (isFresh && this.#host.hasAttribute("paused")) session.call("pause");
    session.deliver();
    if (isFresh && !source.isBlank) this.#reporter.fire("load", { url: this.sceneURL, diagnostics });
    return { diagnostics };
  }

  /**
   * @param {unknown} thrown
   * @param {Source} source
   * @param {"markup" | "load" | "reload"} cause
   */
  #fail(thrown, source, cause) {
    const error = asPitlaneError(thrown);
    const hasScene = this.#session?.hasScene ?? false;
    this.#view.showLoading(false);
    if (error === this.#failure) return error; // a crash, which has been reported
    if (!hasScene) this.#failure = error;
    if (!hasScene || cause === "markup" || (cause === "load" && this.readiness.isPending)) this.readiness.reject(error);
    // The engine has a notice waiting for a component that panicked.
    if (error.code === "system") this.#session?.deliver();
    else this.#reporter.refused(error, cause === "reload" ? this.sceneURL : source.url, hasScene);
    return error;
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

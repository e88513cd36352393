import { asPitlaneError, PitlaneError } from "../runtime/errors.js";
import { inlineFolders } from "./files.js";
import { Later } from "./queue.js";
import { readSource } from "./source.js";

/** @import { Progress } from "../runtime/download.js" */
/** @import { Readiness } from "./readiness.js" */
/** @import { Reporter } from "./reporter.js" */
/** @import { Session } from "./session.js" */
/** @import { Source } from "./source.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Player
 * @property {() => Session | null} session
 * @property {() => Session} openSession
 * @property {(session: Session, isFresh: boolean) => void} carryOn a scene has been put in play
 */

/** Takes a scene from its source into play, and keeps `ready` and the view in step. */
export class Loader {
  /** @type {string | null} */
  sceneURL = null;
  /** @type {string | null} */
  #playingURL = null;
  /** @type {Source | undefined} The last recording that was played. */
  replayed;
  /** Why there is no scene. */
  failure = new PitlaneError("call", "No scene is loaded.");
  /** The bytes that this load took before its files, so that progress never goes back. */
  downloaded = 0;
  #host;
  #view;
  #reporter;
  #readiness;
  #player;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   * @param {Reporter} reporter
   * @param {Readiness} readiness
   * @param {Player} player
   */
  constructor(host, view, reporter, readiness, player) {
    this.#host = host;
    this.#view = view;
    this.#reporter = reporter;
    this.#readiness = readiness;
    this.#player = player;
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
    const session = this.#player.session() ?? this.#player.openSession();
    if (!session.hasScene) {
      this.#readiness.reset();
      this.#reporter.clear();
    }
    if (source.url) this.sceneURL = source.url;
    if (source.url || !session.hasScene) this.#view.showLoading(true);
    try {
      const [scene] = await Promise.all([readSource(source, signal), session.started]);
      if (cause !== "reload" || !session.hasScene) {
        const home = { reload: this.sceneURL, markup: inlineFolders.get(this.#host), load: null }[cause];
        const isReplay = await this.#preload(session, scene, source.url ?? home ?? null, signal);
        if (isReplay) return () => this.#play(session, scene, { ...source, isReplay }, cause);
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

  /** The session, which has a scene. Throws the reason if there is none. */
  playing() {
    const session = this.#player.session();
    if (!session?.hasScene) throw this.failure;
    return session;
  }

  /** @type {(session: Session, scene: string | Uint8Array, url: string | null, signal: AbortSignal) => Promise<boolean>} */
  #preload(session, scene, url, signal) {
    signal.throwIfAborted();
    const before = this.downloaded;
    this.downloaded = 0;
    /** @param {Progress} progress */
    const onProgress = ({ loaded, total }) => {
      this.#view.showLoading(true);
      this.#reporter.progress({ loaded: before + loaded, total: total && before + total });
    };
    const home = /^(blob|data):/.test(url ?? "") ? null : url;
    return session.files.preload(scene, home ?? this.#host.baseURI, onProgress, signal, home !== null);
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
      reply = session.call(source.isReplay ? "replay" : isFresh ? "load" : "reload", scene);
    } catch (error) {
      // Or Save would write the scene that plays on over the recording.
      if (source.isReplay) this.sceneURL = this.#playingURL;
      throw this.#fail(error, source, cause);
    }
    session.hasScene = true;
    if (cause !== "reload") this.sceneURL = source.url;
    // A recording is no scene's file, so nothing may be saved over it.
    if (source.isReplay) [this.sceneURL, this.replayed] = [null, source];
    this.#playingURL = this.sceneURL;
    session.files.review();
    const wait = isFresh ? session.rehearse() : null;
    const present = () => this.#present(this.playing(), reply, source, isFresh);
    session.isHeld = wait !== null;
    return wait ? new Later(wait, present) : present();
  }

  /** @type {(session: Session, reply: any, source: Source, isFresh: boolean) => unknown} */
  #present(session, reply, source, isFresh) {
    const diagnostics = reply.diagnostics ?? [];
    session.isHeld = false;
    session.clock.wake();
    this.#view.showScene(reply);
    this.#readiness.resolve();
    this.#reporter.accepted(diagnostics, this.sceneURL);
    this.#player.carryOn(session, isFresh);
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
    const hasScene = this.#player.session()?.hasScene ?? false;
    this.#view.showLoading(false);
    if (error === this.failure) return error; // a crash, which has been reported
    if (!hasScene) this.failure = error;
    if (!hasScene || cause === "markup" || (cause === "load" && this.#readiness.isPending))
      this.#readiness.reject(error);
    // The engine has a notice waiting for a component that panicked.
    if (error.code === "system") this.#player.session()?.deliver();
    else this.#reporter.refused(error, cause === "reload" ? this.sceneURL : source.url, hasScene, source.isReplay);
    return error;
  }
}

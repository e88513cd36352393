import { changes } from "./instances.js";
import { showProblem } from "./problems.js";

/** @import { Progress } from "../runtime/download.js" */
/** @import { Session } from "./session.js" */

/** A download that brings nothing for this long has failed. It would otherwise hold up `ready` for ever. */
const stallMs = 60_000;

const encoder = new TextEncoder();

/** @type {WeakMap<Element, Files>} */
const byElement = new WeakMap();

/**
 * Says that a game's scene is now at another URL, which its files are then resolved against.
 * @param {Element} element
 * @param {string} url
 */
export function relocate(element, url) {
  byElement.get(element)?.relocate(url);
}

/**
 * The URL that a game's files are resolved against.
 * @param {Element} element
 */
export const baseOf = (element) => byElement.get(element)?.base ?? element.baseURI;

/** @type {WeakMap<Element, string>} Where the files of a game's inline scene are, if not beside its page. */
export const inlineFolders = new WeakMap();

/** Fetches the models and images that a game asks for, and again when they change. */
export class Files {
  /** Whether the game has ever asked for one. */
  isUsed = false;
  /** @type {string | undefined} See baseOf. */
  base;
  /** @type {Map<string, {stop: AbortController, done: Promise<void>}>} By URL. Only the latest of each counts. */
  #downloads = new Map();
  /** @type {{onProgress: (progress: Progress) => void, files: Map<string, Progress>} | null} */
  #tally = null;
  #refusals = "";
  /** Whether the scene has been saved under another name since it was loaded. */
  #hasMoved = false;
  #host;
  #session;
  #life;

  /**
   * @param {HTMLElement} host
   * @param {Session} session
   * @param {AbortSignal} life
   */
  constructor(host, session, life) {
    this.#host = host;
    this.#session = session;
    this.#life = life;
    byElement.set(host, this);
    host.addEventListener("change", () => this.#refusals && session.isRunning && this.review(), { signal: life });
    life.addEventListener("abort", () => this.#keep([], []));
  }

  /** Whether a scene is waiting for its files. */
  get isPreloading() {
    return this.#tally !== null;
  }

  /** Settles when a download ends. It is null if there is none. */
  pending() {
    return this.#downloads.size ? Promise.race([...this.#downloads.values()].map(({ done }) => done)) : null;
  }

  /**
   * Gets the files of a scene that is about to be loaded. The one that is running plays on meanwhile.
   * @param {string | Uint8Array} scene
   * @param {string} url
   * @param {(progress: Progress) => void} onProgress
   * @param {AbortSignal} signal
   * @param {boolean} [isOwn] whether the URL is where the scene came from
   * @returns {Promise<boolean>} whether it is a recording, sound or not
   */
  async preload(scene, url, onProgress, signal, isOwn = false) {
    const tally = { onProgress, files: new Map() };
    this.#tally = tally;
    this.#hasMoved = false;
    const end = () => {
      if (this.#tally === tally) this.#tally = null;
    };
    signal.addEventListener("abort", end);
    try {
      this.#session.call("locate", JSON.stringify([url, isOwn]));
      const recordedBase = this.#session.call("preload", scene);
      this.base = recordedBase ?? url;
      while (!signal.aborted && this.#session.call("preloading")) {
        this.#session.startFetches();
        await (this.pending() ?? Promise.reject(new Error("The game waits for a file that it did not ask for.")));
      }
      return recordedBase !== null;
    } finally {
      end();
    }
  }

  /** Stops the downloads that are no longer wanted, and shows why a new version of a file was refused. */
  review() {
    if (!this.isUsed) return;
    const { urls, refused } = this.#session.call("files");
    this.#keep(urls, refused);
  }

  /** @param {string} url */
  relocate(url) {
    if (!this.#session.hasScene) return;
    this.#hasMoved = true;
    this.base = url;
    this.#session.call("relocate", JSON.stringify([url]));
    this.#session.deliver();
  }

  /** @param {string} url */
  fetch(url) {
    if (!this.isUsed) this.#watch();
    this.isUsed = true;
    this.#downloads.get(url)?.stop.abort();
    const stop = new AbortController();
    const arrive = (/** @type {Uint8Array | string} */ outcome) => {
      if (this.#downloads.get(url)?.stop !== stop) return;
      this.#downloads.delete(url);
      this.#supply(url, outcome);
    };
    const done = this.#download(url, stop).then(arrive, (error) => arrive(error?.message || "the download failed"));
    this.#downloads.set(url, { stop, done });
  }

  /**
   * @param {string} url
   * @param {AbortController} stop
   */
  async #download(url, stop) {
    let timer = 0;
    let hasStalled = false;
    /** @param {Progress} progress */
    const onProgress = (progress) => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        hasStalled = true;
        stop.abort();
      }, stallMs);
      this.#count(url, progress);
    };
    try {
      onProgress({ loaded: 0, total: 0 });
      const { loadModel } = await import("../model/store.js");
      return await loadModel(url, this.#host.baseURI, { signal: stop.signal, onProgress });
    } catch (error) {
      throw hasStalled ? new Error(`Nothing came from ${url} for ${stallMs / 1000} s.`) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @type {(url: string, progress: Progress) => void} */
  #count(url, progress) {
    if (!this.#tally) return;
    const files = [...this.#tally.files.set(url, progress).values()];
    const sum = (/** @type {keyof Progress} */ key) => files.reduce((bytes, file) => bytes + file[key], 0);
    const isKnown = files.every(({ total }) => total > 0);
    if (progress.loaded) this.#tally.onProgress({ loaded: sum("loaded"), total: isKnown ? sum("total") : 0 });
  }

  /**
   * @param {string} url
   * @param {Uint8Array | string} outcome the bytes, or why there are none
   */
  #supply(url, outcome) {
    const hasFailed = typeof outcome === "string";
    const head = encoder.encode(`${JSON.stringify(hasFailed ? [url, outcome] : [url])}\n`);
    const message = new Uint8Array(head.length + (hasFailed ? 0 : outcome.length));
    message.set(head);
    if (!hasFailed) message.set(outcome, head.length);
    try {
      this.#session.call("supply", message);
      this.review();
    } catch {
      // A fault or a crash, which the session reports.
    }
    this.#session.deliver();
  }

  /**
   * @param {string[]} urls
   * @param {{src: string, cause: string}[]} refused
   */
  #keep(urls, refused) {
    for (const [url, { stop }] of this.#downloads) {
      if (urls.includes(url)) continue;
      this.#downloads.delete(url);
      stop.abort();
    }
    const text = refused.map(({ src, cause }) => (cause.includes(src) ? cause : `${src}: ${cause}`)).join("\n\n");
    if (text === this.#refusals) return; // or a card that was dismissed would come back
    this.#refusals = text;
    const hint = this.#hasMoved ? " A relative name starts at the folder that the scene is now in." : "";
    const problem = { title: "A file cannot be used", summary: `Showing its last good version.${hint}`, text };
    showProblem(this.#host, "files", text ? problem : null);
  }

  #watch() {
    /** @param {any} event */
    const refresh = ({ detail }) => {
      if (!this.#session.isRunning) return;
      for (const url of this.#session.call("files").urls) if (detail.hasChanged(url)) this.fetch(url);
    };
    changes.addEventListener("assets", refresh, { signal: this.#life });
  }
}

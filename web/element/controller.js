import { PitlaneError } from "../runtime/errors.js";
import { Player } from "./player.js";
import { Job, Queue } from "./queue.js";
import { sourceFromMarkup } from "./source.js";

/** @import { Source } from "./source.js" */
/** @import { View } from "./view.js" */

/** How near the viewport a lazy game starts to load. */
const lazyMargin = "300px";

/** Decides when things happen: when a game starts, the order of its calls, and when it is freed. */
export class Controller {
  #host;
  #queue = new Queue();
  #onRemoved;
  /** @type {"out" | "waiting" | "started"} */
  #phase = "out";
  /** @type {IntersectionObserver | null} */
  #approach = null;
  #removal = 0;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   * @param {() => void} onRemoved the element has left the document, and did not come straight back
   */
  constructor(host, view, onRemoved) {
    this.#host = host;
    this.#onRemoved = onRemoved;
    this.player = new Player(host, view, () => this.renew());
  }

  connect() {
    clearTimeout(this.#removal);
    this.#removal = 0;
    if (this.#phase === "started") return this.#queue.setOpen(true);
    this.#phase = "waiting";
    this.player.readiness.reset();
    this.considerStarting();
  }

  disconnect() {
    this.#queue.setOpen(false);
    this.player.releaseInput();
    this.#scheduleRemoval();
  }

  /** Waits a microtask, so that a script can finish setting up the element that it has just added. */
  considerStarting() {
    queueMicrotask(() => {
      if (this.#phase !== "waiting") return;
      // A call is a reason to load: it would otherwise hang until someone scrolled.
      if (this.#host.getAttribute("loading") !== "lazy" || this.#queue.jobs.length) return this.#start();
      this.#approach ??= new IntersectionObserver(
        (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
        { rootMargin: lazyMargin },
      );
      this.#approach.observe(this.#host);
    });
  }

  /**
   * Runs a function once the calls before it are done.
   * @param {() => unknown} run
   */
  enqueue(run) {
    return this.#add(Job.of(run));
  }

  /**
   * Pauses or resumes in turn with other calls, without starting a game that is waiting.
   * @param {boolean} isPaused
   */
  setPaused(isPaused) {
    if (this.#phase === "started") void this.enqueue(() => this.player.setPaused(isPaused));
  }

  /** Moves the game to the renderer that is asked for, in turn with other calls. One that did not start tries again. */
  renew() {
    if (this.#phase !== "started") return;
    if (!this.player.hasSession && !this.#queue.jobs.length) return this.loadMarkup();
    this.#queue.add(Job.after((signal) => this.player.renew(signal).then(() => () => {})));
  }

  /** @param {Source} source */
  load(source) {
    // A download that no call is waiting for would only be thrown away.
    const last = this.#queue.jobs.length - 1;
    if (this.#isDownloading(last)) this.#queue.cancel(last, overtaken());
    return this.#add(this.#loadJob(source, "load"));
  }

  /** @param {string} text */
  reload(text) {
    return this.#add(Job.after((signal) => this.player.loader.prepare({ url: null, text }, "reload", signal)));
  }

  /** Loads what the markup now names. It takes the place of a download, and of the calls that waited for that. */
  loadMarkup() {
    if (this.#phase !== "started") return;
    this.player.readiness.reset();
    const place = this.#queue.jobs.findLastIndex((job) => job.needs);
    const overtakes = this.#isDownloading(place);
    if (overtakes) this.#queue.cancel(place, overtaken());
    this.#addMarkupJob(overtakes ? place : undefined);
  }

  /**
   * Whether a job is a load that waits for its scene or, being the one in hand, for its scene's files.
   * @param {number} place
   */
  #isDownloading(place) {
    const needs = this.#queue.jobs[place]?.needs;
    return needs === "download" || (needs === "scene" && place === 0 && this.player.isFetchingFiles);
  }

  #start = () => {
    if (this.#phase !== "waiting" || !this.#host.isConnected) return;
    const page = this.#host.ownerDocument;
    if (page.readyState === "loading" && !this.#host.getAttribute("src")) {
      // The parser may not have reached the end of an inline scene.
      page.addEventListener("readystatechange", this.#start, { once: true });
      return;
    }
    this.#phase = "started";
    this.#approach?.disconnect();
    if (!this.#queue.jobs[0]?.needs) this.#addMarkupJob(0);
    this.#queue.setOpen(true);
  };

  /** @param {number} [place] */
  #addMarkupJob(place) {
    const job = this.#loadJob(sourceFromMarkup(this.#host), "markup");
    job.result.catch(() => {}); // told by `ready` and the error event
    this.#queue.add(job, place);
  }

  /**
   * @param {Source} source
   * @param {"markup" | "load"} cause
   */
  #loadJob(source, cause) {
    const job = Job.after((signal) => this.player.loader.prepare(source, cause, signal));
    job.needs = source.url ? "download" : "scene";
    return job;
  }

  /** @param {Job} job */
  #add(job) {
    this.#queue.add(job);
    if (!this.#host.isConnected) this.#scheduleRemoval();
    else if (this.#phase === "waiting") this.considerStarting();
    return job.result;
  }

  /** A move in the DOM is a removal and an insertion in one task, so wait for the next before freeing anything. */
  #scheduleRemoval() {
    this.#removal ||= setTimeout(() => {
      this.#removal = 0;
      const reason = new PitlaneError("removed", "This <pitlane-game> is not in a document.");
      this.#queue.cancelAll(reason);
      if (this.#phase === "out") return;
      this.#phase = "out";
      this.#approach?.disconnect();
      this.player.close(reason);
      this.#onRemoved();
    });
  }
}

function overtaken() {
  return new PitlaneError("overtaken", "A later load took the place of this one.");
}

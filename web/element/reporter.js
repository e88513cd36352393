import { sceneName } from "./source.js";

/** @import { Diagnostic, ErrorCode } from "../pitlane.js" */
/** @import { Progress } from "../runtime/download.js" */
/** @import { PitlaneError } from "../runtime/errors.js" */
/** @import { View } from "./view.js" */

/** @type {Partial<Record<ErrorCode, string>>} */
const titles = {
  network: "Could not download the game",
  http: "A file could not be loaded",
  html: "The server sent a web page instead of the game",
  truncated: "The download is incomplete",
  program: "The game could not start",
  policy: "This page blocks WebAssembly",
  unsupported: "WebAssembly is not available",
  webgl: "WebGL2 is not available",
  scene: "The scene has errors",
  system: "The game paused on an error",
  draw: "The game could not be drawn",
};

const maxLoggedDiagnostics = 20;

/** Tells the page, the console and the viewer what happened. */
export class Reporter {
  #host;
  #view;

  /**
   * @param {HTMLElement} host
   * @param {View} view
   */
  constructor(host, view) {
    this.#host = host;
    this.#view = view;
  }

  /**
   * Events do not bubble: an "error" that did would reach the page's window.onerror.
   * @param {string} type
   * @param {object} detail
   */
  fire(type, detail) {
    this.#host.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {Progress} progress */
  progress({ loaded, total }) {
    this.#view.showProgress(loaded, total);
    this.#host.dispatchEvent(new ProgressEvent("progress", { loaded, total, lengthComputable: total > 0 }));
  }

  /** @param {string} message */
  warn(message) {
    console.warn(`pitlane: ${message}`);
  }

  /**
   * A scene is in play, with these warnings and notes.
   * @param {Diagnostic[]} diagnostics
   * @param {string | null} url
   */
  accepted(diagnostics, url) {
    this.clear();
    for (const { line, column, severity, message, suggestion } of diagnostics.slice(0, maxLoggedDiagnostics)) {
      const place = line ? `${sceneName(url)}:${line}:${column}` : sceneName(url);
      this.warn(`${place}: ${severity}: ${message}${suggestion ? `; ${suggestion}` : ""}`);
    }
  }

  /**
   * A scene could not be put in play.
   * @param {PitlaneError} error
   * @param {string | null} url
   * @param {boolean} hasScene whether an earlier scene is still there
   * @param {boolean} [isReplay] whether it was a recording
   */
  refused(error, url, hasScene, isReplay) {
    const { diagnostics } = error;
    const lastGood = hasScene ? "Showing the last good scene." : "";
    const title = titles[error.code] ?? "The scene could not be loaded";
    this.#view.problems.show("load", {
      title: isReplay && error.code === "scene" ? "The recording cannot be played" : title,
      summary: diagnostics?.length ? lastGood : error.message,
      file: url || !isReplay ? sceneName(url) : "recording",
      diagnostics,
      isBlocking: !hasScene,
    });
    this.#fireError(error);
  }

  /**
   * Something failed in play.
   * @param {PitlaneError} error
   * @param {string} [key] of its notice
   */
  fault(error, key = "fault") {
    const title = titles[error.code] ?? "The game stopped";
    this.#view.problems.show(key, { title, summary: error.message, isBlocking: error.code === "crash" });
    this.#fireError(error);
  }

  clearFault() {
    this.#view.problems.show("fault", null);
  }

  clear() {
    for (const key of ["load", "renew"]) this.#view.problems.show(key, null);
    this.clearFault();
  }

  /** @param {PitlaneError} error */
  #fireError({ code, message, diagnostics, system }) {
    this.fire("error", { code, message, diagnostics, system });
  }
}

import { showProblem } from "../element/problems.js";
import { MISSING_GRACE_MS } from "./disk.js";

/** The card over a game whose file is gone or cannot be read. Each trouble is told once, so a dismissed card stays away. */
export class FileNotice {
  /** @type {"" | "missing" | "unreadable"} */
  #trouble = "";
  #timer = 0;
  #game;

  /** @param {Element} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {string} explanation the server's */
  missing(explanation) {
    const summary = `${explanation.trim()} This page still has the scene, and Save writes it again.`;
    this.#tell("missing", { title: "The scene's file is gone", summary }, MISSING_GRACE_MS);
  }

  /**
   * @param {string | null} name
   * @param {string} summary
   */
  unreadable(name, summary) {
    this.#tell("unreadable", { title: `${name} cannot be read`, summary }, 0);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#trouble = "";
    showProblem(this.#game, "file", null);
  }

  /**
   * @param {"missing" | "unreadable"} trouble
   * @param {import("../element/problems.js").Problem} problem
   * @param {number} delay in milliseconds
   */
  #tell(trouble, problem, delay) {
    if (trouble === this.#trouble) return;
    this.clear();
    this.#trouble = trouble;
    this.#timer = setTimeout(() => showProblem(this.#game, "file", problem), delay);
  }
}

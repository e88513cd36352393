import { ignoreRefusal } from "../../ui/poll.js";
import { workspaceOf } from "../../ui/workspace.js";

/** @import { Edit, Paths, PitlaneGame, Vector } from "../../pitlane.js" */

/** A path that stays within this many metres of its start shows nothing. */
const leastTravel = 0.05;

/** @param {Vector[]} path */
const isStill = (path) => path.every((point) => point.every((x, axis) => Math.abs(x - path[0][axis]) < leastTravel));

/** Chooses whose paths are drawn: the first that moves of the selection, the entities last edited, and the player. */
export class Tracer {
  /** @type {Paths | null} The chosen entity's, as they were last complete. */
  paths = null;
  /** @type {string | null} */
  #id = null;
  /** @type {string[]} */
  #edited = [];
  /** @type {string | undefined} */
  #gesture;
  /** @type {Set<string>} Finding that out takes a simulation, so it holds until the next gesture. */
  #still = new Set();
  #isStale = true;
  #isBusy = false;
  #game;

  /**
   * @param {PitlaneGame} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    workspaceOf(game).addEventListener("selection", this.invalidate, { signal });
    game.addEventListener("change", ({ detail }) => this.#noteEdits(detail), { signal });
    game.addEventListener("load", () => this.#edited.splice(0), { signal });
  }

  /** The paths may have changed. */
  invalidate = () => {
    this.#isStale = true;
  };

  /** The game is back in the present, where a page may want to trace an entity of its own choice. */
  reset() {
    if (this.#id !== null) this.#game.trace(null).catch(ignoreRefusal);
    this.paths = this.#id = null;
    this.#still.clear();
    this.invalidate();
  }

  get isDue() {
    return this.#isStale && !this.#isBusy;
  }

  /** Goes one step towards a choice. Call it whenever it is due, while the game is rewound and has no work to do. */
  async update() {
    [this.#isStale, this.#isBusy] = [false, true];
    try {
      await this.#choose();
    } finally {
      this.#isBusy = false;
    }
  }

  async #choose() {
    const game = this.#game;
    const players = (await game.query({ tag: "player" })).map(({ id }) => id);
    const candidates = [workspaceOf(game).selection, this.#edited, players]
      .filter((ids) => ids.length)
      .map((ids) => ids.find((id) => players.includes(id)) ?? ids[0]);
    const id = candidates.find((id) => !this.#still.has(id)) ?? candidates.at(-1) ?? null;
    if (id !== this.#id) {
      this.#id = id;
      this.invalidate();
      return game.trace(id);
    }
    const paths = await game.paths();
    const moves = paths !== null && !(isStill(paths.before) && isStill(paths.after));
    if (moves || id === null || id === candidates.at(-1)) {
      this.paths = moves ? paths : null;
    } else {
      this.#still.add(id);
      this.invalidate();
    }
  }

  /** @param {{edits: Edit[], gesture?: string}} change */
  #noteEdits({ edits, gesture }) {
    const ids = edits.flatMap((edit) => ("id" in edit ? edit.id : []));
    // Undo carries a whole text, and leaves the subject as it was.
    if (ids.length) this.#edited = ids;
    if (!gesture || gesture !== this.#gesture) this.#still.clear();
    this.#gesture = gesture;
    this.invalidate();
  }
}

import { ignoreRefusal } from "../../ui/poll.js";
import { workspaceOf } from "../../ui/workspace.js";

/** @import { Edit, PitlaneGame, Vector } from "../../pitlane.js" */

/** A path that stays within this many metres of its start shows nothing. */
const leastTravel = 0.05;

/** @param {Vector[]} path */
const isStill = (path) => path.every((point) => point.every((x, axis) => Math.abs(x - path[0][axis]) < leastTravel));

/** Chooses whose paths are drawn: the first that moves of the selection, the entities last edited, and the player. */
export class Tracer {
  /** @type {string | null} */
  id = null;
  /** Whether a what-if has given that entity a second path. */
  hasWhatIf = false;
  /** @type {string[]} */
  #edited = [];
  #isStale = true;
  #game;

  /**
   * @param {PitlaneGame} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    workspaceOf(game).addEventListener("selection", this.invalidate, { signal });
    game.addEventListener("change", ({ detail }) => this.#noteEdits(detail.edits), { signal });
    game.addEventListener("load", () => this.#noteEdits(null), { signal });
    signal.addEventListener("abort", () => this.id !== null && game.trace(null).catch(ignoreRefusal));
  }

  /** The choice may have changed. */
  invalidate = () => {
    this.#isStale = true;
  };

  /** Makes the choice again if it has to. Call it while the game is rewound. */
  async update() {
    if (!this.#isStale) return;
    this.#isStale = false;
    const game = this.#game;
    const players = (await game.query({ tag: "player" })).map(({ id }) => id);
    /** @param {string[]} ids */
    const chiefOf = (ids) => ids.find((id) => players.includes(id)) ?? ids[0];
    const candidates = [workspaceOf(game).selection, this.#edited, players].map(chiefOf);
    for (const id of new Set(candidates)) {
      if (id === undefined) continue;
      if (id !== this.id) await game.trace(id);
      this.id = id;
      const { before = [], after = [] } = (await game.paths()) ?? {};
      this.hasWhatIf = after.length > 0;
      if (!isStill(before) || !isStill(after)) return;
    }
  }

  /** @param {Edit[] | null} edits null for a new scene */
  #noteEdits(edits) {
    const ids = edits?.flatMap((edit) => ("id" in edit ? edit.id : [])) ?? [];
    // Undo carries a whole text, and leaves the subject as it was.
    if (ids.length || !edits) this.#edited = ids;
    this.invalidate();
  }
}

import { newGesture } from "../edits.js";
import { nest } from "./values.js";

/** @import { Edit, Json, PitlaneGame } from "../../pitlane.js" */
/** @import { Inspection, Scope } from "../../types/panel.js" */

/** A drag over more entities than this moves only the world, and writes the document once, when it ends. */
const mostEditsPerFrame = 100;

/**
 * One prop's new value. With `unset` it leaves the text, and the value is for entities that are not in the text.
 * @typedef {{path: string, value: Json, unset?: boolean}} Write
 * @typedef {{gesture: string, targets: Promise<Inspection>, latest: Write, frame: number}} Drag
 */

/** Writes a component's props to every entity in a scope: authored ones through the document, spawned ones directly. */
export class Writer {
  /** @type {Drag | null} */
  #drag = null;
  #unfinished = 0;
  #game;
  #scope;
  #onSettled;

  /**
   * @param {PitlaneGame} game
   * @param {Scope} scope
   * @param {() => void} onSettled
   */
  constructor(game, scope, onSettled) {
    this.#game = game;
    this.#scope = scope;
    this.#onSettled = onSettled;
  }

  /** While this holds, what the engine reports is behind what the controls show. */
  get isBusy() {
    return this.#drag !== null || this.#unfinished > 0;
  }

  /**
   * Writes at once, as one undo step.
   * @param {Write[]} writes
   * @param {string} [gesture]
   */
  write(writes, gesture) {
    return this.#track(this.#findTargets().then((targets) => this.#apply(targets, writes, gesture)));
  }

  /**
   * Writes before the next frame. Everything until `release` is one undo step.
   * @param {Write} write
   */
  drag(write) {
    this.#drag ??= { gesture: newGesture(), targets: this.#findTargets(), latest: write, frame: 0 };
    const drag = this.#drag;
    drag.latest = write;
    drag.frame ||= requestAnimationFrame(() => {
      drag.frame = 0;
      // A refused value is reported if the drag ends on it.
      drag.targets.then((targets) => this.#follow(targets, drag)).catch(() => {});
    });
  }

  async release() {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = null;
    cancelAnimationFrame(drag.frame);
    await this.#track(drag.targets.then((targets) => this.#apply(targets, [drag.latest], drag.gesture)));
  }

  /**
   * Gives each entity the value that it has in the saved text.
   * @param {string} path
   */
  async revert(path) {
    const { revert = [] } = await this.#game.inspect(this.#scope, { revert: true });
    await this.#track(this.#game.edit(revert.filter(({ prop }) => prop === path)));
  }

  /**
   * Emits an action's event for each entity in play, and resolves to how many there were.
   * @param {string} event
   */
  async act(event) {
    const { activeIds = [] } = await this.#findTargets();
    await this.#track(Promise.all(activeIds.map((entityId) => this.#game.emit(event, { entityId }))));
    return activeIds.length;
  }

  #findTargets() {
    return this.#game.inspect(this.#scope, { ids: true });
  }

  /** @param {Promise<unknown>} work */
  async #track(work) {
    this.#unfinished++;
    try {
      await work;
    } finally {
      this.#unfinished--;
      this.#onSettled();
    }
  }

  /**
   * @param {Inspection} targets
   * @param {Drag} drag
   */
  async #follow(targets, { latest, gesture }) {
    if (targets.authored <= mostEditsPerFrame) await this.#apply(targets, [latest], gesture);
    else if (targets.active) await this.#game.patchAll(this.#scope, nest([[latest.path, latest.value]]));
  }

  /**
   * @param {Inspection} targets
   * @param {Write[]} writes
   * @param {string} [gesture]
   */
  async #apply({ authoredIds = [], spawnedIds = [] }, writes, gesture) {
    const { component } = this.#scope;
    /** @type {Edit[]} */
    const edits = authoredIds.flatMap((id) =>
      writes.map(({ path: prop, value, unset }) =>
        unset ? { op: "unset", id, component, prop } : { op: "set", id, component, prop, value },
      ),
    );
    if (edits.length) await this.#game.edit(edits, { gesture });
    if (!spawnedIds.length) return;
    await this.#game.patchAll({ component, ids: spawnedIds }, nest(writes.map(({ path, value }) => [path, value])));
  }
}

import { workspaceOf } from "../ui/workspace.js";

/** @import { Camera, ComponentDescription, GameView, OutlineEntry } from "../pitlane.js" */
/** @import { ToolContext } from "../element/tools.js" */
/** @typedef {"move" | "rotate" | "size"} Mode */

/**
 * The view is read in every frame until it has been the same for this many, and then only now and then. A game that
 * plays may go several frames between ticks.
 */
const framesToSettle = { playing: 20, paused: 3 };
const idleMilliseconds = 250;

/**
 * What the parts of the editor share. Its events are "outline", "view", "state" (play, pause, stop or the history
 * changed) and "tool" (the gizmo's mode or snapping changed).
 */
export class Model extends EventTarget {
  /** @type {Map<string, OutlineEntry>} in written order */
  entities = new Map();
  /** @type {ComponentDescription[]} as of the last outline */
  declared = [];
  /** @type {GameView | null} */
  view = null;
  state = { paused: false, stopped: false, canUndo: false, canRedo: false };
  tool = {
    mode: /** @type {Mode} */ ("move"),
    snaps: false,
    /** In metres, degrees and metres. */
    steps: { move: 0.5, rotate: 15, size: 0.25 },
    /** The component whose size to change, where an entity has several that have one. */
    sized: "",
  };
  /** @type {Camera | null} */
  #freeCamera = null;
  #outlineRevision = -1;
  #viewKey = "";
  #stillFrames = 0;
  #frame = 0;
  #timer = 0;

  /** @param {ToolContext} context */
  constructor({ game, signal }) {
    super();
    this.game = game;
    this.signal = signal;
    this.workspace = workspaceOf(game);

    const showSelection = () => game.select(this.selection).then(this.#wake, () => {});
    this.listen(this.workspace, "selection", showSelection);
    this.listen(game, "change", this.#wake);
    this.listen(game, "load", () => {
      this.#outlineRevision = -1; // the engine may be another
      void showSelection();
    });
    void showSelection();
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#frame);
      clearTimeout(this.#timer);
    });
  }

  get selection() {
    return this.workspace.selection;
  }

  /** The camera that the picture is about to be seen through. */
  get camera() {
    return this.#freeCamera ?? this.view?.camera ?? null;
  }

  /**
   * Listens until the editor closes.
   * @template {Event} E
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: E) => unknown} listener
   * @param {AddEventListenerOptions} [options]
   */
  listen(target, type, listener, options) {
    target.addEventListener(type, /** @type {EventListener} */ (listener), { ...options, signal: this.signal });
  }

  /** @param {Partial<Model["tool"]>} change */
  setTool(change) {
    Object.assign(this.tool, change);
    this.dispatchEvent(new Event("tool"));
  }

  /** @param {Camera | null} camera null is the scene's own */
  look(camera) {
    this.#freeCamera = camera;
    return this.game.setView(camera).then(this.#wake, this.workspace.report);
  }

  /** Catches up with the game. The outline is fetched only if more than props has changed. */
  async sync() {
    const [view, { paused, canUndo, canRedo }] = await Promise.all([
      this.game.view({ brief: true }),
      this.game.stats(),
    ]);
    if (view.outlineRevision !== this.#outlineRevision) {
      const [outline, { components }] = await Promise.all([this.game.outline(), this.workspace.declarations()]);
      this.declared = components;
      this.entities = new Map(outline.map((entity) => [entity.id, entity]));
      this.#outlineRevision = view.outlineRevision;
      this.workspace.select(this.selection.filter((id) => this.entities.has(id)));
      this.dispatchEvent(new Event("outline"));
    }
    const state = { paused, stopped: view.stopped, canUndo, canRedo };
    const isFirst = this.view === null;
    this.view = view;
    if (isFirst || JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.state = state;
      this.dispatchEvent(new Event("state"));
    }
    const viewKey = JSON.stringify(view);
    this.#stillFrames = viewKey === this.#viewKey ? this.#stillFrames + 1 : 0;
    this.#viewKey = viewKey;
    if (this.#stillFrames > 0) return;
    this.dispatchEvent(new Event("view"));
  }

  #wake = () => {
    this.#stillFrames = 0;
    this.#requestFrame();
  };

  #requestFrame = () => {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#frame ||= requestAnimationFrame(this.#poll);
  };

  #poll = async () => {
    try {
      await this.sync();
    } catch {
      this.#stillFrames = framesToSettle.playing; // there is no scene, and the element says why
    }
    this.#frame = 0;
    if (this.#stillFrames < framesToSettle[this.state.paused ? "paused" : "playing"]) this.#requestFrame();
    else this.#timer = setTimeout(this.#requestFrame, idleMilliseconds);
  };
}

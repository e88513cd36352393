import { newGesture } from "../ui/edits.js";
import { axisNames, reach } from "./gizmo.js";
import { axes, basisOf, cross, dot, normalize, roundTo, scale, subtract } from "./math.js";
import { moveEdits, pivotOf, sizeEdits, turnEdits } from "./transforms.js";

/** @import { Edit, SelectedEntity, Vector } from "../pitlane.js" */
/** @import { Lens, Point } from "./lens.js" */
/** @import { Model } from "./model.js" */

const degree = Math.PI / 180;

/** One drag of a gizmo's handle, which is one undo step. */
export class Drag {
  #model;
  #lens;
  #start;
  #along;
  #gesture = newGesture();
  /** The selection and the text as they were when the drag began. */
  #before;

  /**
   * @param {Model} model
   * @param {Lens} lens
   * @param {string} handle its axes, such as "xz"
   * @param {Point} start
   */
  constructor(model, lens, handle, start) {
    this.#model = model;
    this.#lens = lens;
    this.#start = start;
    this.#along = [...handle].map((name) => axisNames.indexOf(name));
    this.#before = Promise.all([model.game.view(), model.game.source()]);
  }

  /**
   * @param {Point} pointer
   * @param {boolean} snaps
   * @returns {Promise<string>} what was written, to show beside the pointer
   */
  async moveTo(pointer, snaps) {
    const [{ selection }] = await this.#before;
    const edits = selection.length ? this.#edits(selection, pointer, snaps) : [];
    if (!edits.length) return "";
    await this.#model.game.edit(edits, { gesture: this.#gesture });
    return edits
      .flatMap((edit) => (edit.op === "set" && edit.id === selection[0].id ? edit : []))
      .map(({ prop, value }) => `${prop} ${[value].flat().join(", ")}`)
      .join("  ");
  }

  /** A gesture that ends on the text that it began with leaves nothing to undo or to redo. */
  async cancel() {
    const [, text] = await this.#before;
    await this.#model.game.edit([{ op: "text", text }], { gesture: this.#gesture });
  }

  /**
   * @param {SelectedEntity[]} entities
   * @param {Point} pointer
   * @param {boolean} snaps
   * @returns {Edit[]}
   */
  #edits(entities, pointer, snaps) {
    const { mode, steps, sized } = this.#model.tool;
    const pivot = pivotOf(entities[0]);
    if (!pivot) return [];
    if (mode === "rotate") {
      const angle = this.#angle(pivot, pointer);
      if (angle === null) return [];
      const degrees = roundTo(angle / degree, snaps ? steps.rotate : 1);
      return turnEdits(entities, this.#along[0], degrees * degree);
    }
    // Without snapping, keep only the digits that a pixel can tell apart.
    const pixel = this.#lens.pixelAt(pivot);
    const step = snaps ? steps[mode] : 10 ** Math.max(-3, Math.min(-1, Math.floor(Math.log10(2 * pixel))));
    if (mode === "move") {
      const by = this.#offset(pivot, pointer);
      return by ? moveEdits(entities, by, step) : [];
    }
    const ratio = this.#stretch(pivot, basisOf(entities[0].rotation)[this.#along[0]], pointer);
    return ratio === null ? [] : sizeEdits(entities, sized, this.#along, (size) => size * ratio, step, snaps);
  }

  /** @type {(pivot: Vector, pointer: Point) => Vector | null} */
  #offset(pivot, pointer) {
    if (this.#along.length === 1) {
      const axis = axes[this.#along[0]];
      const [from, to] = [this.#start, pointer].map((point) => this.#lens.alongLine(point, pivot, axis));
      return from === null || to === null ? null : scale(axis, to - from);
    }
    const across = 3 - this.#along[0] - this.#along[1];
    const [from, to] = [this.#start, pointer].map((point) => this.#lens.onPlane(point, pivot, axes[across]));
    return from && to && /** @type {Vector} */ (subtract(to, from).with(across, 0));
  }

  /** @type {(pivot: Vector, pointer: Point) => number | null} */
  #angle(pivot, pointer) {
    const [lens, axis] = [this.#lens, axes[this.#along[0]]];
    const sight = lens.sightTo(pivot);
    if (Math.abs(dot(axis, sight)) < 0.3) {
      // A ring seen from its edge is rolled like a wheel.
      const rolling = normalize(cross(sight, axis));
      return (
        ((pointer.x - this.#start.x) * dot(rolling, lens.right) - (pointer.y - this.#start.y) * dot(rolling, lens.up)) /
        reach
      );
    }
    const [start, end] = [this.#start, pointer].map((point) => lens.onPlane(point, pivot, axis));
    if (!start || !end) return null;
    const [from, to] = [subtract(start, pivot), subtract(end, pivot)];
    return Math.atan2(dot(axis, cross(from, to)), dot(from, to));
  }

  /** @type {(pivot: Vector, axis: Vector, pointer: Point) => number | null} */
  #stretch(pivot, axis, pointer) {
    if (this.#along.length > 1) return 2 ** ((pointer.x - this.#start.x + this.#start.y - pointer.y) / reach);
    const [from, to] = [this.#start, pointer].map((point) => this.#lens.alongLine(point, pivot, axis));
    return from === null || to === null ? null : 1 + (to - from) / (this.#lens.pixelAt(pivot) * reach);
  }
}

/**
 * Does from the keyboard what a drag of one snap step would.
 * @param {Model} model
 * @param {number} axis
 * @param {number} sign
 */
export async function nudge({ game, tool }, axis, sign) {
  const { selection } = await game.view();
  if (!selection.length) return;
  const step = tool.steps[tool.mode];
  const edits = {
    move: () => moveEdits(selection, scale(axes[axis], sign * step), 1e-3),
    rotate: () => turnEdits(selection, axis, sign * step * degree),
    size: () =>
      sizeEdits(selection, tool.sized, [axis], (size) => (size + sign * step > 0 ? size + sign * step : size), 1e-3),
  }[tool.mode]();
  if (edits.length) await game.edit(edits);
}

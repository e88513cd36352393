// Turns a move, a turn or a stretch of the selection into edits of the props that its components name.

import { clamp } from "../ui/steps.js";
import { add, axes, basisOf, eulerOf, roundTo, subtract, turn } from "./math.js";

/** @import { Edit, Handles, Json, SelectedEntity, Vector } from "../pitlane.js" */
/** @import { Basis } from "./math.js" */

/** Angles keep four places, so that a quarter turn is 1.5708. */
const angleStep = 1e-4;
const finestLength = 1e-3;

/**
 * @param {Record<string, Json>} props
 * @param {string} path dotted, and may end in a vector's x, y or z
 * @returns {Json}
 */
export function propAt(props, path) {
  return path.split(".").reduce((value, key) => value?.[Array.isArray(value) ? "xyz".indexOf(key) : key], props);
}

/**
 * Where an entity's gizmo stands, if anywhere.
 * @param {SelectedEntity} entity
 * @returns {Vector | null}
 */
export function pivotOf({ placed, position, handles }) {
  if (placed) return position;
  const own = handles.find((handle) => handle.position);
  return own ? propAt(own.props, own.position) : null;
}

/**
 * The handles that change an entity's size: the preferred component's, or else the first that has any.
 * @param {SelectedEntity} entity
 * @param {string} preferred
 */
export function sizeHandles({ handles }, preferred) {
  const sized = handles.filter(({ size }) => size.some(Boolean));
  return sized.find(({ component }) => component === preferred) ?? sized[0];
}

/**
 * @param {SelectedEntity[]} entities the first leads, and lands on a multiple of step along each axis that it moves on
 * @param {Vector} by
 * @param {number} step
 */
export function moveEdits(entities, by, step) {
  const pivot = pivotOf(entities[0]) ?? by;
  const snapped = /** @type {Vector} */ (by.map((amount, i) => amount && roundTo(pivot[i] + amount, step) - pivot[i]));
  return entities.flatMap((entity) => place(entity, (position) => add(position, snapped)));
}

/**
 * Turns entities together, about the first one.
 * @param {SelectedEntity[]} entities
 * @param {number} axis of the world
 * @param {number} angle
 */
export function turnEdits(entities, axis, angle) {
  const pivot = pivotOf(entities[0]) ?? [0, 0, 0];
  const turned = (/** @type {Vector} */ v) => turn(v, axes[axis], angle);
  return entities.flatMap((entity, index) => {
    const edits = index ? place(entity, (position) => add(pivot, turned(subtract(position, pivot)))) : [];
    const handles = entity.handles.find(({ rotation }) => rotation);
    if (!handles) return edits;
    const written = propAt(handles.props, handles.rotation);
    const euler = eulerOf(/** @type {Basis} */ (basisOf(entity.placed ? entity.rotation : written).map(turned)));
    return [...edits, set(entity, handles, handles.rotation, tidy(euler.map(tidyAngle), written, angleStep))];
  });
}

/**
 * @param {SelectedEntity[]} entities the first leads, and its size lands on a multiple of step
 * @param {string} component the preferred owner of the size
 * @param {number[]} along local axes
 * @param {(size: number) => number} resize
 * @param {number} step
 * @param {boolean} [snaps] if not, a small size takes a finer step, so that it keeps two digits
 */
export function sizeEdits(entities, component, along, resize, step, snaps = true) {
  let ratio = 0;
  return entities.flatMap((entity) => {
    const handles = sizeHandles(entity, component);
    const props = new Set(along.map((axis) => handles?.size[axis]).filter(Boolean));
    return [...props].map((prop) => {
      const size = propAt(handles.props, prop) || step;
      const length = Math.abs(size); // a mirrored model stays so
      const secondDigit = 10 ** (Math.floor(Math.log10(length)) - 1);
      const grain = snaps ? step : clamp(secondDigit, finestLength, step);
      ratio ||= Math.max(grain, roundTo(resize(length), grain)) / length;
      return set(entity, handles, prop, roundTo(size * ratio, Math.min(step, finestLength)));
    });
  });
}

/** @type {(entity: SelectedEntity, move: (position: Vector) => Vector) => Edit[]} */
function place(entity, move) {
  const handles = entity.handles.find(({ position }) => position);
  const pivot = pivotOf(entity);
  if (!handles || !pivot) return [];
  const value = tidy(move(pivot), propAt(handles.props, handles.position), finestLength);
  return [set(entity, handles, handles.position, value)];
}

/**
 * Rounds each number, but leaves one that has not changed as it is written.
 * @type {(values: number[], written: number[], step: number) => number[]}
 */
function tidy(values, written, step) {
  return values.map((value, i) => (Math.abs(value - written[i]) < step / 2 ? written[i] : roundTo(value, step)));
}

/**
 * Keeps the rounding of one turn from adding to that of the next.
 * @param {number} angle
 */
function tidyAngle(angle) {
  const wholeDegrees = (Math.round((angle * 180) / Math.PI) * Math.PI) / 180;
  return Math.abs(angle - wholeDegrees) < angleStep ? wholeDegrees : angle;
}

/** @type {(entity: SelectedEntity, handles: Handles, prop: string, value: unknown) => Edit} */
const set = ({ id }, { component }, prop, value) => ({ op: "set", id, component, prop, value });

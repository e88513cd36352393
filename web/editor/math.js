// Vectors and rotations as the engine has them: right-handed, Y up, Euler angles as [pitch, yaw, roll].

/** @import { Vector } from "../pitlane.js" */
/** @typedef {[Vector, Vector, Vector]} Basis where a rotation takes X, Y and Z */

/** @type {Basis} */
export const axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, times: number) => Vector} */
export const scale = (a, times) => add([0, 0, 0], a, times);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => number} */
export const length = (a) => Math.hypot(...a);
/** @type {(a: Vector) => Vector} */
export const normalize = (a) => scale(a, 1 / (length(a) || 1));

/**
 * The nearest multiple of a step, without float noise or a negative zero.
 * @param {number} x
 * @param {number} step
 */
export function roundTo(x, step) {
  return Number((Math.round(x / step) * step).toPrecision(12)) || 0;
}

/**
 * @param {Vector} v
 * @param {Vector} axis of length 1
 * @param {number} angle
 */
export function turn(v, axis, angle) {
  const along = scale(axis, dot(axis, v));
  return add(add(along, subtract(v, along), Math.cos(angle)), cross(axis, v), Math.sin(angle));
}

/** @param {Vector} euler */
export function basisOf([pitch, yaw, roll]) {
  const [x, y, z] = axes;
  return /** @type {Basis} */ (axes.map((axis) => turn(turn(turn(axis, z, roll), x, pitch), y, yaw)));
}

/**
 * Of the two sets of angles that give a rotation, the one that is smaller, and so reads better in a file.
 * @param {Basis} basis
 * @returns {Vector}
 */
export function eulerOf([x, y, z]) {
  const level = Math.hypot(z[0], z[2]);
  const pitch = Math.atan2(-z[1], level);
  if (level < 1e-4) return [pitch, Math.atan2(-x[2], x[0]), 0];
  /** @type {Vector} */
  const upright = [pitch, Math.atan2(z[0], z[2]), Math.atan2(x[1], y[1])];
  /** @type {Vector} */
  const flipped = [Math.atan2(-z[1], -level), Math.atan2(-z[0], -z[2]), Math.atan2(-x[1], -y[1])];
  return length(flipped) < length(upright) - 1e-9 ? flipped : upright;
}

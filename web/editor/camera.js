// The free camera's moves. Each takes a camera and returns another.

import { clamp } from "../ui/steps.js";
import { Lens } from "./lens.js";
import { add, length, normalize, scale, subtract } from "./math.js";

/** @import { Bounds, Camera, Vector } from "../pitlane.js" */

const radiansPerPixel = 0.006;
const zoomPerPixel = 0.0014;
const steepest = Math.PI / 2 - 0.01;
const [nearest, farthest] = [0.1, 1e6];

/** @type {(camera: Camera, dx: number, dy: number) => Camera} */
export function orbit(camera, dx, dy) {
  const away = subtract(camera.eye, camera.target);
  const yaw = Math.atan2(away[0], away[2]) - dx * radiansPerPixel;
  const pitch = clamp(Math.atan2(away[1], Math.hypot(away[0], away[2])) + dy * radiansPerPixel, -steepest, steepest);
  /** @type {Vector} */
  const direction = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  return { ...camera, eye: add(camera.target, direction, length(away)) };
}

/**
 * Slides the camera so that its target follows the pointer.
 * @type {(camera: Camera, dx: number, dy: number, pictureHeight: number) => Camera}
 */
export function pan(camera, dx, dy, pictureHeight) {
  const lens = new Lens(camera, 0, pictureHeight);
  const step = scale(add(scale(lens.right, -dx), lens.up, dy), lens.pixelAt(camera.target));
  return { ...camera, eye: add(camera.eye, step), target: add(camera.target, step) };
}

/** @type {(camera: Camera, pixels: number) => Camera} */
export function zoom(camera, pixels) {
  const distance = length(subtract(camera.eye, camera.target)) * Math.exp(pixels * zoomPerPixel);
  return lookAt(camera, camera.target, distance);
}

/**
 * Fits boxes in the picture, seen from the same side as before.
 * @type {(camera: Camera, boxes: Bounds[], aspect: number) => Camera}
 */
export function frame(camera, boxes, aspect) {
  const [margin, smallest] = [1.25, 2];
  /** @type {(a: Vector, b: Vector, choose: (a: number, b: number) => number) => Vector} */
  const each = (a, b, choose) => [choose(a[0], b[0]), choose(a[1], b[1]), choose(a[2], b[2])];
  const { min, max } = boxes.reduce((a, b) => ({
    min: each(a.min, b.min, Math.min),
    max: each(a.max, b.max, Math.max),
  }));
  const radius = Math.max(smallest, length(subtract(max, min)) / 2);
  const narrowest = Math.atan(Math.tan(camera.fov / 2) * Math.min(1, aspect));
  return lookAt(camera, scale(add(min, max), 0.5), (margin * radius) / Math.sin(narrowest));
}

/** @type {(camera: Camera, target: Vector, distance: number) => Camera} */
function lookAt(camera, target, distance) {
  const away = normalize(subtract(camera.eye, camera.target));
  return { ...camera, target, eye: add(target, away, clamp(distance, nearest, farthest)) };
}

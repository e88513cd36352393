import { add, cross, dot, length, normalize, scale, subtract } from "./math.js";

/** @import { Camera, Vector } from "../pitlane.js" */
/** @typedef {{x: number, y: number}} Point in CSS pixels, from the picture's top left */

/** Converts between the world and the picture, for one camera. */
export class Lens {
  /**
   * @param {Camera} camera
   * @param {number} width
   * @param {number} height
   */
  constructor({ eye, target, fov }, width, height) {
    this.eye = eye;
    this.forward = normalize(subtract(target, eye));
    const right = cross(this.forward, [0, 1, 0]);
    /** @type {Vector} */
    this.right = length(right) ? normalize(right) : [1, 0, 0];
    this.up = cross(this.right, this.forward);
    this.middle = { x: width / 2, y: height / 2 };
    this.focalLength = height / 2 / Math.tan(fov / 2);
  }

  /**
   * How long a pixel is at a point. It is negative behind the camera.
   * @param {Vector} point
   */
  pixelAt(point) {
    return dot(subtract(point, this.eye), this.forward) / this.focalLength;
  }

  /**
   * @param {Vector} point
   * @returns {Point}
   */
  project(point) {
    const sight = scale(subtract(point, this.eye), 1 / this.pixelAt(point));
    return { x: this.middle.x + dot(sight, this.right), y: this.middle.y - dot(sight, this.up) };
  }

  /**
   * The direction from the eye to a point.
   * @param {Vector} point
   */
  sightTo(point) {
    return normalize(subtract(point, this.eye));
  }

  /**
   * Where the pointer is on a plane, or null if it is past the horizon.
   * @param {Point} pointer
   * @param {Vector} origin
   * @param {Vector} normal
   */
  onPlane({ x, y }, origin, normal) {
    const ray = add(
      add(scale(this.forward, this.focalLength), this.right, x - this.middle.x),
      this.up,
      this.middle.y - y,
    );
    const times = dot(subtract(origin, this.eye), normal) / dot(ray, normal);
    return times > 0 && Number.isFinite(times) ? add(this.eye, ray, times) : null;
  }

  /**
   * The pointer's place on the plane that holds a line and best faces the camera, as a distance along that line.
   * @param {Point} pointer
   * @param {Vector} origin
   * @param {Vector} axis
   */
  alongLine(pointer, origin, axis) {
    const hit = this.onPlane(pointer, origin, cross(axis, cross(this.sightTo(origin), axis)));
    return hit && dot(subtract(hit, origin), axis);
  }
}

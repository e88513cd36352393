// From behind a car, two jumps lie on one line. This looks at the paths from the side.

import { ignoreRefusal } from "../../ui/poll.js";
import { clearPart } from "./clear-part.js";
import { ticksPerSecond } from "./track.js";

/** @import { ToolContext } from "../../element/tools.js" */
/** @import { Camera, Paths, Vector } from "../../pitlane.js" */

const fov = 0.8;
/** How far the camera looks down, in radians. */
const pitch = 0.35;
/** More of a path than this would be too small to read. */
const mostTicks = 8 * ticksPerSecond;
/** A path that rises by this many metres has a jump in it. */
const leastJump = 1;
/** What is shown before and after a jump. */
const runUp = ticksPerSecond / 4;

/**
 * The part of a path that is off the ground, with a little at each end. It is empty if there is none.
 * @param {Vector[]} path
 */
function jumpOf(path) {
  const ground = Math.min(...path.map(([, y]) => y));
  const isAloft = (/** @type {Vector} */ [, y]) => y > ground + leastJump;
  const start = path.findIndex(isAloft);
  return start < 0 ? [] : path.slice(Math.max(0, start - runUp), path.findLastIndex(isAloft) + runUp);
}

/**
 * A camera that has the points run from left to right across a part of the picture.
 * @param {Vector[]} points
 * @param {number} aspect
 * @param {[number, number]} part its sides, from 0 to 1
 * @returns {Camera}
 */
function cameraFor(points, aspect, [left, right]) {
  const [startX, , startZ] = points[0];
  const reach = (/** @type {Vector} */ [x, , z]) => Math.hypot(x - startX, z - startZ);
  const [endX, , endZ] = points.reduce((a, b) => (reach(b) > reach(a) ? b : a));
  const heading = Math.atan2(endZ - startZ, endX - startX);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  /** @param {(point: Vector) => number} measure */
  const extent = (measure) => {
    const [low, high] = [Math.min(...points.map(measure)), Math.max(...points.map(measure))];
    return { middle: (low + high) / 2, size: high - low };
  };
  const [along, up, near] = [
    extent(([x, , z]) => x * cos + z * sin),
    extent(([, y]) => y),
    extent(([x, , z]) => z * cos - x * sin),
  ];
  const height = Math.max(6, (1.15 * along.size) / (aspect * (right - left)), 1.6 * (up.size + near.size * pitch));
  const distance = height / 2 / Math.tan(fov / 2) + near.size / 2;
  const across = along.middle - ((left + right) / 2 - 0.5) * height * aspect;
  /** @type {(y: number, depth: number) => Vector} */
  const place = (y, depth) => [across * cos - depth * sin, y, across * sin + depth * cos];
  const eye = place(up.middle + distance * Math.sin(pitch), near.middle + distance * Math.cos(pitch));
  return { eye, target: place(up.middle, near.middle), fov };
}

export class SideView {
  isOn = false;
  /** @type {boolean | null} What the user asked for. Until then it comes on for a what-if with a jump. */
  #wish = null;
  /** @type {Promise<Camera | null> | null} The free camera that there was before, if any. */
  #former = null;
  /** @type {Paths | null} */
  #framed = null;
  #context;

  /** @param {ToolContext} context */
  constructor(context) {
    this.#context = context;
  }

  toggle() {
    this.#wish = !this.isOn;
    this.#framed = null;
  }

  /**
   * @param {Paths | null} paths null gives the camera back
   * @param {boolean} mayMove false while a slider is held, so that the new path is seen to move and not the world
   */
  follow(paths, mayMove = true) {
    if (paths && (paths === this.#framed || (this.isOn && !mayMove))) return;
    this.#framed = paths;
    const { game } = this.#context;
    const both = [paths?.before ?? [], paths?.after ?? []].map((path) => path.slice(0, mostTicks));
    const jumps = both.flatMap(jumpOf);
    const differ = both[1].length > 0 && String(both[0]) !== String(both[1]);
    this.isOn = paths !== null && (this.#wish ?? (this.isOn || (differ && jumps.length > 0)));
    if (this.isOn) {
      const { width, height } = this.#context.stage.getBoundingClientRect();
      const camera = cameraFor(jumps.length ? jumps : both.flat(), width / height || 1, clearPart(this.#context));
      this.#former ??= game.view({ brief: true }).then((view) => (view.free ? view.camera : null));
      this.#former.then(() => game.setView(camera)).catch(ignoreRefusal);
    } else {
      this.#former?.then((camera) => game.setView(camera)).catch(ignoreRefusal);
      this.#former = null;
      if (!paths && this.#wish) this.#wish = null;
    }
  }
}

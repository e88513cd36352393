// The scene in which a model is shown, by model.render and by the garage's turntable.

/** @import { Vector } from "../pitlane.js" */
/** @typedef {[Vector, Vector]} Bounds The least and the greatest corner. */

export const FOV = 0.5;
export const SUNLIGHT = [-0.55, -1, -0.35];
/** The picture is this much larger than the model's box. */
const MARGIN = 1.08;

const daylight = {
  clearColor: [0.8, 0.82, 0.85],
  sun: { intensity: 0.75, diffuse: [1, 0.97, 0.92] },
  sky: { intensity: 0.6, diffuse: [0.92, 0.95, 1], groundColor: [0.6, 0.6, 0.6] },
};
const moonlight = {
  clearColor: [0.02, 0.025, 0.04],
  sun: { intensity: 0.16, diffuse: [0.7, 0.78, 1] },
  sky: { intensity: 0.2, diffuse: [0.7, 0.78, 1], groundColor: [0.4, 0.4, 0.5] },
};

/** @param {Bounds} bounds */
export const sizeOf = ([min, max]) => /** @type {Vector} */ (max.map((high, axis) => high - min[axis]));

/**
 * Where a model goes so that it stands on the middle of the floor.
 * @param {Bounds} bounds
 * @returns {Vector}
 */
export const standing = ([min, max]) => [-(min[0] + max[0]) / 2, -min[1], -(min[2] + max[2]) / 2];

/**
 * @param {string} src
 * @param {Bounds} bounds
 * @param {boolean} isNight
 */
export function stageScene(src, bounds, isNight) {
  const { clearColor, sun, sky } = isNight ? moonlight : daylight;
  const span = Math.hypot(...sizeOf(bounds));
  /** @type {(radius: number, depth: number, grey: number) => object} */
  const disc = (radius, depth, grey) => ({
    components: {
      MeshPrimitive: {
        primitive: "disc",
        radius: radius * span,
        tessellation: 96,
        position: [0, -depth * span, 0],
        material: { diffuseColor: [grey, grey * 1.02, grey * 1.06], specularColor: [0, 0, 0] },
      },
      Shadow: { castShadow: false },
    },
  });
  const shadowMaxZ = Math.max(1, span);
  /** @type {Record<string, object>} */
  const entities = {
    Sun: { components: { DirectionalLight: { direction: SUNLIGHT, shadowMaxZ, ...sun } } },
    Sky: { components: { HemisphericLight: sky } },
    Floor: disc(8, 0.004, 0.64),
    Platter: disc(0.58, 0.001, 0.5),
    Model: { components: { Mesh: { src, position: standing(bounds) }, Shadow: {} } },
  };
  return { clearColor, entities };
}

/**
 * A camera that just holds a standing model. The angles are those of an ArcCamera.
 * @param {Vector} size
 * @param {{alpha: number, beta: number}} angles
 * @param {number} aspect
 */
export function framing(size, { alpha, beta }, aspect) {
  const { sin, cos, abs } = Math;
  const back = [sin(beta) * cos(alpha), cos(beta), sin(beta) * sin(alpha)];
  const up = [-cos(beta) * cos(alpha), sin(beta), -cos(beta) * sin(alpha)];
  const right = [sin(alpha), 0, -cos(alpha)];
  const slope = Math.tan(FOV / 2) / MARGIN;
  let distance = 0;
  for (let corner = 0; corner < 8; corner++) {
    const along = (/** @type {number[]} */ way) =>
      way.reduce((sum, part, axis) => sum + part * size[axis] * (((corner >> axis) & 1) - 0.5), 0);
    distance = Math.max(distance, along(back) + Math.max(abs(along(up)), abs(along(right)) / aspect) / slope);
  }
  /** @type {Vector} */
  const target = [0, size[1] / 2, 0];
  const eye = /** @type {Vector} */ (target.map((part, axis) => part + back[axis] * distance));
  return { eye, target, fov: FOV };
}

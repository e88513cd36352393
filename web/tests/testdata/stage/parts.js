// Short ways to write what the stage draws.
import { white } from "./colors.js";

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const moved = (point, by) => point.map((x, axis) => x + by[axis]);

/** An unlit square that faces the default camera. */
export const card = (emissive, position, side = 2, more = {}) => ({
  ...{ shape: "plane", emissive, position, scale: [side, side, 1] },
  ...more,
});

/** An unlit box for each point of a square lattice about the origin, in the plane z = 0. */
export const lattice = (side, spacing) =>
  Array.from({ length: side * side }, (_, i) => ({
    emissive: white,
    position: [((i % side) - side / 2) * spacing, (Math.floor(i / side) - side / 2) * spacing, 0],
  }));

export const line = (points, more) => ({ points, color: white, width: 4, startAlpha: 1, endAlpha: 1, ...more });
export const effect = (body) => `vec4 effect(vec2 uv, vec3 color, vec4 params) { return ${body}; }`;

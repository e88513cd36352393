// The scene of a test drive.

import { sizeOf } from "../model/stage.js";

/** @import { Built } from "./builder.js" */

const FITTED = "// The garage fits the chassis to the model for as long as it is ";
const json = (/** @type {unknown} */ value) =>
  JSON.stringify(value).replace(/("(?:[^"\\]|\\.)*")|[,:]/g, (all, text) => text ?? `${all} `);
const rounded = (/** @type {number} */ metres) => Math.round(metres * 100) / 100;

/**
 * A box around the model from its axles up, and how high the centre of that stands.
 * @param {Built} built
 */
function fit({ bounds, wheels }) {
  const [width, height, length] = sizeOf(bounds);
  const radius = Math.min(wheels.length ? Math.max(...wheels.map((wheel) => wheel.radius)) : height / 4, height / 2);
  const chassis = [width, height - radius, length].map((side) => rounded(Math.min(Math.max(side, 0.1), 100)));
  return { chassis, height: rounded((radius * chassis[2]) / (length || 1) + chassis[1] / 2 + 0.05) };
}

/**
 * A scene's text with the chassis fitted afresh, unless the user has changed that.
 * @param {string} text
 * @param {Built} built
 */
export function refitted(text, built) {
  const before = text.split(FITTED)[1]?.match(/^\[[^\]]*\]/)?.[0];
  if (!before || !text.includes(`"chassis": ${before}`)) return text;
  const now = json(fit(built).chassis);
  return text.replace(FITTED + before, FITTED + now).replace(`"chassis": ${before}`, `"chassis": ${now}`);
}

/**
 * A yard with a straight, a slalom, bumps and a ramp. It has no camera, so that the default one chases the car.
 * @param {string} title
 * @param {string} model the Vehicle's
 * @param {Built} built
 */
export function trackText(title, model, built) {
  const { chassis, height } = fit(built);
  const matt = (/** @type {number[]} */ diffuseColor) => ({ diffuseColor, specularColor: [0, 0, 0] });
  /** @type {(size: number[], position: number[], color: number[], more?: object) => object} */
  const box = ([width, height, depth], position, color, more) => ({
    MeshPrimitive: { width, height, depth, position, ...more, material: matt(color) },
    Shadow: height > 0.05 && width < 100 ? {} : { castShadow: false },
  });
  const fixed = { Physics: { motionType: "static", restitution: 0 } };
  const [white, orange] = [
    [0.92, 0.92, 0.88],
    [0.95, 0.42, 0.1],
  ];
  /** @type {(name: string, count: number, make: (i: number) => object) => object} */
  const several = (name, count, make) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}${i + 1}`, make(i)]));

  const entities = {
    Car: { Vehicle: { model, chassis, position: [0, height, 0] }, VehicleDebugger: { visible: true }, Shadow: {} },
    Sun: { DirectionalLight: { direction: [-1, -2, -0.7], diffuse: [1, 0.96, 0.88], shadowMapSize: 2048 } },
    Sky: { HemisphericLight: { intensity: 0.55, diffuse: [0.85, 0.92, 1], groundColor: [0.5, 0.5, 0.45] } },
    Ground: { ...box([300, 2, 300], [0, -1, -40], [0.33, 0.35, 0.38]), ...fixed },
    ...several("Wall", 4, (i) => {
      const side = i % 2 ? 150 : -150;
      const wall = i < 2 ? box([2, 3, 300], [side, 1.5, -40], white) : box([300, 3, 2], [0, 1.5, side - 40], white);
      return { ...wall, ...fixed };
    }),
    // Seams in the paving show speed, wherever the car goes.
    ...several("Seam", 18, (i) => {
      const [place, grey] = [30 * (i >> 1) - 120, [0.27, 0.29, 0.32]];
      return i % 2
        ? box([300, 0.01, 0.3], [0, 0.005, place - 40], grey)
        : box([0.3, 0.01, 300], [place, 0.005, -40], grey);
    }),
    ...several("Line", 12, (i) => box([0.25, 0.02, 5], [i % 2 ? 4 : -4, 0.01, 4 - 12 * (i >> 1)], white)),
    Ramp: { ...box([7, 1, 12], [0, 0.45, -80], orange, { rotation: [0.16, 0, 0] }), ...fixed },
    ...several("Bump", 4, (i) => ({ ...box([6, 0.1, 0.6], [-11, 0.05, -18 - 5 * i], [0.95, 0.8, 0.2]), ...fixed })),
    ...several("Crate", 5, (i) => ({
      ...box([0.8, 0.8, 0.8], [11, 0.4, -16 - 13 * i], orange),
      Physics: { mass: 15, restitution: 0.1 },
    })),
  };

  const controls = [
    { key: "WASD", label: "Drive" },
    { key: "Shift", label: "Handbrake" },
    { key: "R", label: "Recover" },
    ...(built.report.counts.lights ? [] : [{ key: "H", label: "Headlights" }]),
  ];
  const rows = Object.entries(entities).map(([id, components]) => {
    const lines = Object.entries(components).map(([name, props]) => `        "${name}": ${json(props)}`);
    const tags = id === "Car" ? `      "tags": ["player"],\n      ${FITTED}${json(chassis)}.\n` : "";
    return `    "${id}": {\n${tags}      "components": {\n${lines.join(",\n")}\n      }\n    }`;
  });
  return `{
  "gameTitle": ${json(`${title}: test drive`)},
  "clearColor": [0.62, 0.78, 0.92],
  "controls": ${json(controls)},
  "entities": {
${rows.join(",\n")}
  }
}
`;
}

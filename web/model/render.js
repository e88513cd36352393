// Pictures of a model, taken by a hidden game that lives for one call.

import { make } from "../element/dom.js";
import { PitlaneError } from "../runtime/errors.js";
import { framing, SUNLIGHT, sizeOf, stageScene } from "./stage.js";
import { lend } from "./store.js";

/** @import { ModelSample, PitlaneGame } from "../pitlane.js" */
/** @import { Bounds } from "./stage.js" */
/** @typedef {{bounds: Bounds, width: number, height: number, night: boolean}} Setup */
/** @typedef {(angles: {alpha: number, beta: number}, sample?: ModelSample) => Promise<Blob>} Shoot */

const QUARTER = Math.PI / 2;
/** Straight down would leave the picture's up undecided. */
const NEARLY = 0.002;
const LEVEL = QUARTER - 0.06;

/** The first four go on one sheet, and the rest on the other. */
const restViews = {
  front: { alpha: QUARTER, beta: LEVEL },
  rear: { alpha: -QUARTER, beta: LEVEL },
  left: { alpha: 0, beta: LEVEL },
  right: { alpha: Math.PI, beta: LEVEL },
  front_three_quarter: { alpha: QUARTER / 2, beta: QUARTER / 2 },
  rear_three_quarter: { alpha: -1.5 * QUARTER, beta: QUARTER / 2 },
  top: { alpha: 0, beta: NEARLY },
  underside: { alpha: 0, beta: Math.PI - NEARLY },
};
/** Low and from the side, where the arches show. */
const posedView = { alpha: 0.5, beta: 1.42 };
const thumbnailView = { alpha: 0.85, beta: 1.2 };

/**
 * @param {HTMLElement} caller
 * @param {Uint8Array<ArrayBuffer>} glb
 * @param {Setup & {motion: ModelSample[]}} plan
 */
export function pictures(caller, glb, plan) {
  return withCamera(caller, glb, plan, async (shoot) => {
    const views = [];
    for (const [name, angles] of Object.entries(restViews)) views.push({ name, image: await shoot(angles) });
    const poses = [];
    for (const sample of plan.motion) poses.push({ ...sample, image: await shoot(posedView, sample) });
    return { views, sheets: [await sheet(views.slice(0, 4), plan), await sheet(views.slice(4), plan)], poses };
  });
}

/**
 * A small PNG, as a data URL.
 * @param {HTMLElement} caller
 * @param {Uint8Array<ArrayBuffer>} glb
 * @param {Bounds} bounds
 */
export async function thumbnail(caller, glb, bounds) {
  const setup = { bounds, width: 192, height: 120, night: false };
  const image = await withCamera(caller, glb, setup, (shoot) => shoot(thumbnailView));
  const bytes = new Uint8Array(await image.arrayBuffer());
  return `data:image/png;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

let shoots = 0;

/**
 * @template T
 * @param {HTMLElement} caller gives its kind of element, its wasm and its renderer
 * @param {Uint8Array<ArrayBuffer>} glb
 * @param {Setup} setup
 * @param {(shoot: Shoot) => Promise<T>} work
 */
async function withCamera(caller, glb, { bounds, width, height, night }, work) {
  const game = /** @type {PitlaneGame} */ (document.createElement(caller.localName));
  Object.assign(game, { paused: true, maxPixelRatio: "1", wasm: caller.getAttribute("wasm") });
  game.renderer = caller.getAttribute("renderer") === "ebiten" ? "ebiten" : "webgl";
  // A page that is zoomed out has fewer pixels than CSS pixels.
  const zoom = Math.min(devicePixelRatio, 1);
  Object.assign(game.style, { width: `${width / zoom}px`, height: `${height / zoom}px` });
  // Off screen it draws only when asked, and in a closed root the page's styles and scripts do not find it.
  const hideout = make("div", { inert: "" });
  hideout.style.cssText = "all: initial !important; position: fixed !important; bottom: 200vh !important";
  hideout.attachShadow({ mode: "closed" }).append(game);

  const name = `render-${++shoots}`;
  /** @type {string | undefined} */
  let fault;
  game.on("mesh.error", ({ error }) => {
    fault = String(error);
  });
  try {
    document.documentElement.append(hideout);
    await game.load(stageScene(lend(name, glb), bounds, night));
    await game.step(1);
    if (fault) throw new PitlaneError("draw", `The model cannot be drawn: ${fault}`);
    return await work(async (angles, { steer, suspension } = { kind: "vehicle", steer: 0, suspension: 0 }) => {
      const isBelow = angles.beta > QUARTER;
      await game.patch("Sun", "DirectionalLight", { direction: SUNLIGHT.map((part) => (isBelow ? -part : part)) });
      // The floor would hide the underside, or cut a drooping wheel.
      const visible = !isBelow && angles !== posedView;
      for (const id of ["Floor", "Platter"]) await game.patch(id, "MeshPrimitive", { visible });
      await game.patch("Model", "Mesh", { wheels: { steer, travel: suspension } });
      await game.setView(framing(sizeOf(bounds), angles, width / height));
      return game.screenshot();
    });
  } finally {
    hideout.remove();
    lend(name, null);
    await new Promise((resolve) => setTimeout(resolve)); // an element frees itself a task after its removal
  }
}

/**
 * Four views, two by two, each with its name.
 * @param {{name: string, image: Blob}[]} views
 * @param {Setup} setup
 */
async function sheet(views, { width, height }) {
  const canvas = new OffscreenCanvas(2 * width, 2 * height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const letter = Math.max(9, Math.round(height / 24));
  pen.font = `${letter}px system-ui, sans-serif`;
  for (const [i, { name, image }] of views.entries()) {
    const [x, y] = [(i % 2) * width, (i >> 1) * height];
    const bitmap = await createImageBitmap(image);
    pen.drawImage(bitmap, x, y);
    bitmap.close();
    const label = name.replaceAll("_", " ");
    pen.fillStyle = "#1c1d21";
    pen.fillRect(x, y, pen.measureText(label).width + letter, 1.6 * letter);
    pen.strokeRect(x, y, width, height);
    pen.fillStyle = "#fff";
    pen.fillText(label, x + letter / 2, y + 1.15 * letter);
  }
  return { views: views.map(({ name }) => name), image: await canvas.convertToBlob() };
}

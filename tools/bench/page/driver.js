// Takes over requestAnimationFrame, so that every engine runs its own loop, but one frame at a time and at exactly
// 60 frames a second of its own time, however slowly the machine draws.

import { gpu } from "./gpu.js";

/**
 * What a contender's `start(sceneURL, parent, options)` may return.
 * @typedef {object} Hooks
 * @property {WebGL2RenderingContext} [gl] its context, if the canvas is in another document
 * @property {() => Promise<unknown> | undefined} [feed] supplies the next frame's input
 * @property {() => unknown} [prepare] comes before each `act`, and is not timed
 * @property {() => unknown} [act] the work to time, if that is not a frame
 * @property {() => unknown} [result] numbers that show that the work was done
 */

const realFrame = window.requestAnimationFrame.bind(window);
/** A queue of callbacks. It is reused, so that the garbage in a page is the engine's own. */
const waiting = Array(64).fill(null);
const memories = [];
let requests = 0;
let served = 0;
let frames = 0;
/** @type {Hooks} */
let hooks = {};

window.requestAnimationFrame = (callback) => {
  waiting[++requests % waiting.length] = callback;
  return requests;
};
window.cancelAnimationFrame = (request) => {
  if (request > served) waiting[request % waiting.length] = null;
};

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  if (instance.exports?.mem) memories.push(instance.exports.mem);
  return instance;
};

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Waits until the engine has asked for a frame. */
export async function frameWanted() {
  while (served === requests) await nextTask();
}

/** Runs the engine's next frame, at once. */
export function frame() {
  if (served === requests) throw new Error("The engine has not asked for a frame.");
  for (const last = requests; served < last; ) waiting[++served % waiting.length]?.((frames * 1000) / 60);
  frames++;
}

export async function start(module, sceneURL, options) {
  hooks = (await (await import(`./${module}.js`)).start(sceneURL, document.body, options)) ?? {};
  gpu.gl = hooks.gl ?? gpu.gl;
  if (!hooks.act) await frameWanted();
}

/**
 * Does the work `count` times, each between two marks in the trace.
 * @returns {Promise<number[]>} the milliseconds that each took, the GPU's part included
 */
export async function run(count, isDry) {
  const wholes = [];
  gpu.isDry = isDry;
  while (wholes.length < count) {
    await hooks.prepare?.();
    await hooks.feed?.();
    gpu.finish();
    await (isDry ? nextTask() : new Promise(realFrame));
    const began = performance.now();
    console.timeStamp("begin");
    await (hooks.act ?? frame)();
    console.timeStamp("end");
    gpu.finish();
    wholes.push(performance.now() - began);
  }
  return wholes;
}

/** Runs dry frames back to back, and makes no garbage of its own. */
export async function hurry(count) {
  gpu.isDry = true;
  for (let i = 0; i < count; i++) {
    const fed = hooks.feed?.();
    if (fed) await fed;
    console.timeStamp("begin");
    frame();
    console.timeStamp("end");
  }
  gpu.finish();
}

/** Does the work once more, and returns what it drew: a PNG in base 64, and the counts. */
export async function picture() {
  await hooks.prepare?.();
  await hooks.feed?.();
  Object.assign(gpu, { isDry: false, calls: 0, triangles: 0 });
  await (hooks.act ?? frame)();
  return { png: gpu.gl.canvas.toDataURL().split(",")[1], calls: gpu.calls, triangles: gpu.triangles };
}

export const result = () => hooks.result();

export const wasmBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);

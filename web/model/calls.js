// game.model: the element imports this on the first call. One program serves the page, with a studio for each element.

import { PitlaneError } from "../runtime/errors.js";
import { start } from "./start.js";
import { storage } from "./store.js";

/** @import { Authoring } from "./start.js" */

/** @type {Promise<Authoring> | null} */
let authoring = null;
/** @type {Promise<unknown>} Calls run one at a time, in the order made. */
let last = Promise.resolve();

/** @type {WeakMap<object, number>} */
const studios = new WeakMap();
let studioCount = 0;
const abandoned = new FinalizationRegistry((/** @type {number} */ studio) => {
  if (authoring) enqueue(studio, "discard", "").catch(() => {});
});

/**
 * @param {object} game owns the open documents
 * @param {string} method
 * @param {string} json the argument
 */
export async function call(game, method, json) {
  if (method === "render") {
    const rule = "this version cannot draw models; model.check() measures clearance, and model.glb() gives the file";
    const nowhere = { batch: null, operation: null, op: null, field: null, line: null, column: null };
    throw refusal({ message: `model.render: ${rule}`, class: "unsupported", rule, ...nowhere });
  }
  const { failed, bytes } = await enqueue(studioOf(game), method, json);
  if (!failed && method === "glb") return new Blob([bytes], { type: "model/gltf-binary" });
  const text = new TextDecoder().decode(bytes);
  if (failed) throw refusal(JSON.parse(text));
  if (method === "source") return text;
  return method === "publish" ? { ...JSON.parse(text), stored: storage() } : JSON.parse(text);
}

/** @param {object} game */
function studioOf(game) {
  let studio = studios.get(game);
  if (!studio) {
    studio = ++studioCount;
    studios.set(game, studio);
    abandoned.register(game, studio);
  }
  return studio;
}

/**
 * @param {number} studio
 * @param {string} method
 * @param {string} json
 */
function enqueue(studio, method, json) {
  const reply = last.then(async () => {
    authoring ??= start();
    const { run, stop } = await authoring.catch((error) => {
      authoring = null; // so that the next call tries again
      throw error;
    });
    return run(studio, method, json).catch((cause) => {
      authoring = null;
      stop?.();
      const message =
        "Model authoring stopped, perhaps for lack of memory. Open documents are lost; published ones are not.";
      throw new PitlaneError("crash", message, { cause });
    });
  });
  last = reply.catch(() => {});
  return reply;
}

/** @param {{message: string} & Record<string, unknown>} details */
function refusal({ message, ...details }) {
  return Object.assign(new PitlaneError("call", message), details);
}

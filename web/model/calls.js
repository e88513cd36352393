// game.model: the element imports this on the first call. One program serves the page, with a studio for each element.

import { PitlaneError } from "../runtime/errors.js";
import { takeTurns } from "../runtime/turns.js";
import { start } from "./start.js";
import { storage } from "./store.js";

/** @import { Authoring } from "./start.js" */

const decoder = new TextDecoder();

/** @type {Promise<Authoring> | null} */
let authoring = null;
const inTurn = takeTurns();

/** @type {WeakMap<object, number>} */
const studios = new WeakMap();
let studioCount = 0;
const abandoned = new FinalizationRegistry((/** @type {number} */ studio) => {
  if (authoring) inTurn(() => ask(studio, "discard", "")).catch(() => {});
});

/**
 * @param {HTMLElement} game owns the open documents
 * @param {string} method
 * @param {string} json the argument
 */
export function call(game, method, json) {
  return inTurn(async () => {
    if (method === "render") return render(game, json);
    if (method === "publish") return publish(game, json);
    const bytes = await ask(studioOf(game), method, json);
    if (method === "glb") return new Blob([bytes], { type: "model/gltf-binary" });
    return method === "source" ? decoder.decode(bytes) : parse(bytes);
  });
}

/**
 * @param {HTMLElement} game
 * @param {string} json
 */
async function render(game, json) {
  const studio = studioOf(game);
  const plan = parse(await ask(studio, "render", json));
  const { document, head, request_id, draft, width, height, checks } = plan;
  const glb = await ask(studio, "glb", JSON.stringify({ document, draft }));
  const { pictures } = await import("./render.js");
  return { document, head, request_id, draft, width, height, ...(await pictures(game, glb, plan)), checks };
}

/**
 * @param {HTMLElement} game
 * @param {string} json
 */
async function publish(game, json) {
  const args = JSON.parse(json);
  if (args?.document && args.thumbnail === undefined) {
    // A page that cannot draw can still publish, and what is wrong with the call is for the call to say.
    args.thumbnail = await drawThumbnail(game, args).catch((error) => {
      if (error.code === "crash" && !authoring) throw error;
      return null;
    });
  }
  return { ...parse(await ask(studioOf(game), "publish", JSON.stringify(args))), stored: storage() };
}

/**
 * @param {HTMLElement} game
 * @param {{document: unknown, expected: unknown}} args
 */
async function drawThumbnail(game, { document, expected }) {
  const studio = studioOf(game);
  const glb = await ask(studio, "glb", JSON.stringify({ document, expected }));
  const { bounds } = parse(await ask(studio, "inspect", JSON.stringify({ document })));
  return (await import("./render.js")).thumbnail(game, glb, bounds);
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
async function ask(studio, method, json) {
  authoring ??= start();
  const { run, stop } = await authoring.catch((error) => {
    authoring = null; // so that the next call tries again
    throw error;
  });
  const { failed, bytes } = await run(studio, method, json).catch((cause) => {
    authoring = null;
    stop?.();
    const message =
      "Model authoring stopped, perhaps for lack of memory. Open documents are lost; published ones are not.";
    throw new PitlaneError("crash", message, { cause });
  });
  if (failed) throw refusal(parse(bytes));
  return bytes;
}

/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(decoder.decode(bytes));

/** @param {{message: string} & Record<string, unknown>} details */
function refusal({ message, ...details }) {
  return Object.assign(new PitlaneError("call", message), details);
}

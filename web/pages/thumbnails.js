// Pictures of scenes, taken one after another by a single hidden game.

import { chosenRenderer } from "./renderer.js";

/** Long enough for things to leave their starting marks and draw a trail. */
const TICKS = 45;

/** @type {HTMLElementTagNameMap["pitlane-game"] | undefined} */
let camera;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Without WebGL2 or the wasm there is no picture, and the scene is not to blame.
 * @param {string} url
 * @param {boolean} checksOnly takes no picture
 * @returns {Promise<{picture?: Blob, hasErrors?: boolean}>}
 */
export function photograph(url, checksOnly) {
  waiting++;
  const result = queue
    .then(async () => {
      camera ??= mount();
      camera.renderer = chosenRenderer();
      await camera.load(url);
      if (checksOnly) return {};
      await camera.step(TICKS);
      return { picture: await camera.screenshot() };
    })
    .catch((error) => ({ hasErrors: error.diagnostics?.length > 0 }))
    .finally(() => {
      if (--waiting > 0) return;
      camera?.remove();
      camera = undefined;
    });
  queue = result;
  return result;
}

function mount() {
  const game = Object.assign(document.createElement("pitlane-game"), { className: "camera", inert: true });
  game.setAttribute("paused", "");
  game.setAttribute("loading", "eager");
  document.body.append(game);
  return game;
}

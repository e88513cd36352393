// The two rewinding calls that may take many slices of work. They drive it themselves, as an unseen game has no frames.

import { Later } from "./queue.js";

/** @import { Controller } from "./controller.js" */
/** @import { Player } from "./player.js" */

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/**
 * Keeps its turn until the game is at the tick, so that the next call finds it there.
 * @param {Player} player
 * @param {string} args
 */
export function seek(player, args) {
  /** @type {(isThere: boolean) => unknown} */
  const goOn = (isThere) => (isThere ? null : new Later(nextTask(), () => goOn(!player.call("work", "[]").seeking)));
  return goOn(player.call("seek", args));
}

/**
 * Gives up its turn while a what-if is worked out, so that a newer value can take that one's place.
 * @param {Controller} controller
 */
export async function paths(controller) {
  const { player } = controller;
  const slice = () => (player.call("work", "[]").working ? null : [player.call("paths", "[]")]);
  for (;;) {
    const done = await controller.enqueue(slice);
    if (done) return done[0];
    await nextTask();
  }
}

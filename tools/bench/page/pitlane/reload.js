import { frame, frameWanted } from "../driver.js";
import { fetchText } from "../shared.js";
import { embed } from "./embed.js";

/** Reloads the playing scene's text with another range for one box in the middle, and draws the next frame. */
export async function start(src, parent) {
  const before = await fetchText(src);
  const game = await embed(parent, { src });
  const ids = await game.entities();
  const id = ids[ids.length >> 1];
  let range = 3;
  let text;
  await frameWanted();
  return {
    async prepare() {
      const changed = before.replace(new RegExp(`("${id}".*"range": )3`), (_, head) => head + ++range);
      // In one piece, as it comes from a file.
      text = await new Blob([changed]).text();
      frame();
    },
    async act() {
      await game.reload(text);
      frame();
    },
    async result() {
      const isApplied = (await game.get(id)).components.Mover.range === range;
      return { isApplied, playedOn: (await game.stats()).tick >= range - 3 };
    },
  };
}

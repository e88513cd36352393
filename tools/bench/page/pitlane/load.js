import { frame, frameWanted } from "../driver.js";
import { fetchText } from "../shared.js";
import { embed } from "./embed.js";

/** From a scene's text to its first frame, in an engine that is playing a scene of one box. */
export async function start(sceneURL, parent, { smallScene }) {
  const text = await fetchText(sceneURL);
  const game = await embed(parent, { src: smallScene });
  await frameWanted();
  return {
    async prepare() {
      await game.load(smallScene);
      frame();
    },
    async act() {
      await game.load(text);
      frame();
    },
  };
}

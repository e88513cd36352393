import { fetchText } from "../shared.js";
import { build, openEngine } from "./scene.js";

/** From a scene's text to its first frame. A scene of one box stays open, so that no shader is compiled again. */
export async function start(sceneURL, parent, { smallScene }) {
  const text = await fetchText(sceneURL);
  const engine = await openEngine(parent);
  (await build(engine, await fetchText(smallScene))).render();
  let scene;
  return {
    prepare: () => scene?.dispose(),
    async act() {
      scene = await build(engine, text);
      scene.render();
    },
  };
}

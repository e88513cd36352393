import { fetchText } from "../shared.js";
import { build, openEngine } from "./scene.js";

export async function start(sceneURL, parent) {
  const engine = await openEngine(parent);
  const scene = await build(engine, await fetchText(sceneURL));
  engine.runRenderLoop(() => scene.render());
}

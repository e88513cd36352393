import { fetchText } from "../shared.js";
import { build, openEngine } from "./scene.js";

/** The first `skip` frames only move the boxes. With thousands of meshes, a few frames warm its code up. */
export async function start(sceneURL, parent, { skip = 0 }) {
  const engine = await openEngine(parent);
  const scene = await build(engine, await fetchText(sceneURL));
  engine.runRenderLoop(() => {
    if (skip-- > 0) scene.onBeforeRenderObservable.notifyObservers(scene);
    else scene.render();
  });
}

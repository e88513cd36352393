import { frame, frameWanted } from "../driver.js";
import { embed } from "./embed.js";

/** The edit that a tool sends for one step of a drag, on the height of a box in the middle of the scene. */
export async function start(src, parent) {
  const game = await embed(parent, { src });
  const ids = await game.entities();
  const id = ids[ids.length >> 1];
  let steps = 0;
  let value;
  await frameWanted();
  frame();
  return {
    act() {
      value = (100 + ++steps) / 100;
      return game.edit([{ op: "set", id, component: "MeshPrimitive", prop: "height", value }], { gesture: "drag" });
    },
    async result() {
      const isApplied = (await game.get(id)).components.MeshPrimitive.height === value;
      return { isApplied, isWritten: (await game.source()).includes(`"height": ${value}`) };
    },
  };
}

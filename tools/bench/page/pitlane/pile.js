import { describePile } from "../shared.js";
import { embed } from "./embed.js";

export async function start(src, parent, { ticks, reach }) {
  const game = await embed(parent, { src, paused: "" });
  return {
    prepare: () => game.restart(),
    act: () => game.step(ticks),
    async result() {
      const bodies = await game.query({ tag: "body" });
      return describePile(
        bodies.map(({ position: [x, y, z] }) => ({ x, y, z })),
        reach,
      );
    },
  };
}

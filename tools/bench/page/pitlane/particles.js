import { embed } from "./embed.js";

/** Steps the components of ../../particles/main.go. */
export async function start(src, parent, { ticks }) {
  const game = await embed(parent, { src, paused: "", wasm: "/programs/particles.wasm" });
  return {
    act: () => game.step(ticks),
    async result() {
      await game.emit("tally.take", { entityId: "Tally" });
      await game.step();
      return (await game.get("Tally")).state.Tally;
    },
  };
}

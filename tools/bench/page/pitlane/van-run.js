import { fetchText } from "../shared.js";
import { embed } from "./embed.js";

/** Plays Van Run's recorded win, from `firstTick` on. */
export async function start(src, parent, { firstTick, keepsHistory = false }) {
  const input = (await fetchText("/van-run/win.jsonl")).trim().split("\n").map(JSON.parse);
  const game = await embed(parent, { src, paused: "" });
  await game.keepHistory(keepsHistory);

  let tick = 0;
  const emitDue = () => {
    let emitted;
    while (input[0]?.tick <= tick + 1) {
      const { event, data } = input.shift();
      emitted = game.emit(event, data);
    }
    return emitted;
  };
  while (tick < firstTick) {
    await emitDue();
    const next = Math.min(firstTick, (input[0]?.tick ?? Infinity) - 1);
    await game.step(next - tick);
    tick = next;
  }
  await game.screenshot();
  await game.resume();
  // A game's first frame after a rest runs no tick, and each of the others runs one.
  tick--;
  return {
    feed() {
      const emitted = emitDue();
      tick++;
      return emitted;
    },
    async result() {
      const { first, last } = await game.timeline();
      return {
        hash: await game.hash(),
        isRunning: (await game.get("Director")).state.VanRunDirector.phase === "running",
        isInStep: (await game.stats()).tick === tick,
        isKeptAsAsked: keepsHistory === (first > 0 && last - first >= 59 * 60),
      };
    },
  };
}

import "/pitlane.js";

/** The history is full by then, so it drops as much as it adds. */
const firstTick = 3700;

/** Plays Van Run's recorded win, which keeps its history if the page's address has "?history". */
export async function start(sceneURL, parent) {
  const lines = await (await fetch("win.jsonl")).text();
  const input = JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`);
  // Few pixels spare the software GPU, and leave the main thread's work as it is.
  const game = Object.assign(document.createElement("pitlane-game"), {
    src: sceneURL,
    paused: true,
    maxPixelRatio: 0.2,
  });
  parent.append(game);
  await game.keepHistory(location.search === "?history");

  let tick = 0;
  const emitDue = () => {
    while (input[0]?.tick <= tick + 1) {
      const { event, data } = input.shift();
      void game.emit(event, data);
    }
  };
  while (tick < firstTick) {
    emitDue();
    const next = Math.min(firstTick, (input[0]?.tick ?? Infinity) - 1);
    await game.step(next - tick);
    tick = next;
  }
  emitDue();
  await game.screenshot();
  await game.resume();
  // A game's first frame after a rest runs no tick, and each of the others runs one.
  let isFirst = true;
  requestAnimationFrame(function feed() {
    if (!isFirst) tick++;
    isFirst = false;
    emitDue();
    requestAnimationFrame(feed);
  });
}

import { drawn, moved, results } from "./checks.js";
import { Contender } from "./contender.js";
import { bytes, median, percentile, whole } from "./report.js";
import { atMost } from "./targets.js";

/** @import { Bench } from "./bench.js" */

const minute = 3600;
const warmUp = 1200;
const vanRun = { label: "Van Run", module: "pitlane/van-run", scene: "van-run.json", options: { firstTick: 600 } };
const none = atMost(0, "none");

/**
 * A minute of Van Run's recorded win: its frames, and how often Go and V8 collect garbage.
 * @param {Bench} bench
 * @param {string} name
 */
export async function minuteOfPlay(bench, name) {
  const page = await bench.newPage();
  const goCollections = await watchGoCollector(page);
  const game = await Contender.open(bench, vanRun, page);
  await game.drive("hurry", warmUp);
  await game.photograph();
  await game.collectGarbage();
  const before = await goCollections();
  await game.time("hurry", minute);
  const inGo = (await goCollections()) - before;
  const memory = await game.memory();
  await game.photograph();
  const elapsed = bench.isQuick ? undefined : median(await game.drive("run", 9, false));
  for (const check of [drawn, moved(0.01), results({ isRunning: true, isInStep: true })]) await check([game], name);
  await checkCollectorIsHeard(page, goCollections);

  const { report } = bench;
  const { cpu, pictures, collections } = game;
  const times = { count: minute, cpu: median(cpu), slow: percentile(cpu, 99), whole: elapsed };
  report.frames("Pitlane, Van Run", { ...times, ...pictures.at(-1) });
  report.figure("Go's garbage collections in a minute of Van Run", inGo, whole, none);
  report.figure("V8's garbage collections in that minute", collections, whole, none);
  report.figure("Memory of an embed of Van Run, after that minute", memory, bytes);
}

/**
 * The memory of a page with one small game.
 * @param {Bench} bench
 */
export async function smallEmbed(bench) {
  const game = await Contender.open(bench, { label: "Pitlane", module: "pitlane/play", scene: "weapons-van.json" });
  await game.drive("hurry", 600);
  bench.report.figure("Memory of an embed of `weapons-van.json`", await game.memory(), bytes);
}

/** Has the release wasm log each collection, by its environment. Returns what counts them. */
async function watchGoCollector(page) {
  let count = 0;
  page.on("console", (message) => {
    count += message.text().match(/^gc \d+ @/gm)?.length ?? 0;
  });
  await page.route("**/wasm_exec.js", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace("this.env = {}", `this.env = { GODEBUG: "gctrace=1" }`);
    await route.fulfill({ response, body });
  });
  // A round trip lets the console's messages arrive.
  return () => page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50))).then(() => count);
}

/** A count of none means nothing unless a collection would have been seen, so this makes garbage until one is. */
async function checkCollectorIsHeard(page, goCollections) {
  const before = await goCollections();
  for (let tries = 0; (await goCollections()) === before; tries++) {
    if (tries === 200) throw new Error("Go's collections do not reach the console.");
    await page.locator("pitlane-game").evaluate(async (game) => void (await game.snapshot()));
  }
}

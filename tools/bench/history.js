import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../../web/tests/support/build.js";
import { Contender } from "./contender.js";

/** @import { Browser } from "@playwright/test" */
/** @import { Server } from "../../web/tests/support/server.js" */

const warmUpFrames = 240;
const rounds = 10;
const framesPerRound = 120;
const mostAdded = 0.1;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * A time means nothing unless both pages played the same game, and only the second kept it.
 * @param {Browser} browser
 */
async function checkGames(browser) {
  const pages = browser.contexts().flatMap((context) => context.pages());
  const read = async (game) => ({
    ...(await game.timeline()),
    hash: await game.hash(),
    phase: (await game.get("Director")).state.VanRunDirector.phase,
  });
  const [off, on] = await Promise.all(pages.map((page) => page.locator("pitlane-game").evaluate(read)));
  if (off.hash !== on.hash) throw new Error("Van Run went differently with its history kept.");
  if (on.phase !== "running") throw new Error(`Van Run was ${on.phase}, and not running.`);
  if (off.keeping || on.first === 0 || on.last - on.first < 59 * 60) throw new Error("The history was not full.");
  return on;
}

/**
 * What keeping the history for rewinding adds to a frame of Van Run. Snapshots fall on few frames, which a median
 * would leave out, so this compares means.
 * @param {Browser} browser
 * @param {Server} server
 * @returns {Promise<boolean>} whether the target was met
 */
export async function measureHistory(browser, server) {
  for (const folder of ["models", "sounds", "textures"]) {
    cpSync(join(repository, "scenes", folder), server.path(folder), { recursive: true });
  }
  server.write("win.jsonl", readFileSync(join(repository, "components/vanrun/testdata/win.jsonl")));
  const scene = server.copyScene("van-run.json");
  const contenders = [];
  for (const [label, query] of Object.entries({ Off: "", Kept: "?history" })) {
    const page = `${server.url}/scenes/index.html${query}`;
    contenders.push(await Contender.open(browser, { label, module: "van-run" }, page, scene));
    await contenders.at(-1).drive("run", warmUpFrames);
  }
  for (let round = 0; round < rounds; round++) {
    for (const contender of round % 2 ? contenders.toReversed() : contenders) await contender.measure(framesPerRound);
  }
  const { bytes } = await checkGames(browser);

  const [off, on] = contenders.map(({ samples }) => mean(samples.cpu));
  const added = on / off - 1;
  const verdict = `under ${mostAdded * 100}%: ${added < mostAdded ? "met" : "MISSED"}`;
  console.log(`\nVan Run: main thread per frame, mean of ${rounds * framesPerRound}\n`);
  console.log("| History | CPU time | Added | Memory | Target |\n|---|--:|--:|--:|---|");
  console.log(`| Off | ${off.toFixed(3)} ms | | | |`);
  console.log(
    `| Kept | ${on.toFixed(3)} ms | ${(added * 100).toFixed(1)}% | ${(bytes / 2 ** 20).toFixed(1)} MB | ${verdict} |`,
  );
  for (const contender of contenders) await contender.close();
  return added < mostAdded;
}

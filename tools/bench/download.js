import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { peersFolder } from "./bench.js";
import { bytes, median } from "./report.js";
import { atMost } from "./targets.js";

/** @import { Bench } from "./bench.js" */

const links = [
  { megabits: 10, latency: 40 },
  { megabits: 1.6, latency: 150 },
];

/**
 * Opens a scene of the built site in the player, with an empty cache, and waits until its first frame is drawn.
 * @param {Bench} bench
 * @param {string} scene
 * @param {{megabits: number, latency: number}} [link]
 */
async function coldStart(bench, scene, link) {
  const url = `${bench.siteURL()}?scene=${scene}`;
  const page = await bench.newPage();
  if (link) {
    const devtools = await page.context().newCDPSession(page);
    const rate = (link.megabits * 1e6) / 8;
    const conditions = { offline: false, latency: link.latency, downloadThroughput: rate, uploadThroughput: rate };
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", conditions);
  }
  await page.goto(url, { waitUntil: "commit" });
  const measured = await page.evaluate(async () => {
    await customElements.whenDefined("pitlane-game");
    while (!document.querySelector("pitlane-game")) await new Promise(requestAnimationFrame);
    const game = document.querySelector("pitlane-game");
    await game.ready;
    await game.pause();
    // It waits for every file that the picture needs.
    await game.screenshot();
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    return { seconds: performance.now() / 1000, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
  });
  await bench.closePages();
  return measured;
}

/** @param {Bench} bench */
export async function bytesBeforeFirstFrame(bench) {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  const babylon = brotliCompressSync(readFileSync(join(peersFolder, "babylonjs/babylon.js")), { params }).length;
  const target = atMost(1.1e6, "at most 1.1 MB");
  for (const scene of ["weapons-van.json", "van-run.json"]) {
    const work = `Bytes before the first frame of \`${scene}\`, brotli`;
    bench.report.compare(work, (await coldStart(bench, scene)).bytes, "`babylon.js` alone", babylon, bytes, target);
  }
}

/** @param {Bench} bench */
export async function throttledStart(bench) {
  for (const link of links) {
    const times = [];
    while (times.length < (bench.isQuick ? 1 : 3)) times.push((await coldStart(bench, "van-run.json", link)).seconds);
    const label = `Cold start of Van Run at ${link.megabits} Mbit/s and ${link.latency} ms †`;
    bench.report.figure(label, median(times), (seconds) => `${seconds.toFixed(1)} s`);
  }
}

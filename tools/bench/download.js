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

/** Runs in the page. A game draws in the animation frame that follows its `load` event. */
function watchFirstFrame() {
  const loaded = new Promise((resolve) => {
    document.addEventListener("load", ({ target }) => target.localName === "pitlane-game" && resolve(target), true);
  });
  window.firstFrame = loaded.then(async (game) => {
    await new Promise(requestAnimationFrame);
    const drawnAt = performance.now();
    const gl = game.shadowRoot.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const seconds = performance.now() / 1000;
    // Downloads that were under way count too, and a screenshot waits for them.
    await game.pause();
    await game.screenshot();
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const early = files.filter(({ startTime }) => startTime < drawnAt);
    return { seconds, bytes: early.reduce((sum, file) => sum + file.encodedBodySize, 0) };
  });
}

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
  await page.addInitScript(watchFirstFrame);
  await page.goto(url, { waitUntil: "commit" });
  const measured = await page.evaluate(() => window.firstFrame);
  await bench.closePages();
  return measured;
}

/** @param {Bench} bench */
export async function bytesBeforeFirstFrame(bench) {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  const babylon = brotliCompressSync(readFileSync(join(peersFolder, "babylonjs/babylon.js")), { params }).length;
  // That scene names no files, so this is an engine beside an engine.
  const ours = (await coldStart(bench, "weapons-van.json")).bytes;
  const target = atMost(1.1e6, "at most 1.1 MB");
  bench.report.compare("Bytes before the first frame, brotli", ours, "`babylon.js`", babylon, bytes, target);
  const vanRun = (await coldStart(bench, "van-run.json")).bytes;
  bench.report.figure("Bytes before the first frame of Van Run, with its models and sounds", vanRun, bytes);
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

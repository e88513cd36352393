// Takes the pictures in the README and the gallery: `node tools/screenshots/run.js [NAME…]`.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { go, repository } from "../../web/tests/support/build.js";
import { launchOptions } from "../../web/tests/support/chromium.js";
import { Server } from "../../web/tests/support/server.js";

/** @import { Page } from "@playwright/test" */

const picture = { width: 960, height: 600 };
const quality = 0.82;

/** @type {Record<string, {file: string, take: (page: Page) => Promise<Buffer>}>} */
const pictures = {
  "van-run": {
    file: "scenes/van-run.cover.webp",
    take: (page) => play(page, "van-run.json", "vanrun", { event: "destructible.destroyed", ticks: 9 }),
  },
  "space-golf": {
    file: "scenes/space-golf.cover.webp",
    take: (page) =>
      play(page, "space-golf.json", "spacegolf", { event: "spacegolf.level.started", skip: 7, ticks: 500 }),
  },
  editor: { file: "docs/pictures/editor.webp", take: edit },
};

const usage = `Usage: node tools/screenshots/run.js [NAME…]

Take the pictures in the README and the gallery again, and overwrite their files. With no name, take them all.

${Object.entries(pictures)
  .map(([name, { file }]) => `  ${name.padEnd(12)} ${file}`)
  .join("\n")}

Examples:
  node tools/screenshots/run.js editor`;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(pictures);
if (names.includes("--help") || names.includes("-h")) {
  console.log(usage);
  process.exit(0);
}
const unknown = names.find((name) => !Object.hasOwn(pictures, name));
if (unknown) {
  console.error(`There is no picture called ${unknown}.\n\n${usage}`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "pitlane-screenshots-"));
const binary = join(scratch, "pitlane");
const server = new Server({ binary, env: { PITLANE_WASM_DIR: scratch }, dir: join(repository, "scenes") });

/** @param {string} text */
const jsonLines = (text) => JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`);

/**
 * Plays a game's recorded win until some ticks after an event. The moment therefore survives a new recording.
 * @param {Page} page
 * @param {string} scene
 * @param {string} family the folder of components/ that has the recording
 * @param {{event: string, skip?: number, ticks: number}} moment skip is how many such events to let pass
 */
async function play(page, scene, family, moment) {
  const recording = join(repository, "components", family, "testdata/win.jsonl");
  const run = ["run", join(server.dir, scene), "--ticks", "10000", "--input", recording];
  const events = jsonLines(execFileSync(binary, run, { encoding: "utf8", maxBuffer: 1 << 28 }));
  const cue = events.filter(({ event }) => event === moment.event)[moment.skip ?? 0];
  if (!cue) throw new Error(`${recording} never reaches the ${moment.event} that the picture follows.`);
  const end = cue.tick + moment.ticks;
  const input = jsonLines(readFileSync(recording, "utf8")).filter(({ tick }) => tick <= end);

  const body = `<!doctype html><script type="module" src="pitlane.js"></script>
    <style>::part(hint), ::part(legend) { display: none }</style>
    <pitlane-game src="scenes/${scene}" style="position: fixed; inset: 0; height: 100vh" paused></pitlane-game>`;
  await page.route(`${server.url}/`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(server.url);
  const png = await page.locator("pitlane-game").evaluate(
    async (game, { input, end }) => {
      const settling = 8; // the last ticks are drawn, for the camera to catch up
      let tick = 0;
      const runTo = async (last) => {
        while (tick < last) {
          const ticks = Math.max(1, Math.min(last, end - settling) - tick);
          await game.step(ticks);
          tick += ticks;
          if (tick >= end - settling) await game.screenshot();
        }
      };
      for (const { tick, event, data } of input) {
        await runTo(tick - 1);
        await game.emit(event, data);
      }
      await runTo(end);
      return [...new Uint8Array(await (await game.screenshot()).arrayBuffer())];
    },
    { input, end },
  );
  return Buffer.from(png);
}

/** @param {Page} page */
async function edit(page) {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(`${server.url}/?scene=test-track.json&editor`);
  const game = page.locator("pitlane-game");
  await page.getByRole("option", { name: /^Car\b/ }).click();
  await game.evaluate((element) => element.stop());
  await game.evaluate((element) => element.screenshot());
  return page.screenshot();
}

/**
 * @param {Page} page
 * @param {Buffer} png
 */
async function toWebP(page, png) {
  const bytes = await page.evaluate(
    async ({ png, quality }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext("2d").drawImage(image, 0, 0);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/webp", quality })).arrayBuffer())];
    },
    { png: png.toString("base64"), quality },
  );
  return Buffer.from(bytes);
}

let browser;
try {
  go(["build", "-o", binary, "./tools/pitlane"]);
  go(["build", "-o", `${binary}.wasm`, "./wasm/pitlane"], { GOOS: "js", GOARCH: "wasm" });
  copyFileSync(join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js"), join(scratch, "wasm_exec.js"));
  await server.start();
  browser = await chromium.launch(launchOptions());
  for (const name of names) {
    const page = await browser.newPage({ viewport: picture, colorScheme: "dark" });
    page.setDefaultTimeout(180_000);
    const webp = await toWebP(page, await pictures[name].take(page));
    await page.close();
    writeFileSync(join(repository, pictures[name].file), webp);
    console.log(`${pictures[name].file}: ${Math.round(webp.length / 1000)} kB`);
  }
} finally {
  await browser?.close();
  await server.stop();
  rmSync(scratch, { recursive: true, force: true });
}

// Both renderers draw the same pictures. docs/rendering.md states the tolerance.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, test } from "./support/fixtures.js";
import { intersecting, lowCamera, panels, surfaces } from "./testdata/likeness-scenes.js";

/** Runs in the page: a PNG of 4 × 4 checks, as bytes. Its size is no power of two. */
async function checks(darkAlpha) {
  const context = new OffscreenCanvas(20, 12).getContext("2d");
  for (let i = 0; i < 16; i++) {
    const [x, y] = [i % 4, i >> 2];
    context.fillStyle = (x + y) % 2 ? `rgb(${60 + 40 * x} 90 160 / ${darkAlpha})` : `rgb(200 ${230 - 30 * y} 230)`;
    context.fillRect(5 * x, 3 * y, 5, 3);
  }
  return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
}

/** Runs in the page: plays a scene in both games and compares their pictures. */
async function compare([url, selected]) {
  const images = [];
  for (const game of document.querySelectorAll("pitlane-game")) {
    await game.load(url);
    await game.step(30);
    await game.select(selected);
    images.push(await createImageBitmap(await game.screenshot()));
  }
  const { width, height } = images[0];
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const [a, b] = images.map((image, i) => {
    context.drawImage(image, i * width, 0);
    return context.getImageData(i * width, 0, width, height).data;
  });
  // Edges are smoothed in different ways, so a pixel is held against the range of the other picture's nine.
  const strays = (from, other, at) => {
    const near = [-width, 0, width].flatMap((row) =>
      [-1, 0, 1].map((column) => other[at + 4 * (row + column)] ?? other[at]),
    );
    return from[at] < Math.min(...near) - 16 || from[at] > Math.max(...near) + 16;
  };
  let [sum, unlike] = [0, 0];
  for (let pixel = 0; pixel < a.length; pixel += 4) {
    const channels = [pixel, pixel + 1, pixel + 2];
    for (const at of channels) sum += Math.abs(a[at] - b[at]);
    if (channels.some((at) => Math.abs(a[at] - b[at]) > 16 && (strays(a, b, at) || strays(b, a, at)))) unlike++;
  }
  return {
    mean: sum / (3 * width * height),
    unlike: unlike / (width * height),
    colors: new Set(new Uint32Array(a.buffer)).size,
    png: canvas.toDataURL().split(",")[1],
  };
}

test("Ebitengine draws what WebGL draws", async ({ page, server }, testInfo) => {
  const messages = [];
  page.on("pageerror", (error) => messages.push(error.message));
  page.on("console", (message) => message.text().includes("(OpenGL, Performance,") || messages.push(message.text()));
  cpSync(join(repository, "scenes"), server.dir, { recursive: true });
  server.write("panels.gltf", panels());
  server.write("checks.png", Buffer.from(await page.evaluate(checks, 1)));
  server.write("cutout.png", Buffer.from(await page.evaluate(checks, 0)));
  for (const scene of [intersecting, lowCamera, surfaces]) server.write(`${scene.name}.json`, scene());
  const game = (renderer) => `<pitlane-game renderer="${renderer}" paused style="width: 320px"></pitlane-game>`;
  await server.open(page, game("webgl") + game("ebiten"));
  await page.evaluate(() => customElements.whenDefined("pitlane-game"));

  for (const { name, selected = [], mostUnlike = 0.01 } of [
    { name: "intersecting", selected: ["Green"], mostUnlike: 0.002 },
    { name: "lowCamera" },
    { name: "surfaces" },
    { name: "wormhole", selected: ["MouthA"], mostUnlike: 0.002 },
    { name: "atmosphere", selected: ["LeftPillar4"] },
    // Much of the track is finer than a pixel, where one sample and four disagree.
    { name: "test-track", mostUnlike: 0.025 },
    { name: "test-track-night", mostUnlike: 0.025 },
  ]) {
    const { mean, unlike, colors, png } = await page.evaluate(compare, [`/scenes/${name}.json`, selected]);
    const file = testInfo.outputPath(`${name}.png`);
    writeFileSync(file, png, "base64");
    expect.soft(colors, `colours in ${file}`).toBeGreaterThan(20);
    expect.soft(mean, `mean difference in ${file}`).toBeLessThan(4);
    expect.soft(unlike, `share of unlike pixels in ${file}`).toBeLessThan(mostUnlike);
  }
  expect(messages).toEqual([]);
});

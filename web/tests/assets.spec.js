import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pitlaneBinary, repository, test as served } from "./support/fixtures.js";
import { boxScene, expect, redShare, test } from "./support/site.js";

const { Sky } = boxScene();
const paving = readFileSync(join(repository, "scenes/textures/paving.png"));
const screenshot = (game) =>
  game.evaluate(async (element) => [...new Uint8Array(await (await element.screenshot()).arrayBuffer())]);

// Its first byte is "<", as a web page's is.
const corners = new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1]);
const buffer = Buffer.from(corners.buffer).fill(0x3c, 0, 1);
const triangle = JSON.stringify({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
  textures: [{ source: 0 }],
  images: [{ uri: "../paving.png" }],
  buffers: [{ uri: "corners.bin", byteLength: 60 }],
  bufferViews: [{ buffer: 0, byteLength: 60 }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, -1, 0], max: [1, 1, 0] },
    { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: "VEC2" },
  ],
});

test("files load once before the first tick, and later ones give the hash of pitlane run", async ({
  page,
  site,
}, testInfo) => {
  const files = {
    "level/scene.json": JSON.stringify({
      Sky,
      Sign: { components: { Mesh: { src: "m/sign.gltf" } } },
      Tile: { components: { MeshPrimitive: { position: [2, 0, 0], material: { albedoTexture: "paving.png" } } } },
      Lost: { components: { Mesh: { src: "gone.glb", position: [-2, 0, 0] } } },
      Lazy: { components: { Mesh: { src: "m/late.gltf", autoLoad: false } } },
    }),
    "level/m/sign.gltf": triangle,
    "level/m/late.gltf": triangle,
    "level/m/corners.bin": buffer,
    "level/paving.png": paving,
  };
  for (const [name, content] of Object.entries(files)) {
    site.put(name, content);
    mkdirSync(dirname(testInfo.outputPath(name)), { recursive: true });
    writeFileSync(testInfo.outputPath(name), content);
  }
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  const releaseImage = site.hold("level/paving.png");
  await site.open(page, '<pitlane-game id="game" paused src="level/scene.json"></pitlane-game>');
  await page.evaluate(() => {
    Object.assign(window, { log: [], loaded: [] });
    game.on("mesh.*", ({ entityId }, name) => log.push(`${name} ${entityId}`));
    game.addEventListener("progress", (event) => loaded.push(event.loaded));
    game.ready.then(() => log.push("ready"));
  });
  await expect.poll(() => site.requests, { timeout: 30_000 }).toContain("level/paving.png");
  const before = await page.evaluate(() => ({ log, loaded: loaded.at(-1) ?? 0 }));
  expect(before.log).toEqual([]);
  releaseImage();

  const game = page.locator("#game");
  const first = await screenshot(game);
  expect(await page.evaluate(() => loaded.at(-1))).toBeGreaterThanOrEqual(before.loaded + paving.length);
  expect(warnings.filter((text) => /scene.json:1:\d+: warning: .*gone.glb.*404/.test(text))).toHaveLength(1);
  await page.evaluate(() => game.restart());
  expect(await screenshot(game)).toEqual(first);

  const releaseModel = site.hold("level/m/late.gltf");
  const hash = page.evaluate(() => {
    game.step(2);
    game.emit("mesh.load", { entityId: "Lazy" });
    game.step(3);
    return game.hash();
  });
  await expect.poll(() => site.requests).toContain("level/m/late.gltf");
  releaseModel();
  const run = execFileSync(
    pitlaneBinary(),
    ["run", testInfo.outputPath("level/scene.json"), "--ticks", "5", "--input", "-"],
    { input: '{"tick":3,"event":"mesh.load","data":{"entityId":"Lazy"}}', stdio: "pipe" },
  );
  expect(await hash).toBe(JSON.parse(String(run).trim().split("\n").at(-1)).hash);
  expect((await page.evaluate(() => log)).join()).toBe(
    "ready,mesh.loading Sign,mesh.loaded Sign,mesh.loading Lost,mesh.error Lost,mesh.load Lazy,mesh.loading Lazy,mesh.loaded Lazy",
  );
  expect(site.requests.filter((name) => name.startsWith("level/")).sort()).toEqual(
    [...Object.keys(files), "level/gone.glb"].sort(),
  );

  // A file that never comes holds up only its own scene.
  site.hold("slow.glb", "never sent");
  const slow = page.evaluate(() =>
    game.load({ A: { components: { Mesh: { src: "slow.glb" } } } }).catch((e) => e.code),
  );
  await expect.poll(() => site.requests).toContain("slow.glb");
  await page.evaluate(() => game.load({}).then(() => game.step()));
  expect(await slow).toBe("overtaken");
});

served("saving a model swaps it in play, and a broken save keeps the last good one", async ({ page, server }) => {
  const source = (color) =>
    JSON.stringify([
      { op: "material", material: 1, color },
      { op: "box", object: "box", size: [2, 2, 2], material: 1 },
    ]);
  server.write("box.model.json", source([1, 0, 0]));
  const scene = server.write("a.json", { Sky, Box: { components: { Mesh: { src: "model:box" } } } });
  await server.open(page, `<pitlane-game paused src="${scene}" style="width:320px"></pitlane-game>`);
  const game = page.locator("pitlane-game");
  const red = async () => redShare(page, await screenshot(game));
  const hash = await game.evaluate((element) => element.step(30).then(() => element.hash()));
  expect(await red()).toBeGreaterThan(0.02);

  server.write("box.model.json", '[\n{"op": "bix"}]');
  await expect(game.getByRole("alert")).toContainText("box.model.json:2:");
  expect(await red()).toBeGreaterThan(0.02);

  server.write("box.model.json", source([0, 0, 1]));
  await expect(game.getByRole("alert")).toHaveCount(0);
  expect(await red()).toBe(0);
  expect(await game.evaluate((element) => element.hash())).toBe(hash);
});

// What is particular to renderer="ebiten". The tests tagged @contract run with it too.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository, test as served } from "./support/fixtures.js";
import { boxScene, canvasOf, carScene, expect, redShare, Site, test } from "./support/site.js";

test.use({ renderer: "ebiten" });

/** All that a game must keep when it moves to another engine. */
const stateOf = (page) =>
  page.evaluate(async () => {
    const { revision, ...stats } = await game.stats();
    const { camera, selection, free } = await game.view();
    return { stats, camera, selection, free, hash: await game.hash(), source: await game.source() };
  });

served("the founding scenes and the test track give the same hashes with both renderers", async ({ page, server }) => {
  cpSync(join(repository, "scenes"), server.dir, { recursive: true });
  const hashes = { webgl: [], ebiten: [] };
  // Off screen, they draw only the first picture of a scene that has files.
  const style = "position: fixed; bottom: 200vh; width: 64px";
  const tag = (name) => `<pitlane-game id="${name}" renderer="${name}" style="${style}" paused></pitlane-game>`;
  await server.open(page, Object.keys(hashes).map(tag).join(""));
  for (const [id, list] of Object.entries(hashes)) {
    await page.locator(`#${id}`).focus();
    for (const name of ["weapons-van", "wormhole", "lifetime", "test-track"]) {
      await page.evaluate(([id, name]) => window[id].load(`${name}.json`), [id, name]);
      for (const [action, key, ticks] of [
        ["down", "w", 25],
        ["down", "a", 16],
        ["up", "a", 60],
        ["up", "w", 20],
      ]) {
        await page.keyboard[action](key);
        list.push(await page.evaluate(([id, n]) => window[id].step(n).then(() => window[id].hash()), [id, ticks]));
      }
    }
    expect(await page.evaluate((id) => window[id].diagnostics(), id)).toEqual([]);
  }
  expect(hashes.ebiten).toEqual(hashes.webgl);
  expect(new Set(hashes.webgl).size).toBe(16);
  await expect(page.locator("iframe")).toHaveCount(1);
});

test("a game outlives a lost context and a change of renderer", async ({ page, site }) => {
  const scene = carScene();
  scene.Car.components.MeshPrimitive.color = [1, 0, 0];
  const element = await site.play(page, scene);
  const red = async () => redShare(page, await element.screenshot());
  const lose = () =>
    canvasOf(page, "ebiten").evaluate(async (canvas) => {
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
    });
  await test.step("a click leaves tick 0 as it was loaded, so an edit still equals a load", async () => {
    await element.click();
    const ids = await page.evaluate(async () => {
      const { Car, Sky } = JSON.parse(await game.source());
      await game.edit([{ op: "text", text: JSON.stringify({ Sky, Car }) }]);
      const ids = await game.entities();
      await game.load("scene.json");
      return ids;
    });
    expect(ids).toEqual(["Sky", "Car"]);
  });
  const sources = await page.evaluate(async () => {
    const sources = [await game.source()];
    for (const width of [2, 3, 4]) {
      await game.set("Car", "MeshPrimitive", "width", width);
      sources.push(await game.source());
    }
    await game.undo();
    await game.spawn("Extra", { components: { MeshPrimitive: {} } });
    await game.setTimeScale(0.5);
    await game.select(["Car"]);
    await game.setView({ eye: [0, 4, -5], target: [0, 0, 1] });
    window.heard = [];
    for (const type of ["load", "change", "error"]) game.addEventListener(type, () => heard.push(type));
    game.on("keyboard.keyup", ({ code }) => heard.push(code));
    return sources;
  });
  await element.click();
  await page.keyboard.down("w");
  await page.evaluate(() => game.step(20));
  const before = await stateOf(page);
  async function expectKept() {
    await expect.poll(red).toBeGreaterThan(0.01);
    await expect(element.getByRole("status")).toBeHidden();
    expect(await stateOf(page)).toEqual(before);
  }

  await test.step("it carries on by itself after a loss", async () => {
    await lose().catch(() => {}); // the frame may be gone before it answers
    await expectKept();
  });

  await test.step("after another soon afterwards, it waits for a click", async () => {
    await page.locator("iframe").evaluate((frame) => {
      frame.contentDocument
        .querySelector("canvas")
        .getContext("webgl2")
        .getExtension("WEBGL_lose_context")
        .loseContext();
    });
    await expect(element.getByRole("status")).toContainText("Waiting for graphics");
    await element.click({ position: { x: 4, y: 130 } });
    await expectKept();
  });

  await test.step("a renderer that cannot be fetched leaves the game as it is", async () => {
    site.put("pitlane.wasm", (response) => response.writeHead(404).end());
    await page.evaluate(() => game.removeAttribute("renderer"));
    await expect(element.getByRole("alert")).toContainText(/404.*pitlane\.wasm/);
    expect(await stateOf(page)).toEqual(before);
    expect(await page.evaluate(() => heard.splice(0))).toEqual(["error"]);
  });

  site.put("pitlane.wasm", readFileSync(join(process.env.PITLANE_TEST_BUILD, "pitlane.wasm")));
  for (const [renderer, frames] of [
    ["webgl", 0],
    ["ebiten", 1],
  ]) {
    await page.evaluate((name) => Object.assign(game, { renderer: name }).stats(), renderer);
    await expect(page.locator("iframe")).toHaveCount(frames);
    await expect(element.getByRole("alert")).toBeHidden();
    await expectKept();
  }

  await page.keyboard.up("w");
  expect(await page.evaluate(() => heard)).toEqual(["KeyW"]);
  const travelled = await page.evaluate(async () => {
    await game.redo();
    const texts = [await game.source()];
    while (await game.undo()) texts.unshift(await game.source());
    return texts;
  });
  expect(travelled).toEqual(sources);
  expect(site.requests.filter((name) => name === "page.html")).toHaveLength(1);
});

test("it runs under the documented policy from a second origin, beside the `wasm` named", async ({
  page,
  site,
  program,
}) => {
  const assets = await new Site({ ...program, "own-ebiten.wasm": program["pitlane-ebiten.wasm"] }).start();
  try {
    const { origin } = new URL(assets.url);
    assets.headers["Access-Control-Allow-Origin"] = "*";
    site.headers["Content-Security-Policy"] =
      `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src 'self' ${origin}; ` +
      "require-trusted-types-for 'script'; style-src 'self'; img-src data:";
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    site.put("box.json", boxScene());
    const html = `<pitlane-game id="game" src="box.json" wasm="${assets.url}own.wasm?v=2" paused></pitlane-game>`;
    await site.open(page, html, { script: `${assets.url}pitlane.js` });
    await expect.poll(async () => redShare(page, await page.locator("#game").screenshot())).toBeGreaterThan(0.02);
    expect(assets.requests.filter((name) => name.endsWith(".wasm"))).toEqual(["own-ebiten.wasm"]);
    expect(complaints).toEqual([]);
  } finally {
    assets.stop();
  }
});

import { boxScene, canvasOf, expect, frames, redShare, spy, test } from "./support/site.js";

const tick = (page) => page.evaluate(async () => (await game.stats()).tick);

const wasmOf = (renderer) => (renderer === "ebiten" ? "pitlane-ebiten.wasm" : "pitlane.wasm");

test.beforeEach(({ page }) => spy(page));

test("it changes nothing outside itself @contract", async ({ page, site }) => {
  site.put("box.json", boxScene());
  const html = '<input id="field"><pitlane-game id="game" src="box.json"></pitlane-game><div class="tall"></div>';
  await site.open(page, html, { script: "" });
  await page.locator("#field").focus();
  const outside = () =>
    page.evaluate(() => ({
      globals: Object.getOwnPropertyNames(window),
      markup: document.documentElement.outerHTML,
      sheets: [document.styleSheets.length, document.adoptedStyleSheets.length],
      place: [document.activeElement.id, scrollY],
      history: history.length,
      process: JSON.stringify(window.process),
    }));
  await page.evaluate(() => {
    window.process = { env: {} }; // as some bundlers leave
    scrollTo(0, 10);
  });
  const before = await outside();
  await page.evaluate(() => import("./pitlane.js").then(() => game.ready));
  await expect.poll(() => tick(page)).toBeGreaterThan(2);
  expect(await outside()).toEqual(before);
});

test("it follows its box and the pixel ratio @contract", async ({ page, site, renderer }) => {
  await site.play(page, boxScene());
  const size = () => canvasOf(page, renderer).evaluate(({ width, height }) => [width, height]);
  await expect.poll(size).toEqual([240, 135]);
  await page.evaluate(() => Object.assign(game.style, { width: "100px", height: "150px" }));
  await expect.poll(size).toEqual([100, 150]);

  const devtools = await page.context().newCDPSession(page);
  const zoom = (deviceScaleFactor) =>
    devtools.send("Emulation.setDeviceMetricsOverride", {
      width: 640 / deviceScaleFactor,
      height: 400 / deviceScaleFactor,
      deviceScaleFactor,
      mobile: false,
    });
  await zoom(2);
  await expect.poll(size).toEqual([200, 300]);
  await zoom(4);
  await expect.poll(size).toEqual([400, 600]);
  await page.evaluate(() => game.setAttribute("max-pixel-ratio", "1.5"));
  await expect.poll(size).toEqual([150, 225]);
});

test("a clear colour with no alpha shows the page behind it @contract", async ({ page, site }) => {
  const element = await site.play(page, { clearColor: [0, 0, 0, 0], entities: { Sky: boxScene().Sky } });
  await page.evaluate(() => document.body.style.setProperty("background", "red"));
  await frames(page);
  expect(await redShare(page, await element.screenshot())).toBeGreaterThan(0.95);
});

test("three games have their own state and input, and one download and compile @contract", async ({
  page,
  site,
  renderer,
}) => {
  site.put("box.json", boxScene());
  await site.open(
    page,
    ["a", "b", "c"].map((id) => `<pitlane-game id="${id}" src="box.json" paused></pitlane-game>`).join(""),
  );
  await page.evaluate(async () => {
    window.keys = [];
    for (const game of [a, b, c]) game.on("keyboard.keydown", ({ code }) => keys.push([game.id, code]));
    await Promise.all([a.step(1), b.step(2), c.step(3)]);
  });
  await page.locator("#b").click();
  await page.keyboard.press("w");
  const ticks = await page.evaluate(() => Promise.all([a, b, c].map(async (game) => (await game.stats()).tick)));
  expect(ticks).toEqual([1, 2, 3]);
  expect(await page.evaluate(() => keys)).toEqual([["b", "KeyW"]]);
  expect(site.requests.filter((name) => name.includes("wasm")).sort()).toEqual([wasmOf(renderer), "wasm_exec.js"]);
  expect(await page.evaluate(() => seen.compiles)).toBe(1);
});

test("it rests when unseen, does not rush on return, and is idle while paused @contract", async ({ page, site }) => {
  await site.play(page, boxScene(), "", '<div class="tall"></div>');
  const work = () => page.evaluate(() => [seen.clears, seen.frames]);
  async function expectIdle() {
    await frames(page, 5);
    const before = await work();
    await frames(page, 20);
    expect(await work()).toEqual(before);
  }
  /** Counts the ticks of the first frame that draws after `comeBack`. */
  const ticksOnReturn = (comeBack) =>
    page.evaluate(`(async () => {
      const [{ tick }, { clears }] = [await game.stats(), seen];
      ${comeBack};
      while (seen.clears === clears) await new Promise(requestAnimationFrame);
      return (await game.stats()).tick - tick;
    })()`);
  const setHidden = (hidden) =>
    `Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
     document.dispatchEvent(new Event("visibilitychange"))`;

  for (const [leave, comeBack] of [
    ["scrollTo(0, 2000)", "scrollTo(0, 0)"],
    [setHidden(true), setHidden(false)],
  ]) {
    const running = await tick(page);
    await expect.poll(() => tick(page)).toBeGreaterThan(running);
    await page.evaluate(leave);
    await expectIdle();
    expect(await ticksOnReturn(comeBack)).toBe(0);
  }

  await page.evaluate(() => game.pause());
  await expectIdle();
  const [clears, asked] = await work();
  await page.evaluate(() => Promise.all([game.stats(), game.view(), game.get("Box")]));
  expect(await work(), "what the tools poll asks for no frame").toEqual([clears, asked]);
  await page.evaluate(() => game.query());
  await frames(page);
  expect((await work())[0]).toBe(clears);
  await page.evaluate(() => game.set("Box", "MeshPrimitive", "width", 2));
  await expect.poll(async () => (await work())[0]).toBeGreaterThan(clears);
  await expectIdle();
});

test("it survives the loss of its context, whether or not the browser gives it back", async ({ page, site }) => {
  const element = await site.play(page, boxScene());
  const hash = await page.evaluate(() => game.step(9).then(() => game.hash()));
  const red = async () => redShare(page, await element.screenshot());
  const restorers = [
    () => page.evaluate(() => loss.restoreContext()),
    () => element.click({ position: { x: 4, y: 130 } }),
  ];
  for (const restore of restorers) {
    await expect.poll(red).toBeGreaterThan(0.02);
    await page.locator("canvas").evaluate((canvas) => {
      window.loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      loss.loseContext();
    });
    await expect(element.getByRole("status")).toContainText("Waiting for graphics");
    await restore();
    await expect(element.getByRole("status")).toBeHidden();
  }
  await expect.poll(red).toBeGreaterThan(0.02);
  expect(await page.evaluate(() => game.hash())).toBe(hash);
});

test("50 mounts and removals leave memory, listeners and contexts level", async ({ page, site }) => {
  test.slow();
  site.put("box.json", boxScene());
  await site.open(page);
  const devtools = await page.context().newCDPSession(page);
  async function cycle(count) {
    await page.evaluate(async (left) => {
      while (left--) {
        const game = Object.assign(document.createElement("pitlane-game"), { src: "box.json" });
        game.on("tick", () => {});
        document.body.append(game);
        game.focus();
        await game.step(1);
        if (left % 10 === 0) await game.screenshot();
        game.remove();
        await new Promise((resolve) => setTimeout(resolve));
      }
    }, count);
    await frames(page);
    for (let i = 0; i < 3; i++) await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const live = await page.evaluate(() => [seen.liveContexts(), seen.instances.filter((ref) => ref.deref()).length]);
    return { held: { nodes, jsEventListeners, live }, usedSize };
  }
  const before = await cycle(2);
  const after = await cycle(50);
  expect(after.held).toEqual({ ...before.held, live: [0, 0] });
  expect(after.usedSize - before.usedSize).toBeLessThan(1e6);
});

test("a move keeps the game, and a removal mid-load leaves none @contract", async ({ page, site, renderer }) => {
  const release = site.hold(wasmOf(renderer));
  site.put("box.json", boxScene());
  await site.open(page, '<pitlane-game id="early" src="box.json" paused></pitlane-game><div id="other"></div>');
  const running = () => page.evaluate(() => ({ contexts: seen.liveContexts(), started: seen.instances.length }));
  await expect.poll(() => site.requests).toContain(wasmOf(renderer));
  const codes = await page.evaluate(() => {
    window.game = early;
    const waiting = [game.ready, game.stats()];
    game.remove();
    return Promise.all(waiting.map((call) => call.catch(({ code }) => code)));
  });
  expect(codes).toEqual(["removed", "removed"]);
  expect(await running()).toEqual({ contexts: 0, started: 0 });

  release();
  await page.evaluate(async () => {
    document.body.append(game);
    await game.ready;
    await game.step(7);
    game.remove();
    await null;
    document.body.append(game);
    await new Promise((resolve) => setTimeout(resolve, 10));
    other.append(game);
  });
  await frames(page);
  expect(await tick(page)).toBe(7);
  expect(await running()).toEqual({ contexts: 1, started: 1 });
  await expect.poll(async () => redShare(page, await page.locator("#early").screenshot())).toBeGreaterThan(0.02);
  await page.evaluate(() => game.resume());
  await expect.poll(() => tick(page)).toBeGreaterThan(7);

  await page.evaluate(() => game.remove());
  await expect.poll(running).toEqual({ contexts: 0, started: 1 });
  await page.evaluate(() => document.body.append(game));
  expect(await tick(page)).toBe(0);
  expect(await running()).toEqual({ contexts: 1, started: 2 });
  await expect.poll(async () => redShare(page, await page.locator("#early").screenshot())).toBeGreaterThan(0.02);
});

import { execFileSync } from "node:child_process";
import { repository } from "./support/build.js";
import { boxScene, expect, frames, redShare, Site, test } from "./support/site.js";

const poster =
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="red"/></svg>';

/** Adds a game, and gives what `ready` rejected with and the details of its error events. */
function addFailingGame(page, attributes) {
  return page.evaluate(async (given) => {
    const game = Object.assign(document.createElement("pitlane-game"), { id: "game", paused: true }, given);
    const events = [];
    game.addEventListener("error", ({ detail }) => events.push(detail));
    document.body.replaceChildren(game);
    const codes = await Promise.all([game.ready, game.stats()].map((call) => call.catch(({ code }) => code)));
    return { codes, events };
  }, attributes);
}

async function expectFailure(page, attributes, code, text) {
  const { codes, events } = await addFailingGame(page, attributes);
  expect(codes).toEqual([code, code]);
  expect(events).toMatchObject([{ code, message: expect.stringMatching(text) }]);
  await expect(page.getByRole("alert")).toContainText(text);
  await expect(page.getByRole("progressbar")).toBeHidden();
}

test("loading shows the poster and progress, and a wrong MIME type works", async ({ page, site, program }) => {
  const wasm = program["pitlane.wasm"];
  const half = Math.ceil(wasm.length / 2);
  let finish;
  site.put("poster.svg", poster);
  site.put("pitlane.wasm", (response) => {
    response.writeHead(200, { "Content-Type": "text/plain", "Content-Length": wasm.length });
    response.write(wasm.subarray(0, half));
    finish = () => response.end(wasm.subarray(half));
  });
  const scene = `<script type="application/json">{"Inline": {"components": {}}} // a comment</script>`;
  await site.open(page, `<pitlane-game id="game" paused poster="poster.svg">${scene}</pitlane-game>`);
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "50");
  expect(await redShare(page, await page.locator("#game").screenshot())).toBeGreaterThan(0.5);

  await page.evaluate(() => {
    window.events = [];
    for (const type of ["progress", "load"]) game.addEventListener(type, (event) => events.push([type, event.loaded]));
  });
  finish();
  expect(await page.evaluate(() => game.entities())).toEqual(["Inline"]);
  expect(await page.evaluate(() => events.slice(-2))).toEqual([
    ["progress", wasm.length],
    ["load", undefined],
  ]);
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await redShare(page, await page.locator("#game").screenshot())).toBe(0);
});

test("each bad download has its own message and error event, and can be tried again", async ({
  page,
  site,
  program,
}) => {
  const wasm = program["pitlane.wasm"];
  site.put("box.json", boxScene());
  site.put("fallback.wasm", "<!doctype html><title>Home</title>");
  site.put("fallback.json", "\n<!doctype html><title>Home</title>");
  site.put("short.wasm", wasm.subarray(0, 100_000));
  site.put("other.wasm", "PK not a program");
  site.put("dropped.wasm", (response) => {
    response.writeHead(200, { "Content-Length": wasm.length });
    response.write(wasm.subarray(0, 100_000), () => response.socket.end());
  });
  await site.open(page);

  await expectFailure(page, { wasm: "fallback.wasm" }, "html", /fallback\.wasm is an HTML page/);
  await expectFailure(page, { wasm: "short.wasm" }, "truncated", /short\.wasm is cut off/);
  await expectFailure(page, { wasm: "dropped.wasm" }, "truncated", /dropped\.wasm was cut off/);
  await expectFailure(page, { wasm: "other.wasm" }, "program", /other\.wasm is not WebAssembly/);
  await expectFailure(page, { src: "fallback.json" }, "html", /fallback\.json is an HTML page/);
  await expectFailure(page, { src: "missing.json" }, "http", /404.*missing\.json/);
  expect(await page.evaluate(() => game.sceneURL)).toBe(`${site.url}missing.json`);
  await expectFailure(page, { wasm: "late.wasm" }, "http", /404.*late\.wasm/);

  site.put("late.wasm", wasm);
  const entities = await page.evaluate(async () => {
    game.src = "box.json";
    await game.ready;
    return game.entities();
  });
  expect(entities).toEqual(["Box", "Sky"]);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a browser without WebGL2 is told so, and downloads no wasm", async ({ page, site }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await site.open(page);
  await expectFailure(page, {}, "webgl", /cannot draw WebGL2/);
  expect(site.requests).not.toContain("pitlane.wasm");
});

test("a policy without wasm-unsafe-eval is named", async ({ page, site }) => {
  site.headers["Content-Security-Policy"] = "script-src 'self'";
  await site.open(page);
  await expectFailure(page, {}, "policy", /Add 'wasm-unsafe-eval' to script-src/);
});

test("a broken scene shows its places as text, over the last good scene, until it is mended", async ({
  page,
  site,
}) => {
  const id = "<img src=x onerror=alert(1)>";
  const broken = `{\n  "${id}": { "components": {\n    "MeshPrimitive": { "primitive": "sphear" } } } /* ${id} */\n}`;
  site.put("broken.json", broken);
  await site.open(page);
  const { events } = await addFailingGame(page, { src: "broken.json" });
  expect(events).toMatchObject([{ code: "scene", diagnostics: [{ severity: "error", line: 3, column: 37 }] }]);
  const alert = page.getByRole("alert");
  await expect(alert).toContainText("broken.json:3:37");
  await expect(alert).toContainText(id);
  await expect(alert.locator("mark")).toHaveText('"sphear"');
  await expect(alert.locator(".suggestion")).toContainText("sphere");
  await expect(alert.locator("img")).toHaveCount(0);

  await page.evaluate((text) => game.reload(text).then(() => game.ready), broken.replace("sphear", "sphere"));
  await expect(alert).toBeHidden();

  const longLine = `/* ${"é".repeat(200)} */${broken.replaceAll("\n", "")}`;
  const refusal = await page.evaluate((text) => game.reload(text).catch((error) => error.diagnostics.length), longLine);
  expect(refusal).toBe(1);
  await expect(alert.locator("mark")).toHaveText('"sphear"');
  expect(await page.evaluate(() => game.entities())).toEqual([id]);
  await alert.getByRole("button", { name: "Dismiss" }).click();
  await expect(alert).toBeHidden();
});

test("of two quick src changes the last wins, however slow the first", async ({ page, site }) => {
  await site.play(page, boxScene("First"));
  const release = site.hold("slow.json", boxScene("Slow"));
  site.put("fast.json", boxScene("Fast"));
  await page.evaluate(() => {
    window.events = [];
    for (const type of ["load", "error"]) game.addEventListener(type, ({ detail }) => events.push(detail.url));
    game.src = "slow.json";
    window.waiting = game.entities();
  });
  await expect.poll(() => site.requests).toContain("slow.json");
  await page.evaluate(() => {
    game.src = "fast.json";
    return game.ready;
  });
  release();
  await frames(page);
  expect(await page.evaluate(() => Promise.all([waiting, game.entities()]))).toEqual(Array(2).fill(["Fast", "Sky"]));
  expect(await page.evaluate(() => events)).toEqual([`${site.url}fast.json`]);

  const outcomes = await page.evaluate(() =>
    Promise.all([
      game.load("slow.json").catch(({ code }) => code),
      game.load("scene.json").then(() => game.entities()),
    ]),
  );
  expect(outcomes).toEqual(["overtaken", ["First", "Sky"]]);

  const readyAfterFailure = await page.evaluate(() => {
    game.src = "slow.json";
    game.load("missing.json").catch(() => {});
    return game.ready.catch(({ code }) => code);
  });
  expect(readyAfterFailure).toBe("http");
});

test("a lazy game loads when it comes near, or when it is called", async ({ page, site }) => {
  site.put("a.json", boxScene("A"));
  site.put("b.json", boxScene("B"));
  const lazy = (id) => `<pitlane-game id="${id}" src="${id}.json" loading="lazy" paused></pitlane-game>`;
  await site.open(page, `<div class="tall"></div>${lazy("a")}<div class="tall"></div>${lazy("b")}`);
  await frames(page, 5);
  expect(site.requests.filter((name) => /\.(json|wasm)$/.test(name))).toEqual([]);
  await page.evaluate(() => {
    a.scrollIntoView();
    return a.ready;
  });
  expect(site.requests).not.toContain("b.json");
  expect(await page.evaluate(() => b.entities())).toEqual(["B", "Sky"]);
});

test("it runs from a second origin, in a sub-path, under the documented policy", async ({ page, site, program }) => {
  const assets = await new Site(program).start();
  try {
    const { origin } = new URL(assets.url);
    assets.headers["Access-Control-Allow-Origin"] = "*";
    assets.put("box.json", boxScene());
    site.headers["Content-Security-Policy"] = [
      "default-src 'none'",
      `script-src ${origin} 'wasm-unsafe-eval'`,
      `connect-src ${origin}`,
      "require-trusted-types-for 'script'",
      `style-src ${site.url}page.css; img-src data:`, // the test page's own
    ].join("; ");
    await page.addInitScript(() => {
      window.violations = [];
      addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
    });
    const html = `<pitlane-game id="game" src="${assets.url}box.json" paused></pitlane-game>`;
    await site.open(page, html, { script: `${assets.url}pitlane.js` });
    await page.evaluate(() => game.ready);
    await frames(page);
    expect(await redShare(page, await page.locator("#game").screenshot())).toBeGreaterThan(0.02);
    await page.evaluate(() => game.reload("{,").catch(() => {}));
    await expect(page.getByRole("alert")).toHaveCSS("border-radius", "12px");
    expect(await page.evaluate(() => violations)).toEqual([]);
    expect(site.requests).toEqual(["page.html", "page.css"]);
  } finally {
    assets.stop();
  }
});

test("importing it late, twice, or without a DOM is harmless", async ({ page, site }) => {
  site.put("box.json", boxScene());
  await site.open(page, '<pitlane-game id="game"></pitlane-game>', { script: "" });
  const result = await page.evaluate(async () => {
    Object.assign(game, { src: "box.json", paused: true });
    const { PitlaneGame } = await import("./pitlane.js");
    await import("./pitlane.js?again");
    return [game instanceof PitlaneGame, await game.entities(), (await game.stats()).paused];
  });
  expect(result).toEqual([true, ["Box", "Sky"], true]);

  const script = 'console.log(Object.keys(await import("./web/pitlane.js")).join())';
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: repository });
  expect(String(printed)).toBe("PitlaneGame\n");
});

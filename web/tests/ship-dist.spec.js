import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { blocks } from "./manual-support.js";
import { go } from "./support/build.js";
import { expect, repository, Server, shippedScene, test } from "./support/fixtures.js";
import { entitiesOn, entitiesWithEbiten, run, trianglesAuthoredOn, withFileHost, workspace } from "./support/ship.js";

const at = workspace();
test.use({ deviceScaleFactor: 0.25 }); // the picture is drawn in software

const app = {
  "package.json": `{ "private": true, "type": "module" }`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><pitlane-game paused src="level.json"></pitlane-game>
    <script type="module" src="main.ts"></script>`,
  "public/level.json": shippedScene("wormhole.json"),
  "main.ts": `import "pitlane";
    const game = document.querySelector("pitlane-game")!;
    game.on("gravity.body.jumped", (jump) => { document.title = jump.bodyId.toUpperCase(); });
    void game.step(100);`,
  "mistakes.ts": `import "pitlane";
    const game = document.createElement("pitlane-game");
    // @ts-expect-error The payload has no such field.
    game.on("gravity.body.jumped", (jump) => jump.body);
    // @ts-expect-error An id is text.
    game.on("gravity.body.jumped", (jump) => jump.bodyId.toFixed());
    // @ts-expect-error A key's code is text.
    void game.emit("keyboard.keydown", { code: 5 });
    void game.model.open({ document: "car" }).then(({ head }) => game.model.close({ document: "car", expected: head }));
    void game.merge("{}", "{}", { prefer: "ours" });
    // @ts-expect-error
    void game.merge("{}", "{}", { prefer: "mine" });
    // @ts-expect-error A change needs the head that it expects.
    void game.model.history({ document: "car", action: "undo" });`,
};

test.beforeAll(async () => {
  test.setTimeout(300_000);
  // Each mix of settings compiles the standard library anew, so the binary takes those of determinism.spec.js.
  // Through -exec they reach only what the dist tool builds, and not the tool itself.
  const env = { GOFLAGS: `${go(["env", "GOFLAGS"])} "-exec=env GOAMD64=v3"` };
  await run("make", ["dist", `DIST=${at("dist")}`, "VERSION=1.2.3"], { cwd: repository, env });
  mkdirSync(at("app/public"), { recursive: true });
  for (const [name, text] of Object.entries(app)) writeFileSync(at("app", name), text);
  await run("npm", ["install", "--offline", "--no-audit", "--no-fund", at("dist/pitlane-1.2.3.tgz")], {
    cwd: at("app"),
  });
});

test("the binary starts and serves a project with no Go on the machine", async ({ page }) => {
  const [binary, env] = [at("dist/pitlane"), { PATH: "", GOROOT: "" }];
  expect(readFileSync(binary).includes(repository), "it names the checkout").toBe(false);
  expect(await run(binary, ["--version"], { env })).toBe("pitlane v1.2.3\n");
  await run(binary, ["new", "demo"], { cwd: at(), env });
  const server = new Server({ binary, env, dir: at("demo") });
  try {
    await server.start();
    expect(await entitiesOn(page, `${server.url}/scenes/`)).toContain("Car");
    expect(await trianglesAuthoredOn(page)).toBe(12);
    expect(await entitiesWithEbiten(page)).toContain("Car");
  } finally {
    await server.dispose();
  }
});

test("the npm package types its events and their payloads", async () => {
  const flags = ["--noEmit", "--strict", "--module", "preserve", "--target", "es2022"];
  const tsc = join(repository, "node_modules/.bin/tsc");
  const manual = blocks("ts").map(({ place, text }) => [`${place.replace(/\W/g, "-")}.ts`, text]);
  for (const [name, text] of manual) writeFileSync(at("app", name), text);
  expect(
    await run(tsc, [...flags, "main.ts", "mistakes.ts", ...manual.map(([name]) => name)], { cwd: at("app") }),
  ).toBe("");
});

test("the npm package works through Vite's dev server and its build", async ({ page }) => {
  const config = { root: at("app"), configFile: false, logLevel: "error" };
  const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  try {
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    await expect(page).toHaveTitle("ROCK");
    expect(await trianglesAuthoredOn(page)).toBe(12);
    expect(page.workers()).toHaveLength(1);
    await page.goto("about:blank");
  } finally {
    await server.close();
  }

  await build({ ...config, base: "./" });
  await withFileHost(at("app/dist"), async ({ url, sent, missing }) => {
    await page.goto(url);
    await expect(page).toHaveTitle("ROCK");
    expect([...sent.keys()].filter((name) => /model|ebiten/.test(name))).toEqual([]);
    expect(await trianglesAuthoredOn(page)).toBe(12);
    expect(page.workers()).toHaveLength(1);
    expect(await entitiesWithEbiten(page)).toContain("MouthA");
    expect(missing).toEqual([]);
  });
});

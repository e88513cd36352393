import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { go } from "./support/build.js";
import { expect, repository, Server, test } from "./support/fixtures.js";
import { entitiesOn, entitiesWithEbiten, run, trianglesAuthoredOn, withFileHost, workspace } from "./support/ship.js";

const modulePath = "github.com/pitlane/pitlane";
const at = workspace();
test.use({ deviceScaleFactor: 0.25 }); // the picture is drawn in software
let env;
let building;
const pitlane = (...args) => run(at("bin/pitlane"), args, { cwd: at(), env });

async function withServer(dir, visit) {
  const server = new Server({ binary: at("bin/pitlane"), env, dir: at(dir) });
  try {
    await server.start();
    await visit(server);
  } finally {
    await server.stop();
  }
}

/** Takes a project's wasm past 16 MiB, from where brotli is quick. ship-site.spec.js pays for its best setting. */
function makeLarge(project) {
  writeFileSync(at(project, ".ballast"), "ballast\n".repeat(3 << 19));
  const code = `//go:build !pitlane_ebiten

package main

import _ "embed"

//go:embed .ballast
var ballast string

func init() { println(ballast[:7]) }
`;
  writeFileSync(at(project, "ballast_js.go"), code);
}

test.describe.configure({ mode: "serial", timeout: 240_000 });

// Pitlane comes from a git repository on disk, and its dependencies from this machine's module cache.
test.beforeAll(async () => {
  test.setTimeout(240_000);
  const unpublished = [".git", ".tools", "node_modules", "test-results"];
  const filter = (path) => !unpublished.includes(basename(path)) && path !== join(repository, "dist");
  cpSync(repository, at("origin"), { recursive: true, filter });
  go(["mod", "download"]);
  writeFileSync(at("gitconfig"), `[url "${pathToFileURL(at("origin"))}"]\ninsteadOf = https://${modulePath}\n`);
  env = {
    GIT_CONFIG_GLOBAL: at("gitconfig"),
    GIT_ALLOW_PROTOCOL: "file",
    GOBIN: at("bin"),
    GOFLAGS: `${go(["env", "GOFLAGS"])} -modcacherw`, // the same flags, or the standard library compiles again
    GOMODCACHE: at("modules"),
    GONOPROXY: modulePath,
    GOPROXY: pathToFileURL(join(go(["env", "GOMODCACHE"]), "cache/download")).href,
    GOSUMDB: "off",
  };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Release"], ["tag", "v0.1.0"]]) {
    await run("git", args, { cwd: at("origin"), env });
  }
  await run("go", ["install", `${modulePath}/tools/pitlane@v0.1.0`], { cwd: at(), env });
  rmSync(at("origin"), { recursive: true });
});

test("after go install, a new project is served far from the checkout", async ({ page }) => {
  expect(await pitlane("--version")).toBe("pitlane v0.1.0\n");
  await pitlane("new", "demo");
  await withServer("demo", async ({ url }) => {
    expect(await entitiesOn(page, `${url}/?scene=scene.json`)).toContain("Car");
  });
});

test("check, run and schema know the component of a project made with --go", async () => {
  await pitlane("new", "custom", "--go");
  expect(readFileSync(at("custom/go.mod"), "utf8")).toContain(`${modulePath} v0.1.0`);
  expect(readFileSync(at("custom/game/bob.go"), "utf8").split("\n").length).toBeLessThan(35);
  // This fails if the desktop program needs a module that go.mod or go.sum lacks.
  await run("go", ["list", "-deps", "./play"], { cwd: at("custom"), env });

  await pitlane("check", "--strict", "custom/scene.json");
  const lines = await pitlane("run", "custom/scene.json", "--ticks", "30", "--record", "custom/bob.recording.json");
  const last = JSON.parse(lines.trim().split("\n").at(-1));
  expect(last.entities.Balloon.position[1]).toBeCloseTo(3 + 0.5 * Math.sin(1.5));
  const ownTests = await run("go", ["test", "-v", "-vet=off", "./game"], { cwd: at("custom"), env });
  expect(ownTests).toContain("--- PASS: TestRecordings");
  const schema = await pitlane("schema", "custom");
  expect(schema).toContain("Floats up and down.");
  expect(readFileSync(at("custom/scene.schema.json"), "utf8")).toBe(schema);

  writeFileSync(at("custom/bad.json"), `{"A": {"components": {"Bob": {"height": -1}}}}`);
  await expect(pitlane("check", "custom/bad.json")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Bob.height"),
  });
  rmSync(at("custom/bad.json"));
});

test("a Go edit shows the compiler's error over the game, or rebuilds and reloads", async ({ page }) => {
  const source = readFileSync(at("custom/game/bob.go"), "utf8");
  cpSync(at("custom"), at("edited"), { recursive: true });
  await withServer("edited", async (server) => {
    await entitiesOn(page, `${server.url}/scenes/`);
    const game = page.locator("pitlane-game");
    const speed = () => game.evaluate(async (element) => (await element.get("Balloon")).components.Bob.speed);
    expect(await speed()).toBe(3);
    expect(await trianglesAuthoredOn(page)).toBe(12);

    // It runs beside the rest of this test. Any sooner, both would compile the engine.
    makeLarge("custom");
    building = pitlane("build", "custom", "-o", "site");
    building.catch(() => {}); // the last test reports it

    server.write("game/bob.go", source.replace("geom.Sin(", "geom.Sine("));
    await expect(game.getByRole("alert")).toContainText(/bob\.go:\d+:\d+: undefined: geom\.Sine/, { timeout: 60_000 });
    expect(await speed()).toBe(3);

    const reloaded = page.waitForEvent("load");
    server.write("game/bob.go", source.replace(`default:"3"`, `default:"7"`));
    await expect(game.getByText("Compiling the game")).toBeVisible();
    await reloaded;
    await entitiesOn(page);
    expect(await speed()).toBe(7);
    await expect(game.getByRole("alert")).toHaveCount(0);
  });
});

test("build publishes that project's own wasm, and none of its source", async ({ page }) => {
  await building;
  expect(existsSync(at("site/scenes/game/bob.go"))).toBe(false);
  expect(statSync(at("site/pitlane.wasm")).size).toBeGreaterThan(16 << 20);
  await withFileHost(at("site"), async ({ url }) => {
    await entitiesOn(page, `${url}scenes/`);
    await entitiesWithEbiten(page);
    const bobbing = await page.locator("pitlane-game").evaluate((element) => element.query({ component: "Bob" }));
    expect(bobbing.map(({ id }) => id)).toEqual(["Balloon"]);
    expect(await trianglesAuthoredOn(page)).toBe(12);
  });
});

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, pitlaneBinary, repository, test } from "./support/fixtures.js";
import { chooseInFileMenu, sourceOf } from "./support/saving.js";
import { entitiesOn, run, trianglesAuthoredOn, withFileHost, workspace } from "./support/ship.js";

const at = workspace();
test.use({ deviceScaleFactor: 0.25 }); // the picture is drawn in software
const pitlane = (...args) =>
  run(pitlaneBinary(), args, { cwd: at(), env: { PITLANE_WASM_DIR: process.env.PITLANE_TEST_BUILD } });

test.beforeAll(async () => {
  await pitlane("new", "game");
  cpSync(join(repository, "scenes"), at("game"), { recursive: true });
  writeFileSync(at("game/rooted.js"), `import "/pitlane.js";`);
  writeFileSync(
    at("game/rooted.html"),
    `<link rel="icon" href="data:,"><script type="module" src="/scenes/rooted.js"></script>
     <pitlane-game paused src="/scenes/lifetime.json"></pitlane-game>`,
  );
  await pitlane("build", "game", "-o", "site");
});

test("everything fetched before the first frame is at most 1.1 MB under brotli", async ({ page }) => {
  await withFileHost(at("site"), async ({ url, sent }) => {
    await entitiesOn(page, `${url}?scene=weapons-van.json`);
    await page.locator("pitlane-game").evaluate(async (element) => (await element.screenshot()).size);
    const bytes = [...sent.values()].reduce((sum, size) => sum + size);
    console.log(`First frame: ${bytes} bytes in ${sent.size} files, of which the wasm is ${sent.get("pitlane.wasm")}.`);
    expect(sent.get("pitlane.wasm")).toBeGreaterThan(bytes / 2);
    expect(bytes).toBeLessThanOrEqual(1_100_000);
  });
});

test("a built site works under a sub-path, with the user's pages and without the dev server's code", async ({
  page,
}) => {
  const unwanted = [];
  page.on("websocket", (socket) => unwanted.push(socket.url()));
  page.on("pageerror", (error) => unwanted.push(error.message));
  await withFileHost(at("site"), async ({ url, sent, missing }) => {
    expect(await entitiesOn(page, `${url}scenes/`)).toContain("Car");
    expect(await entitiesOn(page, `${url}scenes/rooted.html`)).toEqual(["Debris1"]);
    expect(
      [...sent.keys()].filter((name) => /^(panel|editor|dev|model|ebiten)\/|-model|-ebiten|handover/.test(name)),
    ).toEqual([]);
    expect(await trianglesAuthoredOn(page)).toBe(12);
    expect(page.workers()).toHaveLength(1);

    await page.goto(url);
    await expect(page.locator(".card img").first()).toBeVisible();
    await page.locator(`.card[href="?scene=wormhole.json"]`).click();
    expect(await entitiesOn(page)).toContain("MouthA");

    await page.getByRole("combobox", { name: "Renderer" }).selectOption("Ebitengine");
    expect(await page.locator("pitlane-game").evaluate((element) => element.entities())).toContain("MouthA");
    await expect(page.frameLocator("iframe").locator("canvas")).toBeVisible();
    await expect(page).toHaveURL(/scene=wormhole.json&renderer=ebiten$/);
    await expect(page.getByRole("link", { name: "Scenes" })).toHaveAttribute("href", "./?renderer=ebiten");
    expect([...missing, ...unwanted]).toEqual([]);
  });
  expect(readdirSync(at("site"))).not.toContain("dev");
});

test("a built site's editor takes typing, and its share link opens on the same site", async ({ page }) => {
  await withFileHost(at("site"), async ({ url }) => {
    const text = '{"Typed": {"components": {}}}';
    await page.goto(`${url}?new&editor`);
    await page.getByRole("button", { name: "JSON", exact: true }).click();
    const pane = page.getByRole("textbox", { name: "Scene JSON" });
    await expect(pane).toHaveValue("{}\n");
    await pane.fill(text);
    await chooseInFileMenu(page, "Share link");
    await page.goto(await page.getByRole("textbox", { name: "Share link" }).inputValue());
    await expect(page.getByRole("heading", { name: "Shared scene" })).toBeVisible();
    expect(await sourceOf(page)).toBe(text);
  });
});

test("the JSON Schema accepts the shipped scenes and agrees with check --strict on mistakes", async () => {
  const validate = new Ajv({
    strict: true,
    strictRequired: false,
    allowUnionTypes: true,
    allowMatchingProperties: true,
  }).compile(JSON.parse(await pitlane("schema")));
  const { scenes } = JSON.parse(readFileSync(at("site/scenes.json"), "utf8"));
  expect(scenes.map(({ file }) => file)).toEqual(expect.arrayContaining(["scene.json", "wormhole.json"]));
  for (const { file } of scenes) {
    const text = readFileSync(at("game", file), "utf8");
    const withoutComments = text.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1");
    expect(validate(JSON.parse(withoutComments)), `${file}: ${JSON.stringify(validate.errors)}`).toBe(true);
  }

  const mesh = (props) => ({ A: { components: { MeshPrimitive: props } } });
  for (const [scene, isValid] of [
    [{ $schema: "s.json", ...mesh({ position: { y: 1 }, width: null }) }, true],
    [{ entities: mesh({}).A }, true],
    [{ name: "n", clearColor: [0, 0, 0, 1], entities: { components: mesh({}).A } }, true],
    [{ A: { components: { Lifetime: null, LifetimeDebugger: {} } } }, true],
    [{ entities: mesh({ primitive: "cube" }) }, false],
    [{ clearColor: [0, 0], entities: {} }, false],
    [mesh({ width: "wide" }), false],
    [mesh({ widht: 1 }), false],
    [mesh({ position: [1, 2] }), false],
    [mesh({ material: { alpha: 7 } }), false],
    [{ A: { components: { Lifetme: {} } } }, false],
    [{ A: { tags: [] } }, false],
  ]) {
    writeFileSync(at("case.json"), JSON.stringify(scene));
    const passesCheck = await pitlane("check", "--strict", "case.json").then(
      () => true,
      () => false,
    );
    expect([validate(scene), passesCheck], JSON.stringify(scene)).toEqual([isValid, isValid]);
  }
});

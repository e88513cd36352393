import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.js";
import { repository } from "./support/build.js";
import { expect, frames, test } from "./support/site.js";

test.use({ viewport: { width: 1000, height: 700 } });

const vanScene = readFileSync(`${repository}/scenes/weapons-van.json`, "utf8");
const hostile = "<img src=x onerror=alert(1)>";
const poolScene = {
  A: { components: { MeshPrimitive: { position: [1, 2, 3] }, Lifetime: { remaining: 8 } } },
  [hostile]: { tags: [hostile], components: { MeshPrimitive: { position: [5, 2, 3] }, Shadow: {} } },
  Rocks: { components: { Pool: { size: 4 }, Lifetime: {} } },
};

/** Plays a scene, paused, in a game that fills the page but draws few pixels. */
async function play(page, site, scene, attributes = "panel") {
  site.put("scene.json", scene);
  site.put("fill.css", "body { margin: 0 } #game { width: 100vw; height: 100vh }");
  const game = `<pitlane-game id="game" src="scene.json" paused max-pixel-ratio="0.1" ${attributes}></pitlane-game>`;
  await site.open(page, `<link rel="stylesheet" href="fill.css">${game}`);
  await page.evaluate(() => game.ready);
}

const named = (scope, role, name) => scope.getByRole(role, { name, exact: true });
const panelOf = (page, title) => named(page, "region", `${title} panel`);
const gear = (page) => page.getByRole("button", { name: "Tuning panels" });
const source = (page) => page.evaluate(() => game.source());
const authored = async (page, id) => JSON.parse(await source(page))[id].components;
const live = (page, id) => page.evaluate((id) => game.get(id), id);

async function open(page, title) {
  if ((await gear(page).getAttribute("aria-expanded")) === "false") await gear(page).click();
  await named(named(page, "region", "Panel index"), "checkbox", title).click();
  return panelOf(page, title);
}

/** Moves the pointer to a share of an element's width. */
async function pointAt(page, locator, share = 0.5) {
  const box = await locator.boundingBox();
  const point = [box.x + box.width * share, box.y + box.height / 2];
  await page.mouse.move(...point, { steps: 3 });
  return point;
}

async function dragBy(page, locator, dx, dy) {
  const [x, y] = await pointAt(page, locator);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** Counts the calls that the panel makes, and gives a function that takes the counts so far. */
async function countCalls(page) {
  await page.evaluate(() => {
    window.calls = {};
    for (const name of ["inspect", "stats", "profile", "edit", "patchAll", "outline", "on"]) {
      game[name] = (...args) => {
        calls[name] = (calls[name] ?? 0) + 1;
        return game.constructor.prototype[name].apply(game, args);
      };
    }
  });
  return () => page.evaluate(() => [calls, Object.assign(window, { calls: {} })][0]);
}

test("a drag moves the world, writes one tidy value, is one undo step, and leaves the keys to the game", async ({
  page,
  site,
}) => {
  site.headers["Content-Security-Policy"] = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";
  await play(page, site, vanScene);
  const van = await open(page, "WeaponsVan");
  const slider = named(van, "slider", "hitRadius");
  const radius = async () => (await live(page, "Van")).components.WeaponsVan.hitRadius;
  await pointAt(page, slider, 0.1);
  await page.mouse.down();
  await pointAt(page, slider, 0.5);
  await expect.poll(radius).toBeGreaterThan(7);
  await pointAt(page, slider, 0.87);
  await page.mouse.up();
  await expect.poll(radius).toBeGreaterThan(12);
  expect(String(await radius())).toMatch(/^\d+(\.\d)?$/);
  expect(await source(page)).toBe(vanScene.replace('"hitRadius": 4', `"hitRadius": ${await radius()}`));

  await page.keyboard.press("Control+z");
  expect(await source(page)).toBe(vanScene);
  await expect(named(van, "textbox", "hitRadius")).toHaveValue("4");
  await page.keyboard.press("Control+Shift+z");
  expect(await radius()).toBeGreaterThan(12);

  await page.evaluate(() => {
    window.keys = [];
    game.on("keyboard.*", ({ code }, name) => keys.push(`${name.slice(12)} ${code}`));
  });
  const keys = () => page.evaluate(() => keys.splice(0));
  await page.keyboard.down("w");
  await named(van, "checkbox", "hideWhileHeld").click();
  await slider.click();
  expect(await keys()).toEqual(["down KeyW"]);
  await page.keyboard.up("w");
  await named(van, "textbox", "captureTag").click();
  await page.keyboard.type("wasd");
  expect(await keys()).toEqual(["up KeyW"]);
  await slider.click();
  await page.keyboard.press("d");
  expect(await keys()).toEqual(["down KeyD", "up KeyD"]);
  expect((await authored(page, "Van")).WeaponsVan).toMatchObject({ captureTag: "wasd", hideWhileHeld: false });

  await slider.focus();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect.poll(radius).toBe(0.7);
  await page.keyboard.press("w");
  expect(await keys()).toEqual(["down KeyW", "up KeyW"]);
});

test("typed entry, marks, resets, lists, pickers and the dead knob", async ({ page, site }) => {
  await play(page, site, vanScene);
  const van = await open(page, "WeaponsVan");
  const props = async () => (await authored(page, "Van")).WeaponsVan;
  const field = named(van, "textbox", "hitRadius");
  const toSaved = named(van, "button", "Reset hitRadius to the saved file");
  const toDefault = named(van, "button", "Reset hitRadius to its default, 3.5 m");
  await expect(toDefault).toBeVisible();
  await expect(toSaved).toBeHidden();

  for (const [text, refusal] of [
    ["-1", "at least 0"],
    ["four", "is not a number"],
    ["1,500", "Write 1500 or 1.500."],
  ]) {
    await enter(field, text);
    await expect(van.getByRole("alert")).toContainText(refusal);
    await expect(field).toHaveValue(text);
  }
  await enter(field, "22,5");
  await expect(van.getByRole("alert")).toBeHidden();
  expect((await props()).hitRadius).toBe(22.5);
  await field.press("Control+z");
  await expect(field).toHaveValue("4");
  await field.fill("5,5");
  await field.press("ArrowUp");
  await expect.poll(async () => (await props()).hitRadius).toBe(5.6);
  expect(await toSaved.evaluate((button) => getComputedStyle(button, "::before").width)).toBe("7px");
  await toSaved.click();
  expect(await source(page)).toBe(vanScene);
  await toDefault.click();
  expect(await props()).not.toHaveProperty("hitRadius");
  await expect(toDefault).toBeHidden();

  await dragBy(page, van.getByRole("button", { name: "Move weapons 1:" }), 0, 55);
  await expect.poll(async () => (await props()).weapons).toEqual(["missiles", "oilSlick", "machinegun"]);
  await van.getByRole("button", { name: "Move weapons 2:" }).press("ArrowUp");
  await named(van, "button", "Remove weapons 2").click();
  await named(van, "button", "Add to weapons").click();
  await page.keyboard.type("laser\n");
  await expect.poll(async () => (await props()).weapons).toEqual(["oilSlick", "machinegun", "laser"]);

  await enter(named(van, "textbox", "captureTag"), "other");
  await named(van, "combobox", "Pick captureTag").focus();
  await named(van, "combobox", "Pick captureTag").selectOption("player");
  await expect(named(van, "textbox", "captureTag")).toHaveValue("player");

  await page.evaluate(() => game.step(1));
  await expect(van.locator('[data-prop="uses"]')).toContainText("Dead while playing: it seeds the allowance");
  await expect(van.locator('[data-prop="phase"] .value')).toHaveText("ready");
  await enter(named(van, "textbox", "uses"), "9");
  await expect(van.locator('[data-prop="usesLeft"] .value')).toHaveText("3");
  await named(van, "button", "Restock").click();
  await named(page, "button", "Step one tick").click();
  await expect(van.locator('[data-prop="usesLeft"] .value')).toHaveText("9");
  await enter(named(van, "textbox", "uses"), "0");
  await named(van, "button", "Restock").click();
  await named(page, "button", "Step one tick").click();
  await expect(van.locator('[data-prop="usesLeft"] .value')).toHaveText("—");

  await expect(van.getByText("How long a car stays inside.")).toBeHidden();
  await van.getByRole("button", { name: "holdSeconds: help" }).click();
  await expect(van.getByText("How long a car stays inside.")).toBeVisible();
});

test("a panel writes to blueprints, slots and spawned entities, shows live values, and follows the selection", async ({
  page,
  site,
}) => {
  await play(page, site, poolScene);
  await page.evaluate(async () => {
    await game.emit("pool.spawn", { pool: "Rocks" });
    await game.spawn("Extra", { components: { Lifetime: {} } });
  });
  const panel = await open(page, "Lifetime");
  const field = named(panel, "textbox", "remaining");
  const remaining = () =>
    page.evaluate(async () =>
      (await game.query({ component: "Lifetime" })).map((e) => e.components.Lifetime.remaining),
    );
  await expect(panel).toContainText("Writes to 1 entity, 1 blueprint, 1 live slot, 1 spawned");
  await expect(panel).toContainText("1 of 4 live");
  await expect(field).toHaveAttribute("placeholder", "mixed");
  await enter(field, "20");
  expect(await remaining()).toEqual([20, 20, 20]);
  expect((await authored(page, "Rocks")).Lifetime).toEqual({ remaining: 20 });

  const text = await source(page);
  await panel.getByRole("button", { name: "remaining: help and graph" }).click();
  await expect(named(panel, "img", "Graph of remaining")).toHaveText("20");
  await field.fill("1");
  await page.evaluate(() => game.step(60));
  await expect(panel).toContainText("now 19 s");
  await expect(named(panel, "img", "Graph of remaining")).toHaveText("2019");
  await expect(field).toHaveValue("1");
  await field.press("Escape");
  await expect(field).toHaveValue("20");
  expect(await source(page)).toBe(text);

  await page.evaluate(async () => (await import("./ui/workspace.js")).workspaceOf(game).select(["A"]));
  await expect(panel).toContainText("Writes to 1 selected entity");
  await enter(field, "3");
  expect((await remaining()).map(Math.round)).toEqual([3, 19, 19]);
  await panel.getByRole("button", { name: "Clear the selection" }).click();
  await expect(field).toHaveAttribute("placeholder", "mixed");
});

test("vectors, colours and selects; values travel between scenes; names stay text", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await play(page, site, poolScene);
  const mesh = await open(page, "MeshPrimitive");
  await expect(named(mesh, "textbox", "position x")).toHaveAttribute("placeholder", "mixed");
  await expect(named(mesh, "textbox", "position y")).toHaveValue("2");
  await expect(mesh.locator('[data-prop="size"], [data-prop="material.ambientColor"]')).toHaveCount(0);
  await dragBy(page, mesh.locator('[data-prop="position"] .axis.y'), 13, 0);
  await expect.poll(async () => (await live(page, hostile)).position).toEqual([5, 3.3, 3]);
  expect((await live(page, "A")).position).toEqual([1, 3.3, 3]);
  await expect(named(mesh, "textbox", "diameter")).toBeHidden();
  await enter(named(mesh, "textbox", "width"), "1.5");
  await named(mesh, "combobox", "primitive").selectOption("sphere");
  await enter(named(mesh, "textbox", "diameter"), "4");
  await expect(named(mesh, "textbox", "depth")).toBeHidden();
  await expect(mesh.getByText("No effect unless primitive is box, plane or ground")).toBeVisible();
  await mesh.getByRole("button", { name: "Reset width to its default" }).click();
  await expect(named(mesh, "textbox", "width")).toBeHidden();
  await enter(named(mesh, "textbox", "material.diffuseColor"), "#f80");
  await mesh.getByLabel("material.emissiveColor swatch").fill("#000033");
  const tuned = {
    primitive: "sphere",
    diameter: 4,
    material: { diffuseColor: [1, 0.533, 0], emissiveColor: [0, 0, 0.2] },
  };
  await expect.poll(async () => (await authored(page, "A")).MeshPrimitive).toEqual({ position: [1, 3.3, 3], ...tuned });
  await named(mesh, "button", "Copy MeshPrimitive values").click();
  await expect(page.getByText("Copied the MeshPrimitive values.")).toBeVisible();

  const shadow = await open(page, "Shadow");
  await named(shadow, "button", "Paste Shadow values").click();
  await expect(page.getByText("The clipboard holds no Shadow values.")).toBeVisible();
  await named(shadow, "combobox", "Pick light").focus();
  await named(shadow, "combobox", "Pick light").selectOption(hostile);
  await expect(named(shadow, "textbox", "light")).toHaveValue(hostile);
  await named(shadow, "button", "Close Shadow").click();
  const log = await open(page, "Events");
  await page.evaluate((id) => game.despawn(id), hostile);
  await expect(log).toContainText(`entityId: ${hostile}`);
  await expect(page.locator(".tools img")).toHaveCount(0);

  const other = { B: { components: { MeshPrimitive: { position: [7, 7, 7], height: 9 } } } };
  await page.evaluate((scene) => game.load(scene), other);
  await expect(mesh).toBeHidden();
  await named(await open(page, "MeshPrimitive"), "button", "Paste MeshPrimitive values").click();
  await expect(page.getByText("Pasted the MeshPrimitive values.")).toBeVisible();
  expect((await authored(page, "B")).MeshPrimitive).toEqual({ position: [7, 7, 7], ...tuned });
  await page.keyboard.press("Control+z");
  expect(JSON.parse(await source(page))).toEqual(other);
  await named(mesh, "button", "Close MeshPrimitive").click();

  await page.evaluate((scene) => game.load(scene), { C: { components: { Movement: {}, HudText: { text: "a\nb" } } } });
  await page.evaluate(() => navigator.clipboard.writeText('{"groundY": null}'));
  await named(await open(page, "Movement"), "button", "Paste Movement values").click();
  const lines = named(await open(page, "HudText"), "textbox", "text");
  await expect(lines).toHaveValue("a\nb");
  for (const key of ["Control+End", "c", "Enter"]) await lines.press(key);
  await expect.poll(() => authored(page, "C")).toEqual({ Movement: { groundY: null }, HudText: { text: "a\nbc" } });
});

test("Debugger components and hotkeys", async ({ page, site }) => {
  const World = {
    components: {
      CarDriveDebugger: { visible: true, activationKey: "KeyP", position: "bottom-left" },
      MeshPrimitiveDebugger: { activationKey: "F5" },
      LifetimeDebugger: { activationKey: "KeyW" },
      WeaponsVanDebugger: { activationKey: "KeyH" },
    },
  };
  await play(page, site, { ...JSON.parse(vanScene), World });
  const car = panelOf(page, "CarDrive");
  await expect(car).toBeVisible();
  const box = await car.boundingBox();
  expect([box.x, 700 - box.y - box.height].map(Math.round)).toEqual([8, 46]);
  await gear(page).click();
  await expect(page.locator(".entries li")).toHaveText([
    "CarDrive×1P",
    "Lifetime×0F2",
    "MeshPrimitive×2F8",
    "WeaponsVan×1",
    "Events",
    "Systems",
  ]);

  for (const key of ["Control+F8", "Alt+F8", "Meta+F8", "Shift+F8", "w"]) await page.keyboard.press(key);
  await page.getByRole("searchbox").click();
  for (const key of ["F8", "p"]) await page.keyboard.press(key);
  await expect(page.locator(".window")).toHaveCount(1);
  await expect(car).toBeVisible();
  await page.mouse.click(500, 20);
  await page.keyboard.press("p");
  await page.keyboard.press("F8");
  await expect(car).toBeHidden();
  await expect(panelOf(page, "MeshPrimitive")).toBeVisible();

  await page.evaluate(() => game.set("World", "LifetimeDebugger", "visible", true));
  await expect(panelOf(page, "Lifetime")).toContainText("No entity has it now");

  await enter(page.getByRole("searchbox"), "cooldown");
  await expect(page.locator(".entries li:visible")).toHaveText(["WeaponsVancooldownSeconds×1"]);
  await expect(named(page, "textbox", "cooldownSeconds")).toBeFocused();
});

test("windows move, resize, collapse and dock, and only their layout is remembered", async ({ page, site }) => {
  await play(page, site, vanScene);
  const car = await open(page, "CarDrive");
  const title = car.getByRole("button", { name: /^CarDrive/ });
  await expect(named(car, "slider", "grip")).toBeVisible();
  const before = await car.boundingBox();
  expect(before.x, "beside the index it would hide the car").toBe(8);
  await dragBy(page, title, 200, 40);
  await dragBy(page, car.locator(".resize.right"), 50, -100);
  await title.press("ArrowDown");
  await expect.poll(async () => Math.round((await car.boundingBox()).height)).toBe(Math.round(before.height - 100));
  const after = await car.boundingBox();
  expect(after).toMatchObject({ x: before.x + 200, y: before.y + 56, width: before.width + 50 });

  const van = await open(page, "WeaponsVan");
  const [x] = await pointAt(page, van.locator(".title"));
  await dragBy(page, van.locator(".title"), 5 - x, 100);
  await named(van, "button", "Collapse WeaponsVan").click();
  await enter(named(car, "textbox", "maxSpeed"), "61.25");
  await named(page, "combobox", "Theme").selectOption("dark");
  expect(await page.evaluate(() => localStorage["pitlane:v1:panels:/games/v2/scene.json"])).not.toContain("61.25");
  await page.keyboard.press("Control+z");

  await page.reload();
  await expect(named(car, "textbox", "maxSpeed")).toHaveValue("30");
  expect(await car.boundingBox()).toEqual(after);
  expect(await van.boundingBox()).toMatchObject({ x: 0, y: 46, height: 32 });
  await expect(car).toHaveCSS("background-color", "rgb(27, 29, 35)");

  // The stored format, with some damage, which is passed over.
  const stored = JSON.parse(readFileSync(new URL("testdata/preferences-v1.json", import.meta.url), "utf8"));
  await page.evaluate((items) => {
    for (const [key, item] of items) localStorage.setItem(key, JSON.stringify(item));
  }, Object.entries(stored));
  await page.reload();
  await expect.poll(() => car.boundingBox()).toMatchObject({ x: 600, width: 400 });
  await expect(page.locator("select[aria-label=Theme]")).toHaveValue("light");
  await expect(van).toBeHidden();
});

test("time controls, the event log and time per system; closed panels ask nothing", async ({ page, site }) => {
  await play(page, site, poolScene);
  const log = await open(page, "Events");
  const systems = await open(page, "Systems");
  const stats = () => page.evaluate(() => game.stats());
  await expect(gear(page)).toHaveText(/\d+ fps/);
  await named(page, "combobox", "Speed").selectOption("0.25");
  await named(page, "button", "Resume").click();
  await expect(systems).toContainText(/Lifetime\d\.\d+ ms/);
  await named(page, "button", "Pause").click();
  await named(page, "button", "Restart").click();
  await named(page, "button", "Step one tick").click();
  await expect.poll(stats).toMatchObject({ tick: 1, paused: true, timeScale: 0.25 });

  await log.getByLabel("Event name").fill("pool.spawn");
  await expect(log.getByLabel("Event data")).toHaveValue(/^\{"pool":""/);
  await enter(log.getByLabel("Event data"), "{pool}");
  await expect(log.getByRole("alert")).toContainText("The data is not JSON");
  await enter(log.getByLabel("Event data"), '{"pool": "Rocks"}');
  await log.getByLabel("Filter events").fill("pool.spawn -spawned");
  await expect(log.locator("li b")).toHaveText(["pool.spawn"]);
  expect((await stats()).pools.Rocks.live).toBe(1);
  await named(log, "button", "Clear the log").click();
  await expect(log.locator("li")).toHaveCount(0);

  await named(log, "button", "Close Events").click();
  await named(systems, "button", "Close Systems").click();
  await named(await open(page, "Lifetime"), "button", "Collapse Lifetime").click();
  await gear(page).click();
  await frames(page);
  const calls = await countCalls(page);
  await page.waitForTimeout(1200); // longer than any poll's interval
  expect(await calls()).toEqual({});
  expect(await page.evaluate(() => game.step(1).then(() => game.profile(false)))).toEqual({ ticks: 0, systems: [] });
});

test("a drag over many entities moves the world each frame and writes the document once", async ({ page, site }) => {
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`E${i}`, { components: { Lifetime: {} } }]));
  await play(page, site, many);
  const slider = named(await open(page, "Lifetime"), "slider", "remaining");
  const calls = await countCalls(page);
  await pointAt(page, slider, 0.5);
  await page.mouse.down();
  await pointAt(page, slider, 1.2);
  await expect.poll(async () => (await live(page, "E999")).components.Lifetime.remaining).toBe(30);
  expect(await calls()).not.toHaveProperty("edit");
  await page.mouse.up();
  expect((await authored(page, "E999")).Lifetime).toEqual({ remaining: 30 });
  expect((await calls()).edit).toBe(1);
  await page.keyboard.press("Control+z");
  expect(JSON.parse(await source(page))).toEqual(many);
  expect((await live(page, "E999")).components.Lifetime.remaining).toBe(5);
});

test("it works by keys alone, passes axe in light and dark, and fits 360 pixels", async ({ page, site }) => {
  await play(page, site, vanScene);
  await expect(gear(page)).toBeVisible();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  for (const title of ["WeaponsVan", "MeshPrimitive", "Events"]) await named(page, "checkbox", title).press("Space");
  // The third finds no free place, and must not open under the index.
  const [third, index] = await Promise.all([
    panelOf(page, "Events").boundingBox(),
    page.locator(".index").boundingBox(),
  ]);
  expect(third.x + third.width).toBeLessThan(index.x);
  await enter(named(page, "textbox", "ammo"), "-1");
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);

  await page.setViewportSize({ width: 360, height: 640 });
  const edges = await page
    .locator(".index, .window")
    .evaluateAll((all) => all.map((box) => box.getBoundingClientRect().toJSON()));
  expect(edges.filter(({ left, right }) => left < 0 || right > 360)).toEqual([]);
  await named(page, "checkbox", "CarDrive").press("Space");
  await expect(named(page, "region", "Panel index")).toBeHidden();
  await expect(named(page, "slider", "maxSpeed")).toBeInViewport();
});

test("in an article's column, a panel takes the index's place and leaves the game in sight", async ({ page, site }) => {
  await page.setViewportSize({ width: 600, height: 338 });
  await play(page, site, vanScene);
  const van = await open(page, "WeaponsVan");
  await expect(named(page, "region", "Panel index")).toBeHidden();
  expect((await van.boundingBox()).x).toBeGreaterThan(250);

  // On a phone, the game grows so that the panel lies beneath a picture of the same size.
  await page.setViewportSize({ width: 360, height: 640 });
  await page.evaluate(() => Object.assign(game.style, { height: "auto" }));
  const heightOf = async (selector) => Math.floor((await page.locator(selector).boundingBox()).height);
  expect([await heightOf("#game"), await heightOf("canvas")]).toEqual([450, 202]);
  expect((await van.boundingBox()).y).toBeGreaterThanOrEqual(202);

  await page.evaluate(() => game.toggleAttribute("editor"));
  await expect(van).toBeHidden();
  await page.evaluate(() => game.toggleAttribute("editor"));
  await named(van, "button", "Close WeaponsVan").click();
  expect([await heightOf("#game"), await heightOf("canvas")]).toEqual([202, 202]);
});

test("beside the editor, a finger sets a slider, and one Ctrl+Z takes back one step", async ({ browser, site }) => {
  const page = await browser.newPage({ viewport: { width: 1200, height: 500 }, hasTouch: true });
  await play(page, site, vanScene, "panel editor");
  await expect(
    page.getByRole("treeitem").or(page.getByRole("option")).filter({ hasText: "Van" }).first(),
  ).toBeVisible();
  const car = await open(page, "CarDrive");
  for (const prop of ["maxSpeed", "braking"]) await named(car, "slider", prop).tap();
  await expect.poll(async () => Object.keys((await authored(page, "Car")).CarDrive)).toEqual(["maxSpeed", "braking"]);
  await page.keyboard.press("Control+z");
  expect(Object.keys((await authored(page, "Car")).CarDrive)).toEqual(["maxSpeed"]);
  await page.close();
});

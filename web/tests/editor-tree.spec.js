import { expect, mesh, Sky, test } from "./editor-support.js";
import { expectAccessible } from "./support/axe.js";

test("entities, components and tags are added, copied, renamed and deleted", async ({ editor, page }) => {
  await editor.open({ Hero: mesh(), Eye: { components: { ArcCamera: { target: "Hero" } } }, Sky });
  await editor.row("Hero").click();
  await editor.enter("Entity name", "Sky");
  await expect(page.getByText('The scene already has an entity "Sky"')).toBeVisible();
  await expect(page.getByLabel("Entity name")).toHaveValue("Hero");
  await editor.enter("Entity name", "Star");
  await expect(editor.selected).toHaveText(["Star"]);
  expect(await editor.props("Eye", "ArcCamera")).toEqual({ target: "Star" });

  await editor.enter("Add a tag", "red, big");
  await editor.button("Duplicate").click();
  await expect(editor.selected).toHaveText(["Star2"]);
  await editor.row("Sky").click({ modifiers: ["Shift"] });
  await expect(editor.selected).toHaveText(["Star2", "Eye", "Sky"]);
  await editor.row("Eye").click({ modifiers: ["Control"] });
  await editor.button("Remove the tag red").click();
  await editor.button("Add component").click();
  await page.getByRole("option", { name: /^Mover / }).click();
  await editor.enter("range", "4", "Mover");
  await editor.button("Remove MeshPrimitive").click();
  await expect(editor.root.getByRole("group", { name: "Mover" })).toContainText("Does nothing without MeshPrimitive");
  await editor.button("Add MeshPrimitive").click();
  await expect(editor.root.getByText("Does nothing")).toHaveCount(0);
  await editor.button("Remove HemisphericLight").click();
  const moving = mesh({}, { Mover: { range: 4 } });
  const { Star2, Sky: changed } = await editor.scene();
  expect([Star2, changed]).toEqual([{ tags: ["big"], ...moving }, moving]);

  await page.getByLabel("Search entities").fill("#big mover");
  await expect(editor.rows).toHaveText(["Star2"]);
  await page.getByLabel("Search entities").clear();
  await editor.button("Delete").click();
  await expect(editor.rows).toHaveText(["Star", "Eye"]);
  await page.keyboard.press("Control+z"); // the button that had the focus is disabled by now
  await expect(editor.rows).toHaveText(["Star", "Star2", "Eye", "Sky"]);

  await editor.button("JSON").first().click();
  await editor.row("Star").click();
  await editor.picture.press("ArrowRight");
  await expect(page.getByRole("region", { name: "JSON" }).first()).toContainText('"position": [0.5, 0, 0]');
  await expect(editor.root.getByLabel("position x", { exact: true })).toHaveValue("0.5");
});

test("with nothing selected, the inspector edits the scene's settings", async ({ editor }) => {
  const saved = { sceneTitle: "Jump (J)", clearColor: [0, 0, 0, 0.5], entities: { Sky } };
  await editor.open(saved);
  await editor.enter("gameTitle", "Pit stop");
  await editor.enter("clearColor", "#ff0000");
  await editor.button("Add to controls").click();
  await editor.enter("controls 1 key", "K");
  await editor.enter("controls 1 label", "Kick");
  await editor.button("Reset sceneTitle to its default, none").click();
  const written = { gameTitle: "Pit stop", clearColor: [1, 0, 0, 0.5], controls: [{ key: "K", label: "Kick" }] };
  expect(await editor.scene()).toEqual({ ...written, entities: { Sky } });
  await expect(editor.game.locator(".stage")).toHaveAccessibleName(/Pit stop/);
  await expect(editor.root.getByLabel("sceneTitle", { exact: true })).toHaveValue("");

  for (const name of ["sceneTitle", ...Object.keys(written)]) {
    await editor.button(`Reset ${name} to the saved file`).click();
  }
  expect(await editor.scene()).toEqual(saved);
});

test("every entry of the palette makes a scene with no warnings", async ({ editor, page }) => {
  await editor.open({
    Sky,
    Red: mesh({}, { CarDrive: {}, MotionTrail: {} }),
    Blue: mesh({}, { Shadow: {}, CarDrive: {} }),
  });
  await expect(editor.list.locator(".detail")).toHaveText(["HemisphericLight", "CarDrive", "CarDrive"]);
  // The scene gains every kind of light and effect, and is drawn again after each.
  await editor.game.evaluate((game) => game.setAttribute("max-pixel-ratio", "0.05"));
  // Presses pile up while the engine is on its way, and must open one palette.
  await editor.button("Add entity").evaluate((button) => [button.click(), button.click()]);
  await expect(page.locator("dialog")).toHaveCount(1);
  const names = await page.getByRole("dialog").getByRole("option").locator("strong").allTextContents();
  const declared = (await editor.call("describe")).components.filter(({ panelFor }) => !panelFor);
  expect(names).toEqual(expect.arrayContaining(declared.map(({ name }) => name)));
  await page.keyboard.press("Escape");
  await editor.picture.focus();
  // A search by role or label works out the name of every element, which would be most of this loop's time.
  const search = page.locator("dialog[open] [role=combobox]");
  const id = page.locator('[aria-label="Entity name"]');
  for (const name of names) {
    await page.keyboard.press("a");
    await search.fill(name);
    await page.keyboard.press("Enter");
    await expect(id).toHaveValue(name);
    if (name === "Mesh") await page.getByRole("dialog", { name: "Choose a model" }).getByText("Cancel").click();
  }
  expect((await editor.call("load", await editor.call("source"))).diagnostics).toEqual([]);
});

test("10,000 entities make a screenful of rows, and a prop's change does not fetch them again", async ({
  editor,
  page,
}) => {
  const entities = Array.from({ length: 10_000 }, (_, i) => [
    `E${i}`,
    { components: { Lifetime: { remaining: 999 } } },
  ]);
  await editor.open({ ...Object.fromEntries(entities), Sky });
  await editor.list.hover();
  await page.mouse.wheel(0, 26 * 5000);
  await editor.row("E5005").click();
  expect(await editor.rows.count()).toBeLessThan(40);
  await page.keyboard.press("End");
  await expect(editor.row("Sky")).toBeInViewport();
  await page.keyboard.press("/");
  await page.keyboard.type("e9876");
  await page.keyboard.press("Enter");
  await expect(editor.rows).toHaveText(["E9876"]);
  await expect(editor.root.getByText("1 of 10,001 entities")).toBeVisible();

  await editor.game.evaluate((game) => {
    const outline = game.outline.bind(game);
    window.outlines = 0;
    game.outline = () => ++window.outlines && outline();
  });
  await editor.enter("remaining", "5", "Lifetime");
  await editor.button("Undo").click();
  await expect(editor.button("Redo")).toBeEnabled();
  expect(await page.evaluate(() => window.outlines)).toBe(0);
  await editor.button("Delete").click();
  await expect(editor.root.getByText("Nothing matches")).toBeVisible();
  expect(await page.evaluate(() => window.outlines)).toBe(1);
});

test("a scene can be built by keyboard alone", async ({ editor, page }) => {
  await editor.open({ Sky }, { stopped: false });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target, key = "Tab") => {
    for (let i = 0; i < 30 && !(await target.evaluate((element) => element.matches(":focus"))); i++) await press(key);
    await expect(target).toBeFocused();
  };
  await tabTo(editor.button("Stop"));
  await press("Enter");
  await tabTo(editor.button("Add entity"));
  await press("Enter");
  await editor.choose("box");
  await tabTo(editor.picture);
  await press("ArrowRight", "PageUp", "e", "PageUp", "PageUp", "r", "ArrowRight", "Control+d");
  await expect(editor.selected).toHaveText(["Box2"]);
  await press("n");
  await page.keyboard.type("Crate\n");
  await expect(editor.selected).toHaveText(["Crate"]);
  expect(await editor.props("Crate")).toEqual({
    primitive: "box",
    position: [0.5, 1, 0],
    rotation: [0, 0.5236, 0],
    width: 1.25,
  });

  await tabTo(editor.list, "Shift+Tab");
  await press("Home", "Shift+ArrowDown", "Delete");
  await expect(editor.rows).toHaveText(["Crate"]);
  await press("Control+z");
  await expect(editor.rows).toHaveCount(3);
  await press("Control+Shift+z");
  await expect(editor.rows).toHaveCount(1);
  await tabTo(page.getByRole("button", { name: "Editor" }), "Shift+Tab");
});

test("the attribute docks the editor in any page, under a strict content policy", async ({ editor, page, server }) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  const refusals = [];
  page.on("console", (message) => /Content Security|Trusted/i.test(message.text()) && refusals.push(message.text()));
  const src = server.write("level.json", { A: mesh(), Sky });
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script type="module" src="/pitlane.js"></script>`;
  await page.goto(
    server.url +
      server.write("page.html", `<!doctype html>${head}<pitlane-game src="${src}" editor paused></pitlane-game>`),
  );
  await editor.button("Stop").click();
  await editor.clickAt([0, 0, 0]);
  await editor.enter("width", "2", "MeshPrimitive");
  await page.keyboard.press("Control+z");
  await expect(editor.button("Redo")).toBeEnabled();

  // In an article's column there is room for both picture and panes, and a height that the page gives is kept.
  const resize = (style) => editor.game.evaluate((game, style) => Object.assign(game.style, style), style);
  const heightOf = async (locator) => (await locator.boundingBox()).height;
  for (const style of [{ width: "360px" }, { width: "600px", height: "340px" }]) {
    await resize(style);
    expect(await heightOf(editor.picture)).toBeGreaterThan(200);
    expect(await heightOf(editor.list)).toBeGreaterThan(130);
  }
  expect(await heightOf(editor.game)).toBe(340);
  await resize({ width: "640px", height: "" });
  await editor.game.evaluate((game) => game.removeAttribute("editor"));
  expect(await heightOf(editor.game)).toBe(360);
  expect(await editor.call("stats")).toMatchObject({ paused: true, stopped: false });
  expect(refusals).toEqual([]);
});

test("markup in a name stays text, and axe finds nothing in light, dark or 360 px", async ({ editor, page }) => {
  const name = "<img src=x onerror=window.ran=1>";
  await editor.open({
    [name]: { tags: [name], ...mesh({}, { Pool: {} }) },
    Eye: { components: { ArcCamera: { target: name } } },
    Sky,
  });
  await expectAccessible(page);
  await editor.row(name).click();
  await expect(page.getByLabel("Entity name")).toHaveValue(name);
  await expect(editor.root.getByRole("list", { name: "Tags" })).toHaveText(name);
  await expect(editor.root.getByText(`The blueprint of the pool ${name}.`)).toBeVisible();
  await editor.button("JSON").first().click();
  await expect(page.getByRole("region", { name: "JSON" }).first()).toContainText(name);
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 640 });
  const overflowing = () =>
    editor.root
      .locator("button, input")
      .evaluateAll((all) =>
        all.filter((each) => each.getBoundingClientRect().right > 360).map((each) => each.outerHTML),
      );
  await expect(editor.row(name)).toBeInViewport();
  await expectAccessible(page);
  await editor.button("Inspector").click();
  await expect(editor.list).toBeHidden();
  expect(await overflowing()).toEqual([]);
  expect((await editor.picture.boundingBox()).height).toBeGreaterThan(200);
  await expectAccessible(page);
  await editor.button("Add component").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await editor.button("Entities").click();
  await editor.button("Delete").click();
  await expect(page.getByText(`Deleted ${name}`)).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

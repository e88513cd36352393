import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, mesh, Sky, test } from "./editor-support.js";
import { pitlaneBinary, shippedScene } from "./support/fixtures.js";

/** A seeded source of whole numbers below a limit. */
function dice(seed) {
  return (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
}

test("from an empty folder to the Wormhole example, played and saved", async ({ editor, page, server }) => {
  test.slow();
  const add = async (search, id) => {
    await editor.button("Add entity").click();
    await editor.choose(search);
    await editor.enter("Entity name", id);
    await expect(editor.selected).toHaveText([id]);
  };
  const fill = async (component, fields) => {
    for (const [name, value] of Object.entries(fields)) await editor.enter(name, value, component);
  };
  const addComponent = async (component, fields) => {
    await editor.button("Add component").click();
    await editor.choose(component);
    await fill(component, fields);
  };

  await page.goto(server.url);
  await page.getByRole("link", { name: "New scene" }).click();
  await expect(editor.button("Stop")).toHaveAttribute("aria-pressed", "true");
  await add("mouth", "MouthA");
  await fill("MeshPrimitive", { "position x": -8, "position z": -2 });
  await fill("Wormhole", { link: "first-jump", radius: 2.4, color: "0.4, 0.8, 1" });
  await editor.button("Duplicate").click();
  await editor.enter("Entity name", "MouthB");
  await fill("MeshPrimitive", { "position x": 21, "position z": -6 });
  await add("sphere", "Rock");
  await editor.enter("Add a tag", "rock");
  await fill("MeshPrimitive", { "position x": -28, "position z": -2 });
  await addComponent("GravityBody", { "velocity x": 11, radius: 0.42, maxSpeed: 45 });
  await add("torus", "Plant");
  await fill("MeshPrimitive", { diameter: 4.6, "position x": 25, "position z": -6 });
  await addComponent("CaptureZone", { radius: 2.5, acceptTag: "rock", points: 100 });
  await editor.button("Stop").click();
  await page.keyboard.press("f");
  await expect(editor.button("Free camera")).toHaveAttribute("aria-pressed", "true");
  await editor.button("Snap").click();
  const arm = await editor.arm([25, 0, -6], "x");
  await editor.dragFrom([25 + arm, 0, -6], [27 + arm, 0, -6]);
  await page.mouse.up();

  await editor.game.evaluate((game) => {
    window.heard = [];
    game.on("gravity.*", (_, name) => window.heard.push(name));
  });
  await editor.button("Play").click();
  await expect.poll(() => editor.call("get", "Rock"), { timeout: 60_000 }).toBeNull();
  expect(await page.evaluate(() => window.heard)).toContain("gravity.body.jumped");
  await editor.button("Stop").click();
  expect((await editor.call("get", "Rock")).position).toEqual([-28, 0, -2]);

  await page.keyboard.press("Control+s");
  await expect(page.getByLabel("File name")).toBeFocused();
  await page.keyboard.type("jump\n");
  await expect(page).toHaveURL(/scene=jump\.json/);
  const saved = readFileSync(server.path("jump.json"), "utf8");
  execFileSync(pitlaneBinary(), ["check", "--strict", server.path("jump.json")]);
  expect(saved).toMatch(/^\{\n {2}"MouthA": \{\n {4}"tags": \["wormhole"\],\n.*\n\}\n$/s);
  expect(saved).not.toMatch(/\.\d{3}|.{121}/);
  expect(JSON.parse(saved)).toEqual(JSON.parse(shippedScene("wormhole.json")));
});

test("undoing 100 random edits restores the bytes", async ({ editor, page }) => {
  test.slow();
  const original = `// kept\r\n{\r\n\t"A": { "components": { "MeshPrimitive": { "width": 1.50, "position": {"x": 1e0} } } }, /* too */\r\n\t"Sky": ${JSON.stringify(Sky)},\r\n}`;
  await editor.open(original);
  const roll = dice(7);
  const nudges = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];
  const revision = async () => (await editor.call("stats")).revision;
  const start = await revision();
  await editor.row("A").click();
  await editor.picture.focus();
  while ((await revision()) < start + 100) {
    const kind = roll(12);
    if (kind < 8) {
      await page.keyboard.press("wer"[roll(3)]);
      await page.keyboard.press(nudges[roll(6)]);
    } else if (kind === 8) await page.keyboard.press("Control+d");
    else if (kind === 9 && (await editor.call("entities")).length > 2) {
      await page.keyboard.press("Delete");
      await editor.rows.first().click();
      await editor.picture.focus();
    } else {
      await editor.enter(kind === 10 ? "Entity name" : "Add a tag", `n${roll(1e6)}`);
      await editor.picture.focus();
    }
  }
  const edited = await editor.call("source");
  // A held key repeats, which takes a quarter of the events that pressing it does.
  const holdFor100 = async (key) => {
    await page.keyboard.down("Control");
    await Promise.all(Array.from({ length: 100 }, () => page.keyboard.down(key)));
    for (const held of [key, "Control"]) await page.keyboard.up(held);
  };
  await holdFor100("z");
  expect(await editor.call("source")).toBe(original);
  await holdFor100("y");
  expect(await editor.call("source")).toBe(edited);
});

test("reloading one random scene to another at tick 0 equals loading it", async ({ editor }) => {
  const roll = dice(11);
  const extras = [
    () => ({ Mover: { velocity: [roll(4), 0, 1] } }),
    () => ({ Lifetime: { remaining: roll(3) / 10 } }),
    () => ({ Pool: { size: roll(4) } }),
    () => ({ Wormhole: { link: "a" } }),
    () => ({ GravityBody: { velocity: [roll(9), 0, 0] } }),
    () => ({ WeaponsVan: { uses: roll(3) } }),
  ];
  const scene = () => {
    const entities = [..."ABCDE"].map(() => [`E${roll(7)}`, mesh({ position: [roll(9), 0, 0] }, extras[roll(6)]())]);
    return JSON.stringify({ Sky, ...Object.fromEntries(entities) });
  };
  await editor.open({ Sky });
  const pairs = Array.from({ length: 20 }, () => [scene(), scene()]);
  const outcomes = await editor.game.evaluate(async (game, pairs) => {
    const outcome = async () => [await game.source(), await game.hash(), await game.step(20).then(() => game.hash())];
    const [reloaded, loaded] = [[], []];
    for (const [index, [a, b]] of pairs.entries()) {
      await game.load(a);
      if (index % 2) await game.stop();
      await game.reload(b);
      await game.step(0);
      reloaded.push(await outcome());
      await game.load(b);
      loaded.push(await outcome());
    }
    return { reloaded, loaded };
  }, pairs);
  expect(outcomes.reloaded).toEqual(outcomes.loaded);
  await expect(editor.rows).toHaveText(Object.keys(JSON.parse(pairs.at(-1)[1])));
});

test("text, tree, gizmo and panel stay in step, and share one history", async ({ editor, page }) => {
  await editor.open({ A: mesh(), Sky });
  const sources = [await editor.call("source")];
  const text = page.getByRole("region", { name: "JSON" }).first();
  const panel = page.locator("[data-tool=panel]");
  await editor.button("JSON").first().click();
  await expect(text.getByRole("textbox")).toHaveValue(sources[0]);
  await text.getByRole("textbox").focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.insertText(`"Typed": ${JSON.stringify(mesh())},`);
  await editor.row("Typed").click();
  sources.push(await editor.call("source"));

  await editor.lookFrom([0, 4, 8]);
  await editor.button("Snap").click();
  const arm = await editor.arm([0, 0, 0], "x");
  await editor.dragFrom([arm, 0, 0], [arm + 1, 0, 0]);
  await page.mouse.up();
  await expect(text).toContainText(/"position": ?\[1, ?0, ?0\]/);
  sources.push(await editor.call("source"));

  await panel.getByRole("button", { name: "Tuning panels" }).click();
  await panel.getByRole("checkbox", { name: "MeshPrimitive" }).click();
  await expect(panel.getByLabel("position x", { exact: true })).toHaveValue("1");
  await panel.getByLabel("position x", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await expect(editor.root.getByLabel("position x", { exact: true })).toHaveValue("3");
  expect(await editor.props("A")).toEqual({});

  while (sources.length) {
    await editor.button("Undo").click();
    expect(await editor.call("source")).toBe(sources.pop());
  }
  await expect(editor.rows).toHaveText(["A", "Sky"]);
  await expect(text).not.toContainText("Typed");
});

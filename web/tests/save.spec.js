import { chmodSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { expectAccessible } from "./support/axe.js";
import {
  asOnWindows,
  chooseInFileMenu,
  expect,
  handwritten,
  onDisk,
  openScene,
  saveButton,
  setOnBox,
  sourceOf,
  test,
} from "./support/saving.js";

test.use({ viewport: { width: 900, height: 500 } });

const withValues = (width, height = 1, depth = 1) =>
  handwritten.replace('1.50, "height": 1, "depth": 1', `${width}, "height": ${height}, "depth": ${depth}`);
const expectMark = (page, title) => expect(saveButton(page)).toHaveAttribute("title", title);
const expectSource = (page, text) => expect.poll(() => sourceOf(page)).toBe(text);
const expectFile = (server, text, name) => expect.poll(() => onDisk(server, name)).toBe(text);

test("a save changes one value and keeps the file's form; playing changes nothing", async ({ page, server }) => {
  const encoded = (text) => Buffer.from(asOnWindows(text), "utf16le");
  server.write("a.json", encoded(handwritten));
  const { ino } = statSync(server.path("a.json"));
  await openScene(server, page);
  const game = page.locator("pitlane-game");
  await game.evaluate(async (element) => {
    await element.step(3600);
    window.causes = [];
    element.addEventListener("change", ({ detail }) => window.causes.push(detail.cause));
  });
  await saveButton(page).click();
  await expect(page.getByText("a.json is up to date.")).toBeVisible();
  expect(statSync(server.path("a.json")).ino).toBe(ino);

  await setOnBox(page, "height", 2);
  await expectMark(page, "Unsaved edits");
  const isMarked = () =>
    game.evaluate(
      async (element) => (await element.inspect({ component: "MeshPrimitive" })).props.height.differsFromSaved,
    );
  expect(await isMarked()).toBe(true);
  const isPut = (response) => response.request().method() === "PUT";
  const echo = page.waitForResponse(isPut).then(() => page.waitForResponse("**/a.json"));
  await page.keyboard.press("ControlOrMeta+s");
  await expectMark(page, "No unsaved edits");
  expect(readFileSync(server.path("a.json"))).toEqual(encoded(withValues("1.50", 2)));
  await echo;
  expect(await isMarked()).toBe(false);
  await game.evaluate((element) => element.undo());
  await expectMark(page, "Unsaved edits");
  await chooseInFileMenu(page, "Revert to saved");
  await expectMark(page, "No unsaved edits");
  expect(await page.evaluate(() => window.causes)).toEqual(["edit", "undo", "reload"]);
  expect(await game.evaluate(async (element) => (await element.stats()).tick)).toBe(3600);
});

test("with no tool open, changes on disk merge with edits, and a clash asks", async ({ page, server }) => {
  const id = "<img src=x onerror=alert(1)>";
  const named = (text) => text.replace('"Box"', JSON.stringify(id));
  server.write("a.json", named(handwritten));
  await openScene(server, page, "");
  const set = (prop, value) =>
    page.locator("pitlane-game").evaluate((game, args) => game.set(...args), [id, "MeshPrimitive", prop, value]);
  await set("width", 2);
  await set("height", 2);

  server.write("a.json", "{");
  await expect(page.getByRole("alert")).toContainText("has errors");
  server.write("a.json", named(withValues("1.50", 1, "5.0")));
  await expectSource(page, named(withValues(2, 2, "5.0")));
  await expect(page.getByRole("alert")).toHaveCount(0);

  server.write("a.json", named(withValues(3, 4, 6)));
  const rows = page.getByRole("dialog").getByRole("group");
  await expect(rows).toHaveText([`${id} › MeshPrimitive › widthYours2The file's3`, /heightYours2The file's4/]);
  await expectAccessible(page);
  expect(await sourceOf(page)).toBe(named(withValues(2, 2, "5.0")));
  await rows.last().getByText("The file's").click();
  await page.getByRole("button", { name: "Merge" }).click();
  await expectSource(page, named(withValues(2, 4, 6)));
  expect(onDisk(server)).toBe(named(withValues(3, 4, 6)));
});

test("two tabs that save at once lose nothing, and a clash that was put off comes back", async ({
  page,
  context,
  server,
}) => {
  server.write("a.json", handwritten);
  const other = await context.newPage();
  await openScene(server, page);
  await setOnBox(page, "width", 2);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("pitlane.draft");
  await openScene(server, other);
  await setOnBox(other, "height", 3);
  expect(await sourceOf(other), "a living tab's draft is its own").toBe(withValues("1.50", 3));

  // Both have read the file before either writes.
  const held = [];
  await context.route("**/a.json", (route) => {
    if (route.request().method() !== "PUT" || held.length === 2) return route.continue();
    if (held.push(route) === 2) for (const each of held) void each.continue();
  });
  for (const tab of [page, other]) await tab.keyboard.press("ControlOrMeta+s");
  await expectFile(server, withValues(2, 3));
  for (const tab of [page, other]) await expectSource(tab, withValues(2, 3));
  await other.close();

  await setOnBox(page, "depth", 8);
  server.write("a.json", withValues(2, 3, 9));
  await page.getByRole("button", { name: "Decide later" }).click();
  await expectMark(page, "Your edits clash with the file's");
  await saveButton(page).click();
  await page.getByRole("button", { name: "Merge" }).click();
  await expectFile(server, withValues(2, 3, 8));
});

test("edits outlive a dead server and a reload, and failed saves say why", async ({ page, server }) => {
  server.write("a.json", handwritten);
  await openScene(server, page);
  const dialog = page.getByRole("dialog");
  await server.stop();
  await setOnBox(page, "width", 2);
  await saveButton(page).click();
  await expect(dialog).toContainText("The server does not answer.Your edits are kept in this browser.");
  await page.keyboard.press("Escape");

  server.write("a.json", withValues("1.50", 3));
  await setOnBox(page, "depth", 4);
  const { href } = new URL(page.url());
  await page.goto("about:blank");
  await server.start();
  await page.goto(href);
  await expectSource(page, withValues(2, 3, 4));
  await expectMark(page, "Unsaved edits");

  chmodSync(server.path("a.json"), 0o444);
  await saveButton(page).click();
  await expect(dialog).toContainText("The file is read-only.");
  chmodSync(server.path("a.json"), 0o644);
  server.write("a.json", "{ broken");
  await dialog.getByRole("button", { name: "Try again" }).click();
  await expect(dialog).toContainText("a.json has errors");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  expect(onDisk(server)).toBe("{ broken");

  rmSync(server.path("a.json"));
  await page.reload();
  await expect.poll(() => sourceOf(page).catch(String)).toBe(withValues(2, 3, 4));
  await expect(page.getByText("The scene's file is gone")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+s");
  await expectMark(page, "No unsaved edits");
  expect(onDisk(server)).toBe(withValues(2, 3, 4));
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("pitlane.draft");
});

test("a scene that plays on after a failed load is saved to its own file", async ({ page, server }) => {
  server.write("a.json", handwritten);
  server.write("b.json", "{ broken");
  await openScene(server, page);
  const game = page.locator("pitlane-game");
  const failures = [
    (element) => element.load("b.json").catch(() => {}),
    (element) => Object.assign(element, { src: "missing.json" }).ready.catch(() => {}),
  ];
  for (const [i, fail] of failures.entries()) {
    await setOnBox(page, "width", 2 + i);
    await game.evaluate(fail);
    await expectMark(page, "Unsaved edits");
    await page.keyboard.press("ControlOrMeta+s");
    await expectFile(server, withValues(2 + i));
  }
  expect([onDisk(server, "b.json"), existsSync(server.path("missing.json"))]).toEqual(["{ broken", false]);

  // Once it is mended the other file is loaded, and no undo leads back to the first.
  await expectMark(page, "No unsaved edits");
  await game.evaluate(failures[0]);
  server.write("b.json", withValues(7));
  await expectSource(page, withValues(7));
  expect(await game.evaluate((element) => element.undo())).toBe(false);
  await setOnBox(page, "height", 8);
  await saveButton(page).click();
  await expectFile(server, withValues(7, 8), "b.json");
  expect(onDisk(server)).toBe(withValues(3));
});

test("a version 1 draft from a closed tab is restored, and a later version is left alone", async ({ page, server }) => {
  const draft = readFileSync(new URL("testdata/draft-v1.json", import.meta.url), "utf8");
  const key = `pitlane.draft ${server.url}${server.write("a.json", `// New.\n${JSON.parse(draft).base}`)}`;
  const later = JSON.stringify({ version: 2, time: 2e12 });
  await page.addInitScript((items) => Object.assign(localStorage, items), { [`${key} a`]: draft, [`${key} b`]: later });
  await openScene(server, page);
  await expectSource(page, '// New.\n{ "Box": { "components": { "MeshPrimitive": { "width": 7 } } } }\n');
  expect(await page.evaluate((key) => localStorage.getItem(`${key} b`), key)).toBe(later);
});

test("a new scene is saved under a name, by keyboard, and the page follows it", async ({ page, server }) => {
  server.write("a.json", handwritten);
  server.write("taken.json", "{} // mine");
  await page.goto(`${server.url}/?scene=a.json&editor`);
  await setOnBox(page, "width", 2);
  await page.getByRole("button", { name: "File", exact: true }).first().press("Enter");
  await expect(page.getByRole("menuitem", { name: "Save as" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Discard edits" }).press("Enter");
  await expectSource(page, "{}\n");
  await expect(page).toHaveURL(/[?&]new/);

  await page.keyboard.press("ControlOrMeta+s");
  const name = page.getByRole("textbox", { name: "File name" });
  for (const [typed, message] of [
    ["../up", "inside the served folder"],
    ["taken", "taken.json exists"],
  ]) {
    await name.fill(typed);
    await name.press("Enter");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(message);
  }
  await name.fill("levels/é #1");
  await name.press("Enter");
  await expect(page).toHaveURL(/scene=levels%2F%C3%A9\+%231\.json$/);
  expect([onDisk(server, "levels/é #1.json"), onDisk(server, "taken.json"), onDisk(server)]).toEqual([
    "{}\n",
    "{} // mine",
    handwritten,
  ]);
  server.write("levels/é #1.json", handwritten);
  await expectSource(page, handwritten);
});

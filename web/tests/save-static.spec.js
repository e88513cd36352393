import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { asOnWindows, chooseInFileMenu, handwritten, saveButton, setOnBox, sourceOf } from "./support/saving.js";
import { expect, test } from "./support/site.js";

test.use({ viewport: { width: 900, height: 500 }, permissions: ["clipboard-read", "clipboard-write"] });

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** Gives the site the player page that a build has. */
function addPlayer(site) {
  site.put("index.html", read("../pages/index.html"));
  site.put("", (response) => response.setHeader("Content-Type", "text/html").end(read("../pages/index.html")));
}

async function downloadBy(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("without the dev server a scene is kept over a reload, downloaded, copied, exported and shared", async ({
  page,
  site,
}) => {
  addPlayer(site);
  site.headers["Content-Security-Policy"] =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";
  await site.play(page, asOnWindows(handwritten), "paused editor");
  site.put("page.css", "pitlane-game { height: 480px }");
  await expect(saveButton(page)).toHaveText("Download");
  await setOnBox(page, "width", 2);
  await page.reload();
  const edited = asOnWindows(handwritten.replace("1.50", "2"));
  await expect.poll(() => sourceOf(page)).toBe(edited);

  // What is half typed goes into the download too.
  await setOnBox(page, "width", 5);
  await page.getByRole("option", { name: /^Box/ }).click();
  await page.getByRole("textbox", { name: "width", exact: true }).fill("2");
  expect(await downloadBy(page, () => page.keyboard.press("ControlOrMeta+s"))).toEqual(["scene.json", edited]);
  await chooseInFileMenu(page, "Copy JSON");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(edited.slice(1));

  await page.evaluate(() => game.step(30));
  const [name, world] = await downloadBy(page, () => chooseInFileMenu(page, "Export running world"));
  expect([name, JSON.parse(world).Box.components.Lifetime]).toEqual(["scene-tick-30.json", { remaining: 99.5 }]);

  await chooseInFileMenu(page, "Share link");
  const link = await page.getByRole("textbox", { name: "Share link" }).inputValue();
  expect(page.url()).toBe(`${site.url}page.html`);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Shared scene" })).toBeVisible();
  expect(await sourceOf(page)).toBe(edited);
});

test("a version 1 link opens, and a bad one says what is wrong with it", async ({ page, site }) => {
  addPlayer(site);
  const fragment = read("testdata/link-v1.txt").trim();
  await page.goto(site.url + fragment);
  expect(await sourceOf(page)).toBe('{ "Bøx": { "components": {} } } // v1\n');

  const huge = deflateSync(Buffer.alloc(65 << 20, " ")).toString("base64url");
  for (const [bad, message] of [
    [fragment.slice(0, -6), "cut short"],
    [fragment.replace("=1.", "=2."), "newer Pitlane"],
    [`#scene=1.${huge}`, "size limit of 64 MiB"],
  ]) {
    await page.goto(site.url + bad);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, test } from "./support/fixtures.js";
import { printedOrigin } from "./support/server.js";
import { entitiesOn } from "./support/ship.js";

const overflowsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

test("make run prints a URL where the shipped scenes play", async ({ page }) => {
  test.slow();
  const make = spawn("make", ["run", "ADDR=127.0.0.1:0"], { cwd: repository, detached: true });
  try {
    const origin = await printedOrigin(make);
    for (const [name, id] of [
      ["weapons-van", "Van"],
      ["wormhole", "MouthA"],
    ]) {
      await page.goto(`${origin}/?scene=${name}.json`);
      expect(await entitiesOn(page)).toContain(id);
    }
  } finally {
    process.kill(-make.pid); // its own group: make, go run and the server
  }
});

test("the gallery pictures each scene, follows the folder, and shows titles as text", async ({ page, server }) => {
  const title = `<img src=x onerror="document.title='run'">${"long".repeat(30)}`;
  await page.setViewportSize({ width: 360, height: 1200 });
  await page.goto(server.url);
  await expect(page.getByRole("status")).toContainText("no scenes here yet");

  server.write("levels/a&b #1.json", { gameTitle: title, entities: { A: { components: { MeshPrimitive: {} } } } });
  server.write("broken.json", `{"A": {"components": `);
  server.write("package.json", { name: "not a scene" });
  server.write("post.html", "<title>My post</title>");
  const cards = page.locator(".card");
  await expect(cards.locator("h2")).toHaveText(["Broken", title]);
  await expect(cards.first().getByText("Has errors")).toBeVisible();
  await expect
    .poll(() =>
      cards
        .last()
        .locator("img")
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(480);
  await expect(page.getByRole("link", { name: "My post" })).toHaveAttribute("href", "scenes/post.html");
  await expect(page.locator("pitlane-game")).toHaveCount(0);
  expect(await overflowsSideways(page)).toBe(false);

  await test.step("a scene with a cover comes first, and shows it", async () => {
    server.write("zebra.json", { entities: {} });
    server.write("zebra.cover.webp", readFileSync(join(repository, "scenes/van-run.cover.webp")));
    await expect(cards.locator("h2")).toHaveText(["Zebra", "Broken", title]);
    await expect(cards.first().locator("img")).toHaveJSProperty("naturalWidth", 960);
  });

  for (let i = 0; i < 6; i++) server.write(`more-${i}.json`, { entities: {} });
  await page.getByRole("searchbox").fill("meshprim");
  await expect(cards.filter({ visible: true })).toHaveCount(1);
  await cards.filter({ visible: true }).click();
  await expect(page.getByRole("heading")).toHaveText(title);
  expect(await page.locator("pitlane-game").evaluate((element) => element.entities())).toEqual(["A"]);
  expect(await overflowsSideways(page)).toBe(false);
});

test("the player pauses, restarts and hands the keys back to the game", async ({ page, server }) => {
  server.copyScene("weapons-van.json");
  const game = await server.play(page, "weapons-van.json");
  await game.evaluate((element) => element.setAttribute("max-pixel-ratio", "0.25")); // it is drawn in software
  const stats = () => game.evaluate((element) => element.stats());
  await expect.poll(async () => (await stats()).tick).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Restart" }).click();
  expect(await stats()).toMatchObject({ paused: true, tick: 0 });
  await page.getByRole("button", { name: "Resume" }).click();
  await page.keyboard.down("ArrowUp");
  await expect.poll(() => game.evaluate(async (element) => (await element.get("Car")).position[2])).toBeGreaterThan(0);

  await game.evaluate((element) => element.pause());
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
});

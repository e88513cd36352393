import { expect, test } from "./support/site.js";

test.use({ deviceScaleFactor: 0.25 }); // the picture is drawn in software

test("the example's game spawns pickups, scores, ends and restarts, and never fires change", async ({ page, site }) => {
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("pitlane:") && warnings.push(message.text()));
  await page.setViewportSize({ width: 360, height: 400 });
  await page.addInitScript(() => {
    window.changes = 0;
    addEventListener("change", () => changes++, true);
  });
  await page.goto(`${site.url}examples/index.html`);
  const game = page.locator("#coin-run");
  const call = (method, ...args) => game.evaluate((element, [name, list]) => element[name](...list), [method, args]);
  const coins = async () => (await call("query", { tag: "coin" })).map(({ id }) => id);
  const firstCoins = ["Coin1", "Coin2", "Coin3", "Coin4", "Coin5", "Coin6"];
  await expect(page.getByRole("button", { name: "Play", includeHidden: true })).not.toBeHidden({ timeout: 45_000 });
  const source = await call("source");
  await call("setTimeScale", 0); // the test moves time

  await page.getByRole("button", { name: "Play" }).click();
  expect(await coins()).toEqual(firstCoins);
  await page.keyboard.down("w");
  await call("step", 130);
  await page.keyboard.up("w");
  await expect(page.locator("#score")).toHaveText("1");
  expect(await coins()).toEqual([...firstCoins.slice(1), "Coin7"]);

  await call("step", 1669);
  await expect(page.getByRole("timer")).toHaveText("1");
  await call("step", 1);
  await expect(page.locator("#verdict")).toHaveText("Time is up. You collected 1 coin.");
  expect((await call("stats")).paused).toBe(true);

  await page.keyboard.press("Enter");
  await expect(page.locator("#score")).toHaveText("0");
  expect(await coins()).toEqual(firstCoins);
  expect(await call("stats")).toMatchObject({ tick: 0, paused: false });
  expect(await call("source")).toBe(source);
  await call("pause");

  const moons = await page.locator("#orbits").evaluate(async (orbits) => {
    orbits.scrollIntoView();
    await orbits.ready;
    await orbits.step(3600);
    return orbits.query({ component: "GravityBody" });
  });
  expect(moons.map(({ position }) => Math.hypot(...position) < 15)).toEqual([true, true, true]);
  expect(await page.evaluate(() => changes)).toBe(0);
  expect(warnings).toEqual([]);
});

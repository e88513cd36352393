import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, pitlaneBinary, test } from "./support/fixtures.js";

test.use({ viewport: { width: 400, height: 300 } });

test("a run recorded in the page verifies on the command line and replays in the element", async ({ page, server }) => {
  await server.open(
    page,
    `<pitlane-game id="game" src="${server.copyScene("weapons-van.json")}" paused></pitlane-game>`,
  );
  await page.evaluate(() => game.keepHistory(true));
  await page.locator("#game").click();
  await page.keyboard.down("KeyW");
  await page.evaluate(() => game.step(70));
  await page.keyboard.up("KeyW");
  const { text, hash } = await page.evaluate(async () => {
    await game.set("Car", "CarDrive", "maxSpeed", 5);
    await game.step(60);
    return { text: JSON.stringify(await game.recording()), hash: await game.hash() };
  });
  const file = server.path("lap.recording.json");
  writeFileSync(file, text);
  const run = spawnSync(pitlaneBinary(), ["run", file], { encoding: "utf8" });
  expect(run.stderr).toContain("ticks 0 to 130 are as recorded");
  expect(run.stdout).toContain(`"hash":"${hash}"`);

  await page.evaluate(() => {
    game.addEventListener("replay", ({ detail }) => Object.assign(window, { last: detail }));
    game.src = game.src.replace("weapons-van", "lap.recording");
    return game.ready;
  });
  const badge = page.locator("#game .replay");
  await expect(badge).toContainText("0:00 / 0:02");
  await page.keyboard.down("KeyA");
  expect(await page.evaluate(() => game.step(130).then(async () => [await game.hash(), game.sceneURL]))).toEqual([
    hash,
    null,
  ]);
  await expect(badge).toContainText("as recorded");

  const cut = server.write("cut.recording.json", text.slice(0, -9));
  expect(await page.evaluate((url) => game.load(url).catch((error) => error.message), cut)).toContain("cut off");
  await expect(page.getByRole("alert")).toContainText("The recording cannot be played");
  expect(await page.evaluate(async () => [await game.hash(), game.sceneURL])).toEqual([hash, null]);

  await page.evaluate(
    (other) => game.replay(JSON.parse(other)).then(() => game.step(60)),
    text.replace("KeyW", "KeyS"),
  );
  expect(await page.evaluate(() => last.divergence)).toMatchObject({ tick: 60, entity: "Car", field: "position" });
  await expect(page.getByRole("alert")).toContainText("Car position");
  await page.evaluate(() => game.restart());
  await expect(badge).toBeHidden();
});

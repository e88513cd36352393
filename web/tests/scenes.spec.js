import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { go, repository } from "./support/build.js";
import { pitlaneBinary, shippedScene } from "./support/server.js";
import { expect, test } from "./support/site.js";

const step = (page, ticks) => page.evaluate((n) => game.step(n), ticks);

/** Opens a shipped scene, paused and active. The page records every event in `events`, as `pitlane run` prints it. */
async function play(page, site, name) {
  const element = await site.play(page, shippedScene(name));
  await page.evaluate(() => {
    window.events = [];
    game.on("*", (data, event, tick) => events.push({ tick, event, data }));
  });
  await element.click();
}

/** Presses keys as a player would, looking at the car every few ticks, until the van takes it. */
async function steerIntoVan(page) {
  let wheel = null;
  await page.keyboard.down("w");
  for (let look = 0; look < 300; look++) {
    // It stops on the tick of the capture.
    const car = await page.evaluate(async () => {
      for (let i = 0; i < 8 && (await game.get("Car")).visible; i++) await game.step();
      return game.get("Car");
    });
    if (!car.visible) {
      for (const key of [wheel, "w"].filter(Boolean)) await page.keyboard.up(key);
      return;
    }
    const turn = Math.atan2(6 - car.position[0], 60 - car.position[2]) - car.rotation[1];
    const toLeft = Math.atan2(Math.sin(turn), Math.cos(turn));
    const wanted = Math.abs(toLeft) < 0.08 ? null : "da"[Number(toLeft > 0)];
    if (wheel && wheel !== wanted) await page.keyboard.up(wheel);
    if (wanted && wheel !== wanted) await page.keyboard.down(wanted);
    wheel = wanted;
  }
  throw new Error("The car never reached the van.");
}

test("real keys steer the car into the van, three times", async ({ page, site }) => {
  test.slow();
  await play(page, site, "weapons-van.json");
  const car = () => page.evaluate(() => game.get("Car"));
  const heard = (name) =>
    page.evaluate((wanted) => events.filter(({ event }) => event === wanted), `weaponsVan.${name}`);

  for (const [swap, weapon] of ["machinegun", "missiles", "oilSlick"].entries()) {
    expect(await heard("spent")).toEqual([]);
    await steerIntoVan(page);
    await step(page, 53);
    expect((await car()).visible).toBe(false);
    await step(page, 1);
    expect(await car()).toMatchObject({ visible: true, position: [6, 0.5, 69] });

    const tick = (await heard("captured"))[swap].tick + 54;
    expect((await heard("released"))[swap]).toMatchObject({ tick, data: { entityId: "Car", x: 6, z: 69 } });
    expect((await heard("armed"))[swap]).toMatchObject({ tick, data: { vanEntityId: "Van", weapon, ammo: 30 } });
    await step(page, 120); // the van's cooldown
  }
  expect(await heard("spent")).toMatchObject([{ data: { entityId: "Van" } }]);
});

test("the browser, pitlane run and its GOAMD64=v3 build give the same hashes", async ({ page, site }, testInfo) => {
  test.slow();
  // This build fuses multiplies and adds. On arm64 every build does, and the setting is ignored.
  // The other settings are those of `make dist`, so that ship-dist.spec.js compiles the same packages only once.
  const fused = testInfo.outputPath("pitlane-v3");
  go(["build", "-trimpath", "-o", fused, "./tools/pitlane"], { GOAMD64: "v3", CGO_ENABLED: "0" });
  const steering = [
    ["down", "w", 25],
    ["down", "a", 16],
    ["up", "a", 190],
    ["down", "ArrowRight", 70],
    ["down", "Shift", 20],
    ["up", "Shift", 5],
    ["up", "w", 10],
    ["down", "s", 90],
  ];
  const hashes = new Set();

  await play(page, site, "lifetime.json");
  for (const name of ["weapons-van.json", "wormhole.json", "lifetime.json"]) {
    await page.evaluate((text) => game.load(text).then(() => events.splice(0)), shippedScene(name));
    const checkpoints = [];
    for (const [action, key, ticks] of steering) {
      await page.keyboard[action](key);
      await step(page, ticks);
      checkpoints.push(await page.evaluate(async () => ({ tick: (await game.stats()).tick, hash: await game.hash() })));
    }
    // A key that is heard after one tick is delivered just before the next.
    const keys = await page.evaluate(() => events.filter(({ event }) => event.startsWith("keyboard.")));
    expect(keys).toHaveLength(steering.length);
    const input = testInfo.outputPath("input.jsonl");
    for (const key of ["s", "ArrowRight"]) await page.keyboard.up(key);

    // One falls while the rock and the debris are still there.
    for (const { tick, hash } of [checkpoints[1], checkpoints.at(-1)]) {
      const lines = keys.filter((key) => key.tick < tick).map((key) => JSON.stringify({ ...key, tick: key.tick + 1 }));
      writeFileSync(input, lines.join("\n"));
      for (const binary of [pitlaneBinary(), fused]) {
        const args = ["run", join(repository, "scenes", name), "--ticks", String(tick), "--input", input];
        const last = execFileSync(binary, args, { encoding: "utf8" }).trim().split("\n").at(-1);
        expect(JSON.parse(last), `${name} in ${binary}`).toMatchObject({ tick, hash });
      }
      hashes.add(hash);
    }
  }
  expect(hashes.size).toBe(6);
});

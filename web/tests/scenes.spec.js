import { shippedScene } from "./support/server.js";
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

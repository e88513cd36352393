import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.js";
import { shippedScene } from "./support/server.js";
import { carScene, expect, test } from "./support/site.js";

const named = (page, role, name) => page.getByRole(role, { name, exact: true });
const timeline = (page) => page.evaluate(() => game.timeline());

/** Drags from one share of an element's width to another. */
async function drag(page, locator, from, to) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width * from, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * to, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

/** How far down the road a path comes back to the ground after its highest point. */
function landing(path) {
  const heights = path.map(([, y]) => y);
  const top = heights.indexOf(Math.max(...heights));
  expect(heights[top]).toBeGreaterThan(3);
  return -path.slice(top).find(([, y]) => y < 1.5)[2];
}

test("drive off a ramp, drag back, raise the power, and the new path lands further on", async ({ page, site }) => {
  const scene = JSON.parse(shippedScene("vehicle.json"));
  for (const id of ["Sun", "Wall"]) delete scene.entities[id];
  delete scene.entities.Ground.components.MeshPrimitive.material.albedoTexture;
  scene.entities.Car.components.Vehicle.power = 100;
  const element = await site.play(page, scene, 'paused panel max-pixel-ratio="0.25" style="width: 620px"');
  await page.evaluate(() => {
    window.heard = [];
    game.on("*", (_, name, tick) => name.startsWith("world.") || heard.push(`${tick} ${name}`));
  });
  const gear = page.getByRole("button", { name: "Tuning panels" });
  await expect(gear).toBeVisible();
  expect((await timeline(page)).keeping).toBe(false);
  await gear.click();
  await named(page, "checkbox", "Vehicle").click();

  await element.click({ position: { x: 100, y: 100 } });
  await page.keyboard.down("w");
  await page.evaluate(() => game.step(420));
  await page.keyboard.up("w");
  const heard = await page.evaluate(() => heard);
  expect(heard.filter((line) => !line.includes("keyboard.")).length).toBeGreaterThan(0);

  const scrubber = named(page, "slider", "Timeline");
  await expect(scrubber).toHaveAttribute("aria-valuenow", "420");
  await drag(page, scrubber, 0.99, -0.02);
  for (const key of ["Shift+ArrowRight", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await expect.poll(() => timeline(page)).toMatchObject({ tick: 58, last: 420, rewound: true });

  await drag(page, named(page, "slider", "power"), 0.2, 0.6);
  await expect(page.locator(".path-key:visible")).toContainText("Car");
  await expect
    .poll(async () => (await page.evaluate(() => game.view())).free, "the jump is seen from the side")
    .toBe(true);
  const { id, before, after } = await page.evaluate(() => game.paths());
  expect(id).toBe("Car");
  expect(landing(after)).toBeGreaterThan(landing(before) + 5);

  await named(page, "button", "Loop a range").click();
  await named(page, "slider", "Loop end").press("Shift+ArrowLeft");
  await expect.poll(async () => (await timeline(page)).loop).toEqual({ from: 58, to: 360 });
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await named(page, "button", "Export a recording").click();
  expect((await download).suggestedFilename()).toBe("scene.recording.json");
  const exported = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(exported).toEqual(await page.evaluate(() => game.recording({ from: 58, to: 360 })));

  await scrubber.press("Home");
  await scrubber.press("PageUp");
  const [mark] = (await timeline(page)).marks.filter(({ tick }) => tick > 0);
  await expect(page.locator(".timeline .tip")).toContainText(mark.event);
  expect(await page.evaluate(() => heard)).toEqual(heard);

  // Closing the panel leaves a rewound game its timeline, until it plays on.
  await named(page, "button", "Close Vehicle").click();
  await page.getByRole("button", { name: "Resume here" }).click();
  await expect(scrubber).toBeHidden();
  expect(await timeline(page)).toMatchObject({ keeping: false, paused: false, loop: null, bytes: 0 });
  expect((await page.evaluate(() => game.view())).free).toBe(false);
});

test("a change of renderer resumes a rewound game, with its later edits and the real keys", async ({ page, site }) => {
  await site.play(page, carScene());
  const run = await page.evaluate(async () => {
    await game.keepHistory(true);
    await game.emit("keyboard.keydown", { code: "KeyW" });
    await game.step(40);
    await game.emit("keyboard.keyup", { code: "KeyW" });
    await game.set("Car", "CarDrive", "maxSpeed", 7);
    await game.seek(20);
    game.setAttribute("renderer", "ebiten");
    await game.step(600);
    return { ...(await game.timeline()), car: (await game.get("Car")).components.CarDrive };
  });
  await expect(page.locator("iframe")).toBeAttached();
  expect(run).toMatchObject({ keeping: true, first: 20, last: 620, car: { maxSpeed: 7, speed: 0 } });
});

test("a page rewinds, asks what if, and resumes with its own keys @contract", async ({ page, site }) => {
  const element = await site.play(page, carScene());
  await page.evaluate(() => game.keepHistory(true));
  await element.click();
  await page.keyboard.down("w");
  const hashAfter = (ticks) => page.evaluate((n) => game.step(n).then(() => game.hash()), ticks);
  const hashes = [await hashAfter(70), await hashAfter(50)];
  await page.keyboard.up("w");

  const run = await page.evaluate(async () => {
    const hashAt = (tick) => game.seek(tick).then(() => game.hash());
    const early = await hashAt(70);
    const refusal = await game.seek(121).catch(({ code }) => code);
    await game.trace("Car");
    await game.set("Car", "CarDrive", "maxSpeed", 2);
    const { before, after } = await game.paths();
    const distances = [before, after].map((path) => Math.hypot(...path.at(-1)));
    await Promise.all([game.resume(), game.pause(), game.step(600)]);
    return { early, refusal, distances, ...(await game.timeline()), car: (await game.get("Car")).components.CarDrive };
  });
  expect(run).toMatchObject({ early: hashes[0], refusal: "call", last: 670, rewound: false });
  expect(run.distances[1]).toBeLessThan(run.distances[0] - 1);
  expect(run.car.speed, "W was held at tick 70, but is not now").toBe(0);
});

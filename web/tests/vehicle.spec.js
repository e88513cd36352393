import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pitlaneBinary, shippedScene } from "./support/server.js";
import { expect, test } from "./support/site.js";

/** The mean brightness of the road just ahead of the car, from 0 to 255. */
const roadAhead = (page) =>
  page.evaluate(async () => {
    const picture = await createImageBitmap(await game.screenshot());
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0.45 * width, 0.4 * height, 0.1 * width, 0.1 * height);
    return data.filter((_, i) => i % 4 === 1).reduce((sum, green) => sum + green) / (data.length / 4);
  });

test("real keys light, jump and crash a Vehicle, with the same hash as pitlane run", async ({ page, site }, info) => {
  const scene = JSON.parse(shippedScene("vehicle.json"));
  delete scene.entities.Sun;
  delete scene.entities.Ground.components.MeshPrimitive.material.albedoTexture;
  scene.entities.Sky.components.HemisphericLight.intensity = 0.1;
  const element = await site.play(page, scene);
  await page.evaluate(() => {
    window.events = [];
    game.on("*", (data, event, tick) => events.push({ tick, event, data }));
  });
  await element.click();
  const play = async (action, key, ticks) => {
    await page.keyboard[action](key);
    await page.evaluate((n) => game.step(n), ticks);
    return page.evaluate(() => game.get("Car"));
  };

  const dark = await roadAhead(page);
  await play("press", "h", 1);
  expect(await roadAhead(page)).toBeGreaterThan(dark + 30);

  const flying = await play("down", "w", 175);
  expect(flying.state.Vehicle.grounded).toBe(0);
  expect(flying.position[1]).toBeGreaterThan(4);
  await page.evaluate(() => game.step(100));
  expect((await play("down", "d", 10)).state.Vehicle.steerAngle).toBeGreaterThan(0.03);
  expect((await play("up", "d", 90)).state.Vehicle.wheelsLost).toBe(1);

  const { tick, hash, keys } = await page.evaluate(async () => ({
    tick: (await game.stats()).tick,
    hash: await game.hash(),
    keys: events.filter(({ event }) => event.startsWith("keyboard.")),
  }));
  const [file, input] = [info.outputPath("night.json"), info.outputPath("input.jsonl")];
  writeFileSync(file, JSON.stringify(scene));
  writeFileSync(input, keys.map((key) => JSON.stringify({ ...key, tick: key.tick + 1 })).join("\n"));
  const lines = execFileSync(pitlaneBinary(), ["run", file, "--ticks", String(tick), "--input", input], {
    encoding: "utf8",
  });
  expect(JSON.parse(lines.trim().split("\n").at(-1))).toMatchObject({ tick, hash });
});

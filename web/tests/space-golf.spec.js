import { shippedScene } from "./support/server.js";
import { expect, test } from "./support/site.js";

test("a real pointer and keys clear Space Golf's first level @contract", async ({ page, site }) => {
  const warnings = [];
  page.on("console", (message) => /\[SpaceGolf|shader|effect/i.test(message.text()) && warnings.push(message.text()));
  const scene = JSON.parse(shippedScene("space-golf.json"));
  for (const [id, { components }] of Object.entries(scene.entities)) {
    if (components.Sound || components.HudButton) delete scene.entities[id]; // buttons would fill so small a picture
  }
  const element = await site.play(page, scene);
  const step = (ticks) => page.evaluate((n) => game.step(n), ticks);
  const holes = () => page.evaluate(() => game.query({ component: "BlackHole" }));
  await step(1);
  await page.evaluate(() => game.screenshot());
  const box = await element.boundingBox();
  const pixelsPerMetre = (0.68 * box.height) / 36;
  const pointAt = (x, z) =>
    page.mouse.move(box.x + box.width / 2 + x * pixelsPerMetre, box.y + box.height / 2 + z * pixelsPerMetre);

  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await holes())[0].components.BlackHole.mass).toBe(400);
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  expect(await holes()).toEqual([]);

  await page.mouse.down();
  await pointAt(-8.5, -3);
  await page.mouse.up();
  await page.keyboard.press("e");
  expect((await holes())[0].components.BlackHole.mass).toBe(400);
  await page.keyboard.press("q");
  const [hole] = await holes();
  expect(Math.hypot(hole.position[0] + 8.5, hole.position[2] + 3)).toBeLessThan(0.8);
  await step(720);
  expect((await page.evaluate(() => game.get("Director"))).state.SpaceGolfDirector.phase).toBe("cleared");
  expect(warnings).toEqual([]);
});

import { expect, redShare, test } from "./support/site.js";

const scene = {
  Gun: {
    tags: ["player"],
    components: { MeshPrimitive: {}, WeaponMount: { weapon: "machinegun", ammo: 1 }, ChaseCamera: {}, CameraShake: {} },
  },
  Crate: {
    components: {
      MeshPrimitive: { position: [0, 0, 6] },
      Health: { hp: 1 },
      HealthBar: { width: 4, height: 1, offsetY: 2, color: [1, 0, 0], hideAtFullHp: false },
      Destructible: { fireball: 5 },
    },
  },
};

test("Space shoots a bar into a fireball, with no shake for reduced motion @contract", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const element = await site.play(page, scene);
  await page.evaluate(() => game.pause());
  const red = async () =>
    redShare(page, await page.evaluate(async () => [...new Uint8Array(await (await game.screenshot()).arrayBuffer())]));
  const camera = () => page.evaluate(async () => (await game.view()).camera);
  expect(await red(), "the health bar").toBeGreaterThan(0.002);
  const still = await camera();

  await element.click();
  await page.keyboard.press("Space");
  await page.evaluate(() => game.step(28));
  expect(await page.evaluate(() => game.get("Crate"))).toBeNull();
  expect(await red(), "the cooling fire").toBeGreaterThan(0.002);
  expect((await page.evaluate(() => game.get("Gun"))).state.CameraShake.trauma).toBeGreaterThan(0);
  expect(await camera()).toEqual(still);
});

import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, test } from "./support/fixtures.js";

test.use({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.25 });

test("real keys start Van Run, board the van, fire, and start again after a loss", async ({ page, server }) => {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  for (const folder of ["models", "sounds"]) {
    cpSync(join(repository, "scenes", folder), server.path(folder), { recursive: true });
  }
  await server.open(page, `<pitlane-game id="game" src="${server.copyScene("van-run.json")}" paused></pitlane-game>`);
  await page.evaluate(() => game.ready);
  await page.locator("#game").click();
  const play = async (action, key, ticks) => {
    await page.keyboard[action](key);
    return page.evaluate(async (n) => {
      await game.step(n);
      const { weapon, ammo } = (await game.get("Player")).components.WeaponMount;
      return { phase: (await game.get("Director")).state.VanRunDirector.phase, weapon, ammo };
    }, ticks);
  };

  expect(await play("press", "Space", 120)).toEqual({ phase: "running", weapon: "", ammo: 0 });
  await play("down", "ArrowLeft", 24);
  expect(await play("up", "ArrowLeft", 300)).toEqual({ phase: "running", weapon: "machinegun", ammo: 300 });
  expect((await play("down", "Space", 60)).ammo).toBe(290);
  await page.evaluate(() => game.emit("health.damage", { entityId: "Player", damage: 1000 }));
  expect((await play("up", "Space", 100)).phase).toBe("lost");
  expect(await play("press", "Enter", 1)).toEqual({ phase: "running", weapon: "", ammo: 0 });
  expect(problems).toEqual([]);
});

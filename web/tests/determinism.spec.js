import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { mergeTests } from "@playwright/test";
import { go, repository } from "./support/build.js";
import { test as served } from "./support/fixtures.js";
import { pitlaneBinary, shippedScene } from "./support/server.js";
import { boxScene, expect, frames, test as hosted } from "./support/site.js";

// One set of fixtures keeps these tests in one worker, so that the fused command is built once.
const test = mergeTests(hosted, served);

/** The hashes that `pitlane run` ends with: as it is built by default, and with fused multiplies and adds. */
function nativeHashes(scene, ticks, input) {
  const fused = join(process.env.PITLANE_TEST_BUILD, "pitlane-v3");
  // On arm64 every build fuses, and the setting is ignored.
  // The other settings are those of `make dist`, so that ship-dist.spec.js compiles the same packages only once.
  if (!existsSync(fused))
    go(["build", "-trimpath", "-o", fused, "./tools/pitlane"], { GOAMD64: "v3", CGO_ENABLED: "0" });
  const args = ["run", join(repository, "scenes", scene), "--ticks", String(ticks), "--input", input];
  return Promise.all(
    [pitlaneBinary(), fused].map(async (binary) => {
      const { stdout } = await promisify(execFile)(binary, args, { maxBuffer: 1 << 28 });
      return JSON.parse(stdout.trim().split("\n").at(-1)).hash;
    }),
  );
}

test("the browser, pitlane run and its GOAMD64=v3 build give the same hashes", async ({ page, site }, testInfo) => {
  test.slow();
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

  await (await site.play(page, shippedScene("lifetime.json"))).click();
  await page.evaluate(() => {
    window.events = [];
    game.on("keyboard.*", (data, event, tick) => events.push({ tick, event, data }));
  });
  for (const name of ["weapons-van.json", "wormhole.json", "lifetime.json"]) {
    await page.evaluate((text) => game.load(text).then(() => events.splice(0)), shippedScene(name));
    const checkpoints = [];
    for (const [action, key, ticks] of steering) {
      await page.keyboard[action](key);
      await page.evaluate((n) => game.step(n), ticks);
      checkpoints.push(await page.evaluate(async () => ({ tick: (await game.stats()).tick, hash: await game.hash() })));
    }
    // A key that is heard after one tick is delivered just before the next.
    const keys = await page.evaluate(() => events);
    expect(keys).toHaveLength(steering.length);
    const input = testInfo.outputPath("input.jsonl");
    for (const key of ["s", "ArrowRight"]) await page.keyboard.up(key);

    // One falls while the rock and the debris are still there.
    for (const { tick, hash } of [checkpoints[1], checkpoints.at(-1)]) {
      const lines = keys.filter((key) => key.tick < tick).map((key) => JSON.stringify({ ...key, tick: key.tick + 1 }));
      writeFileSync(input, lines.join("\n"));
      expect(await nativeHashes(name, tick, input), name).toEqual([hash, hash]);
      hashes.add(hash);
    }
  }
  expect(hashes.size).toBe(6);
});

test("10,000 ticks of each game hash the same in all three, through a save game", async ({ page, server }) => {
  test.slow();
  cpSync(join(repository, "scenes"), server.dir, { recursive: true });
  await server.open(page, '<pitlane-game id="game" paused loading="eager" hidden></pitlane-game>');
  for (const [scene, folder, won] of [
    ["van-run.json", "vanrun", "vanRun.won"],
    ["space-golf.json", "spacegolf", "spacegolf.game.completed"],
  ]) {
    const input = join(repository, "components", folder, "testdata/win.jsonl");
    const lines = readFileSync(input, "utf8").trim().split("\n").map(JSON.parse);
    const native = nativeHashes(scene, 10_000, input);
    const inBrowser = await page.evaluate(
      async ([scene, lines, won]) => {
        await game.load(scene);
        let [wins, done] = [0, 0];
        game.on(won, () => wins++);
        for (const [i, { tick, event, data }] of lines.entries()) {
          await game.step(tick - 1 - done);
          done = tick - 1;
          await game.emit(event, data);
          if (i !== 40) continue;
          localStorage.save = JSON.stringify(await game.snapshot(), null, 1);
          await game.restart();
          await game.restore(JSON.parse(localStorage.save));
        }
        await game.step(10_000 - done);
        return { wins, tick: (await game.stats()).tick, hash: await game.hash() };
      },
      [scene, lines, won],
    );
    expect(inBrowser).toMatchObject({ wins: 1, tick: 10_000 });
    expect(await native, scene).toEqual([inBrowser.hash, inBrowser.hash]);
  }
});

test.describe(() => {
  test.use({ hasTouch: true });

  test("a tap between two ticks fires once, on any device", async ({ page, site }) => {
    const element = await site.play(page, {
      Gun: { components: { MeshPrimitive: {}, WeaponMount: { weapon: "machinegun", ammo: 10 } } },
      Fire: { components: { HudButton: { text: "Fire", key: "Space", anchor: "center", size: 40 } } },
    });
    await element.click({ position: { x: 5, y: 5 } });
    const pushPad = async (value) => {
      await page.evaluate((value) => {
        navigator.getGamepads = () => [{ index: 0, connected: true, axes: [], buttons: [{ value }] }];
        game.setTimeScale(0).then(() => game.resume()); // a paused game polls no gamepad
      }, value);
      await frames(page);
    };
    const taps = {
      key: () => page.keyboard.press("Space"),
      mouse: () => element.click(),
      finger: () => element.tap(),
      gamepad: () => pushPad(1).then(() => pushPad(0)),
    };
    let ammo = 10;
    for (const [device, tap] of Object.entries(taps)) {
      await tap();
      const gun = await page.evaluate(() => game.step(60).then(() => game.get("Gun")));
      expect(gun.components.WeaponMount.ammo, device).toBe(--ammo);
    }
  });
});

test("restore waits for the files that a save names, and a damaged save changes nothing", async ({ page, site }) => {
  const saved = { Crate: { components: { Mesh: { src: "crate.glb" } } } };
  site.put("crate.glb", "not a model");
  await site.play(page, saved);
  const [save, hash] = await page.evaluate(() => game.step(2).then(() => Promise.all([game.snapshot(), game.hash()])));
  await page.evaluate((scene) => game.load(scene), boxScene());

  const refusal = await page.evaluate(
    (save) => game.restore({ ...save, clock: { ...save.clock, tick: 3 } }).catch((error) => error.message),
    save,
  );
  expect(refusal).toContain("the snapshot is damaged");
  expect(await page.evaluate(() => game.entities())).toEqual(["Box", "Sky"]);

  const release = site.hold("crate.glb");
  site.requests = [];
  await page.evaluate((save) => {
    window.heard = [];
    game.on("mesh.*", (_, name) => heard.push(name));
    window.restoring = game.restore(save).then(() => heard.push("restored"));
  }, save);
  await expect.poll(() => site.requests).toContain("crate.glb");
  expect(await page.evaluate(() => heard)).toEqual([]);
  release();
  expect(await page.evaluate(() => restoring.then(() => game.hash()))).toBe(hash);
  expect(await page.evaluate(() => game.step(1).then(() => heard))).toEqual(["restored"]);
});

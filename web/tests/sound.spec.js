import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./support/build.js";
import { boxScene, expect, test } from "./support/site.js";

/** Taps what reaches the speakers. With `blocked`, sound is refused until a click, as a visitor's browser would. */
function tapOutput(blocked) {
  let isAllowed = !blocked;
  addEventListener("pointerdown", () => (isAllowed = true), { capture: true });
  Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
  const { connect } = AudioNode.prototype;
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    return isAllowed ? resume.call(this) : this.suspend();
  };
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      window.tap = connect.call(this, new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 }));
    }
    return connect.call(this, to, ...rest);
  };
  /** The loudest frequency to the nearest 110 Hz, or why there is none. */
  window.heard = () => {
    if (window.tap?.context.state !== "running") return window.tap?.context.state ?? "unopened";
    const levels = new Float32Array(tap.frequencyBinCount);
    tap.getFloatFrequencyData(levels);
    const loudest = Math.max(...levels);
    const hertz = (levels.indexOf(loudest) * tap.context.sampleRate) / tap.fftSize;
    return loudest < -80 ? "silent" : 110 * Math.round(hertz / 110);
  };
}

async function open(page, site, blocked) {
  site.put("blip.wav", readFileSync(join(repository, "scenes/sounds/blip.wav"))); // 880 Hz
  await page.addInitScript(tapOutput, blocked);
  const element = await site.play(page, boxScene(), "", '<div class="tall"></div>');
  const hear = (wanted) => expect.poll(() => page.evaluate(() => heard()), { intervals: [40] }).toBe(wanted);
  const add = (id, Sound) => page.evaluate((args) => game.spawn(...args), [id, { components: { Sound } }]);
  return { element, hear, add };
}

test("samples reach the output, and stop when muted, paused, unseen or removed @contract", async ({ page, site }) => {
  const { element, hear, add } = await open(page, site, false);
  expect(site.requests).not.toContain("audio/speaker.js");
  await element.click();
  await add("Tone", { src: "blip.wav", loop: true });
  await hear(880);
  const steps = [
    [() => game.patch("Tone", "Sound", { pitch: 2 }), 1760],
    [() => (game.muted = true), "silent"],
    [() => (game.muted = false), 1760],
    [() => game.pause(), "suspended"],
    [() => game.resume(), 1760],
    [() => scrollTo(0, 2000), "suspended"],
    [() => scrollTo(0, 0), 1760],
    [() => game.despawn("Tone"), "silent"],
  ];
  for (const [act, wanted] of steps) {
    await page.evaluate(act);
    await hear(wanted);
  }
  await add("Shot", { src: "blip.wav", on: ["bang"], pitch: 0.5 });
  await page.evaluate(() => setInterval(() => game.isConnected && game.emit("bang"), 120));
  await hear(440);
  await page.evaluate(() => {
    window.game = document.getElementById("game");
    game.remove();
  });
  await hear("closed");
});

test("blocked sound is told once and starts on a click, and so is a file that is no sound", async ({ page, site }) => {
  site.put("text.wav", "not a sound");
  const { hear, add } = await open(page, site, true);
  await page.evaluate(() => {
    window.told = [];
    for (const name of ["sound.blocked", "sound.error"]) game.on(name, (data) => told.push([name, data]));
  });
  await add("Tone", { src: "blip.wav", loop: true });
  await page.waitForFunction(() => told.length);
  await hear("suspended");
  await page.mouse.click(5, 300);
  await hear(880);
  await add("Text", { src: "text.wav" });
  await expect
    .poll(() => page.evaluate(() => told))
    .toEqual([
      ["sound.blocked", {}],
      ["sound.error", { entityId: "Text", src: "text.wav" }],
    ]);
});

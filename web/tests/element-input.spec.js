import { boxScene, carScene, expect, frames, redShare, test } from "./support/site.js";

/** Records input events, and gives a function that takes those heard so far. */
async function listen(page) {
  await page.evaluate(() => {
    window.heard = [];
    for (const pattern of ["keyboard.*", "gamepad.*", "touch.*", "input.*"]) {
      game.on(pattern, (data, name) => heard.push(data.code ? `${name} ${data.code}` : [name, data]));
    }
  });
  return () => page.evaluate(() => heard.splice(0));
}

const focused = (page) => page.evaluate(() => document.activeElement.id);
const scrolled = (page) => page.evaluate(() => scrollY);
const picture = (page) => page.evaluate(async () => [...new Uint8Array(await (await game.screenshot()).arrayBuffer())]);
const carAfter = (page, ticks) => page.evaluate((n) => game.step(n).then(() => game.get("Car")), ticks);

test("keys reach only an active game; Tab and Escape leave it and release them @contract", async ({ page, site }) => {
  const element = await site.play(page, carScene(), "paused", '<input id="next"><div class="tall"></div>');
  const heard = await listen(page);
  await page.keyboard.press("w");
  expect(await heard()).toEqual([]);

  await page.keyboard.press("Tab");
  expect(await focused(page)).toBe("game");
  for (const key of ["ArrowDown", "Space", "F2", "Control+b"]) await page.keyboard.press(key);
  expect((await heard()).filter((event) => event.includes("keydown"))).toEqual([
    "keyboard.keydown ArrowDown",
    "keyboard.keydown Space",
  ]);
  await frames(page);
  expect(await scrolled(page)).toBe(0);

  for (const [leave, nowFocused] of [
    ["Escape", ""],
    ["Tab", "next"],
  ]) {
    await element.click();
    await page.keyboard.down("w");
    await page.keyboard.down("w"); // a repeat
    await page.keyboard.press(leave);
    expect(await focused(page)).toBe(nowFocused);
    expect(await heard()).toEqual(["keyboard.keydown KeyW", "keyboard.keyup KeyW", ["input.released", {}]]);
    await page.keyboard.up("w");
  }

  await test.step("a key held through a restart still drives", async () => {
    await element.click();
    await page.keyboard.down("w");
    await page.evaluate(() => game.restart());
    expect((await carAfter(page, 60)).position[2]).toBeGreaterThan(1);
  });
});

test("the wheel scrolls past an inactive game and zooms an active one, which a drag orbits @contract", async ({
  page,
  site,
}) => {
  const element = await site.play(page, boxScene(), "paused", '<div class="tall"></div>');
  const start = await picture(page);
  await element.hover();
  await page.mouse.wheel(0, 20);
  await expect.poll(() => scrolled(page)).toBe(20);
  expect(await picture(page)).toEqual(start);

  await page.mouse.down();
  await page.mouse.move(180, 60, { steps: 2 });
  await page.mouse.up();
  const orbited = await picture(page);
  expect(orbited).not.toEqual(start);

  const size = await redShare(page, orbited);
  await page.mouse.wheel(0, 500);
  await expect.poll(async () => redShare(page, await picture(page))).toBeLessThan(size / 2);
  expect(await scrolled(page)).toBe(20);
});

test("a gamepad drives an active game, and is heard only when it changes @contract", async ({
  page,
  site,
  renderer,
}) => {
  // Ebitengine numbers the pads itself, from 0.
  const [index, buttons] = [renderer === "ebiten" ? 0 : 1, Array(17).fill(0)];
  const element = await site.play(page, carScene(), "");
  const heard = await listen(page);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ value: 0, pressed: false }));
    window.pads = [
      null,
      { index: 1, id: "Pad", mapping: "standard", connected: true, axes: [0.01, -1, 0, 0], buttons },
    ];
    navigator.getGamepads = () => pads;
  });
  await frames(page);
  expect(await heard()).toEqual([]);

  await element.click();
  await expect.poll(async () => (await carAfter(page, 0)).position[2]).toBeGreaterThan(0.2);
  expect(await heard()).toEqual([["gamepad.changed", { index, axes: [0, -1, 0, 0], buttons }]]);
  await page.evaluate(() => pads.pop());
  await frames(page);
  expect(await heard()).toEqual([["gamepad.changed", { index, axes: [0, 0, 0, 0], buttons }]]);
});

test("it has a name, and shows the scene's legend as text", async ({ page, site }) => {
  const controls = [
    { key: "WASD", label: "<b>Drive</b>" },
    { key: "Space", label: "Horn" },
  ];
  await site.play(page, { gameTitle: "Night shift", controls, entities: carScene() });
  const stage = page.getByRole("application");
  await expect(stage).toHaveAccessibleName("Night shift");
  await expect(stage).toHaveAccessibleDescription(/Esc to leave/);
  await expect(page.getByRole("listitem")).toHaveText(["WASD <b>Drive</b>", "Space Horn"]);
  await expect(page.locator(".stick")).toBeHidden();

  await page.evaluate(() => game.edit([{ op: "setting", name: "controls", value: [{ key: "E", label: "Use" }] }]));
  await expect(page.getByRole("listitem")).toHaveText(["E Use"]);
  await page.evaluate(() => game.load({}));
  await expect(page.getByRole("list")).toBeHidden();
  await expect(stage).toHaveAccessibleName("3D game");
  await page.evaluate(() => game.setAttribute("alt", "An empty yard"));
  await expect(stage).toHaveAccessibleName("An empty yard");
});

test("a tool is fetched when its attribute is set, and typing in it never drives", async ({ page, site }) => {
  site.put("tool.js", "export const mount = ({ layer }) => layer.append(document.createElement('input'));");
  const element = await site.play(page, carScene());
  const heard = await listen(page);
  await page.evaluate(async () => {
    (await import("./element/tools.js")).toolModules.panel = () => import("./tool.js");
  });
  expect(site.requests).not.toContain("tool.js");
  await page.evaluate(() => game.toggleAttribute("panel"));
  await element.getByRole("textbox").click();
  await page.keyboard.type("wasd");
  await expect(element.getByRole("textbox")).toHaveValue("wasd");
  expect(await heard()).toEqual([]);

  await element.click();
  await page.keyboard.down("w");
  expect(await heard()).toEqual(["keyboard.keydown KeyW"]);
  await page.evaluate(() => game.toggleAttribute("panel"));
  await expect(element.getByRole("textbox")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 400 } });

  /** Puts fingers down, moves each in a straight line, and gives a function that lifts them. */
  async function swipe(page, ...paths) {
    const devtools = await page.context().newCDPSession(page);
    for (let step = 0; step <= 5; step++) {
      const touchPoints = paths.map(([x, y, dx, dy], id) => ({ id, x: x + (dx * step) / 5, y: y + (dy * step) / 5 }));
      await devtools.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await frames(page, 1);
    }
    await page.waitForTimeout(120); // or lifting starts a fling
    return () => devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("a swipe scrolls past until a tap; then the stick drives and a pinch zooms @contract", async ({
    page,
    site,
  }) => {
    const scene = carScene();
    scene.Car.components.MeshPrimitive.color = [1, 0, 0];
    const element = await site.play(page, scene, "paused", '<div class="tall"></div>');
    const heard = await listen(page);
    await (await swipe(page, [120, 110, 0, -60]))();
    expect(await scrolled(page)).toBeGreaterThan(10);
    expect(await focused(page)).toBe("");
    await page.evaluate(() => scrollTo(0, 0));

    await element.tap();
    await expect.poll(() => focused(page)).toBe("game");
    const { x, y, width, height } = await page.locator(".stick").boundingBox();
    const lift = await swipe(page, [x + width / 2, y + height / 2, 0, -60]);
    expect((await heard()).at(-1)).toEqual(["touch.stick", { x: 0, y: 1 }]);
    expect((await carAfter(page, 60)).position[2]).toBeGreaterThan(1);
    await lift();
    expect(await heard()).toEqual([["touch.stick", { x: 0, y: 0 }]]);

    const size = await redShare(page, await picture(page));
    await (await swipe(page, [80, 80, -40, 0], [110, 80, 40, 0]))();
    expect(await redShare(page, await picture(page))).toBeGreaterThan(size * 2);
    expect([await scrolled(page), await page.evaluate(() => visualViewport.scale)]).toEqual([0, 1]);

    await element.getByRole("button", { name: "Done" }).tap();
    await expect.poll(() => focused(page)).toBe("");
  });
});

test("a key that a snapshot held does not stick once a player is at the controls @contract", async ({ page, site }) => {
  const element = await site.play(page, carScene(), "paused");
  const speedAfterRestoring = (snapshot) =>
    page.evaluate(async (saved) => {
      await game.restore(saved);
      await game.step(30);
      return (await game.get("Car")).components.CarDrive.speed;
    }, snapshot);
  await element.click();
  await page.keyboard.down("w");
  const snapshot = await page.evaluate(() => game.step(1).then(() => game.snapshot()));
  await page.keyboard.up("w");
  expect(await speedAfterRestoring(snapshot)).toBeLessThan(1);

  await page.keyboard.press("Escape");
  expect(await speedAfterRestoring(snapshot)).toBeGreaterThan(1); // a scripted run resumes exactly
});

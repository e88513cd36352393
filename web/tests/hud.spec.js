import { canvasOf, expect, frames, redShare, test } from "./support/site.js";

test.use({ hasTouch: true });

const scene = {
  Rules: { components: { PointerDrag: {}, ArcCamera: {} } },
  Count: { components: { HudText: { text: "{n}", on: ["my.count"], initial: "", color: [1, 0, 0], anchor: "left" } } },
  Fire: { components: { HudButton: { text: "F", key: "KeyF", anchor: "bottom-right" } } },
};

test("labels are drawn, and buttons and pointers reach the game @contract", async ({ page, site, renderer }) => {
  const element = await site.play(page, scene);
  const { x, y, width, height } = await element.boundingBox();
  const [button, middle] = [
    { x: x + width - 30, y: y + height - 30 },
    { x: x + width / 2, y: y + height / 2 },
  ];
  await page.evaluate(() => {
    window.heard = [];
    game.on("keyboard.*", ({ code }, name) => heard.push(`${name} ${code}`));
    game.on("pointer.*", (event, name) => {
      window.ray = event;
      heard.push(
        [name, event.button || "", event.touch ? "touch" : "", event.cancelled ? "cancelled" : ""]
          .filter(Boolean)
          .join(" "),
      );
    });
    addEventListener("contextmenu", (event) => heard.push(event.defaultPrevented ? "no menu" : "menu"));
  });
  const expectHeard = (...names) =>
    expect
      .poll(() => page.evaluate(() => heard))
      .toEqual(names)
      .then(() => page.evaluate(() => heard.splice(0)));
  const camera = () => frames(page, 2).then(() => page.evaluate(async () => (await game.view()).camera));
  const red = async () =>
    redShare(page, await page.evaluate(async () => [...new Uint8Array(await (await game.screenshot()).arrayBuffer())]));

  await test.step("text is in screenshots, and outlives a lost context", async () => {
    expect(await red()).toBe(0);
    await page.evaluate(() => game.emit("my.count", { n: "Ж<b>8" }));
    const share = await red();
    expect(share).toBeGreaterThan(0.001);
    await expect(element.locator(".caption")).toHaveText(["", "Ж<b>8 F"]);
    await page.evaluate(() => game.spawn("Won", { components: { HudText: { text: "Won", anchor: "center" } } }));
    await expect(element.locator("[aria-live].caption")).toHaveText("Won");
    await page.evaluate(() => game.despawn("Won"));
    await expect(element.locator("[aria-live].caption")).toBeEmpty();
    await canvasOf(page, renderer).evaluate(async (canvas) => {
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      extension.loseContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
      setTimeout(() => extension.restoreContext());
    });
    await expect.poll(() => red().catch(() => 0)).toBe(share);
  });

  await test.step("the first tap only activates", async () => {
    await page.touchscreen.tap(button.x, button.y);
    await expect(element).toBeFocused();
    await expectHeard();
    await page.touchscreen.tap(button.x, button.y);
    await page.touchscreen.tap(middle.x, middle.y);
    await expectHeard("keyboard.keydown KeyF", "keyboard.keyup KeyF", "pointer.down touch", "pointer.up touch");
  });

  const before = await camera();
  await test.step("a drag from a button holds its key, and leaves the camera alone", async () => {
    await page.mouse.move(button.x, button.y);
    await page.mouse.down();
    await page.mouse.move(middle.x, middle.y);
    await page.mouse.up();
    await expectHeard("keyboard.keydown KeyF", "keyboard.keyup KeyF");
    expect(await camera()).toEqual(before);
  });

  await test.step("a right click is the game's, and its ray goes through the camera's target", async () => {
    await page.mouse.click(middle.x, middle.y, { button: "right" });
    await expectHeard("pointer.down 2", "no menu", "pointer.up 2");
    const { origin, direction } = await page.evaluate(() => ray);
    const reach = Math.hypot(...before.eye.map((from, i) => before.target[i] - from));
    for (const i of [0, 1, 2])
      expect(Math.abs(origin[i] + direction[i] * reach - before.target[i])).toBeLessThan(reach / 100);
  });

  await test.step("leaving the game ends a drag", async () => {
    await page.mouse.wheel(0, 100);
    await expectHeard("pointer.wheel");
    await page.mouse.down();
    await page.mouse.move(middle.x + 20, middle.y);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await expectHeard("pointer.down", "pointer.move", "pointer.up cancelled");
  });

  await test.step("a button keeps clear of the stick", async () => {
    await page.evaluate(() =>
      game.load({
        Car: {
          components: {
            MeshPrimitive: {},
            CarDrive: {},
            HudButton: { text: "F", key: "KeyF", anchor: "bottom-right" },
          },
        },
      }),
    );
    await page.touchscreen.tap(middle.x, middle.y);
    await frames(page);
    await page.touchscreen.tap(button.x, (await element.locator(".stick").boundingBox()).y - 20);
    await expectHeard("keyboard.keydown KeyF", "keyboard.keyup KeyF");
  });
});

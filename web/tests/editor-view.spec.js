import { expect, mesh, Sky, test } from "./editor-support.js";

test.use({ deviceScaleFactor: 1 }); // lines are counted in pixels

/** How many of the game's own pixels have the colour of an outline, and of a guide. */
const marks = (editor) =>
  editor.game.evaluate(async (game) => {
    const image = await createImageBitmap(await game.screenshot());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const count = { outline: 0, guide: 0 };
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] > 170 && data[i + 2] < 100) count[data[i + 1] / data[i] < 0.65 ? "outline" : "guide"]++;
    }
    return count;
  });

test("a click selects the real shape, and the picture shows its outline and guides", async ({ editor, page }) => {
  await editor.open({
    Floor: mesh({ primitive: "ground", width: 8, depth: 8, position: [0, -0.5, 0] }),
    Ring: mesh({ primitive: "torus", diameter: 4, thickness: 0.6 }, { CaptureZone: { radius: 3 } }),
    Sky,
  });
  await editor.lookFrom([0, 14, 3]);
  const { x, width } = await editor.picture.boundingBox();
  await page.mouse.move(x, 300);
  await page.mouse.down();
  await page.mouse.move(x - 40, 300);
  await page.mouse.up();
  await expect.poll(() => page.locator("canvas").boundingBox()).toMatchObject({ x: x - 40, width: width + 40 });
  expect(await page.locator("canvas").boundingBox()).toEqual(await editor.picture.boundingBox());
  expect(await marks(editor)).toEqual({ outline: 0, guide: 0 });

  await editor.clickAt([0, 0, 0]);
  await expect(editor.selected).toHaveText(["Floor"]);
  const floor = await marks(editor);
  expect(floor.outline).toBeGreaterThan(500);
  await page.keyboard.down("Shift");
  await editor.clickAt([-2, 0, 0]);
  await page.keyboard.up("Shift");
  await expect(editor.selected).toHaveText(["Floor", "Ring"]);
  expect((await marks(editor)).guide).toBeGreaterThan(floor.guide + 100);
  await editor.clickAt([0, 0, -6]);
  await expect(editor.selected).toHaveCount(0);
});

test("gizmos write tidy numbers, snap, cancel, and take one undo step a drag", async ({ editor, page }) => {
  await editor.open({
    A: mesh({ position: [0, 0.12345, 0] }),
    B: mesh({ primitive: "sphere", position: [0, 0, -3] }),
    Sky,
  });
  const original = await editor.call("source");
  const y = 0.12345;
  await editor.lookFrom([3, 9, 10]);
  await editor.row("A").click();
  let arm = await editor.arm([0, y, 0], "x");

  await editor.dragFrom([arm, y, 0], [arm + 1.333, y, 0]);
  await expect(editor.picture).toContainText("position 1.33, 0.12345, 0");
  expect((await editor.call("get", "A")).position).toEqual([1.33, y, 0]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await editor.call("source")).toBe(original);
  expect((await editor.call("get", "A")).position).toEqual([0, y, 0]);
  expect(await editor.call("stats")).toMatchObject({ canUndo: false, canRedo: false });
  await expect(editor.selected).toHaveText(["A"]);

  await editor.button("Snap").click();
  await editor.row("B").click({ modifiers: ["Control"] });
  await editor.dragFrom([arm * 0.42, y, arm * 0.42], [arm * 0.42 - 1.1, y, arm * 0.42 + 0.9]);
  await page.mouse.up();
  expect([(await editor.props("A")).position, (await editor.props("B")).position]).toEqual([
    [-1, y, 1],
    [-1, 0, -2],
  ]);
  await page.keyboard.press("Control+z");
  expect(await editor.call("source")).toBe(original);
  await expect(editor.button("Undo")).toBeDisabled();

  await page.keyboard.press("e");
  await expect(editor.root.locator("[data-handle=xz]")).toHaveCount(0);
  arm = await editor.arm([0, y, 0], "y");
  const onRing = (angle) => [arm * Math.sin(angle), y, arm * Math.cos(angle)];
  await editor.dragFrom(onRing(0.7), onRing(0.7 + 1.5));
  await page.mouse.move(480, -2000); // past the ring's horizon, the turn stays as it was
  await page.mouse.up();
  expect(await editor.props("A")).toEqual({ position: [0, y, 0], rotation: [0, 1.5708, 0] });
  expect(await editor.props("B")).toMatchObject({ position: [-3, 0, 0], rotation: [0, 1.5708, 0] });

  // After a quarter turn, a box's depth lies along the world's X.
  await editor.button("Size").click();
  await editor.arm([0, y, 0], "xyz");
  await editor.dragFrom([arm, y, 0], [arm * 2.05, y, 0]);
  await page.mouse.up();
  expect([(await editor.props("A")).depth, (await editor.props("B")).diameter]).toEqual([2, 2]);

  // A size that is less than a pixel follows the pointer too.
  await editor.call("set", "A", "MeshPrimitive", "depth", 0.004);
  await editor.button("Snap").click();
  await editor.dragFrom([arm, y, 0], [arm * 1.5, y, 0]);
  await page.mouse.up();
  expect((await editor.props("A")).depth).toBe(0.006);

  // A change to the file ends a drag, so Escape cannot take that change back.
  await editor.dragFrom([arm, y, 0], [arm * 2, y, 0]);
  await expect(editor.picture).toContainText("depth 0.012");
  await editor.call("reload", (await editor.call("source")).replace('"B"', '"Late"'));
  await expect(editor.picture).not.toContainText("depth");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await editor.call("entities")).toContain("Late");
});

test("the free camera orbits, pans, zooms and frames, and leaves the scene alone", async ({ editor, page }) => {
  await editor.open({ Near: mesh(), Far: mesh({ position: [40, 2, 0] }), Eye: { components: { ArcCamera: {} } }, Sky });
  const camera = async () => (await editor.call("view")).camera;
  const distance = ({ eye, target }) => Math.hypot(...eye.map((value, i) => value - target[i]));
  const untouched = async () => [
    await editor.call("hash"),
    await editor.call("source"),
    await editor.call("get", "Eye"),
  ];
  const [own, before] = [await camera(), await untouched()];
  const drag = async (button) => {
    await page.mouse.move(400, 200);
    await page.mouse.down({ button });
    await page.mouse.move(460, 220, { steps: 2 });
    await page.mouse.up({ button });
    return camera();
  };

  const orbited = await drag("left");
  expect(orbited.target).toEqual(own.target);
  expect(orbited.eye).not.toEqual(own.eye);
  expect((await drag("right")).target).not.toEqual(own.target);
  await page.mouse.wheel(0, 500);
  await expect.poll(async () => distance(await camera()) / distance(own)).toBeCloseTo(2, 1);
  const touches = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    touches.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
  await touch("touchStart", 400, 450);
  await touch("touchMove", 375, 475);
  await touch("touchEnd");
  await expect.poll(async () => distance(await camera()) / distance(own)).toBeCloseTo(1, 1);
  await editor.row("Far").dblclick();
  await expect.poll(async () => (await camera()).target).toEqual([40, 2, 0]);

  await editor.button("Add entity").click();
  await editor.choose("box");
  await expect.poll(async () => (await editor.scene()).Box?.components.MeshPrimitive.position).toEqual([40, 0.5, 0]);
  await editor.button("Undo").click();
  await editor.button("Free camera").click();
  expect(await camera()).toEqual(own);
  expect(await untouched()).toEqual(before);
});

test("edits land in a playing game, Stop shows what was authored, and the keys follow", async ({ editor, page }) => {
  const Car = { tags: ["player"], ...mesh({}, { CarDrive: {} }) };
  await editor.open({ Car, Shot: mesh({ position: [3, 0, 0] }, { Pool: { size: 2 } }), Sky }, { stopped: false });
  const z = async () => (await editor.call("get", "Car")).position[2];
  await editor.row("Car").click();
  await editor.enter("width", "3", "MeshPrimitive");
  expect(await z()).toBe(0);
  await editor.root.getByRole("checkbox", { name: "pivotAtBottom" }).click();
  await page.keyboard.down("w");
  await expect.poll(z).toBeGreaterThan(0.2);
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  await expect(editor.picture).toBeFocused();

  await editor.row("Shot").click();
  await expect(editor.root.getByText("Stop the game to see and move it")).toBeVisible();
  await editor.button("Stop").click();
  expect(await editor.call("stats")).toMatchObject({ tick: 0, paused: true, stopped: true });
  expect(await editor.call("entities")).toEqual(["Car", "Shot", "Sky"]);
  expect(await editor.call("get", "Car")).toMatchObject({
    position: [0, 0, 0],
    components: { MeshPrimitive: { width: 3 } },
  });
  await editor.root.locator("[data-handle=x]").waitFor({ state: "attached" });

  await editor.button("Play").click();
  await expect(page.getByRole("application", { name: "3D game" })).toBeFocused();
  expect(await editor.call("entities")).toEqual(["Car", "Shot-0", "Shot-1", "Sky"]);

  await editor.button("Stop").click();
  await editor.button("Frame the selection").click();
  await page.getByRole("button", { name: "Editor" }).click();
  await expect(editor.root).toHaveCount(0);
  expect(await editor.call("view")).toMatchObject({ free: false, stopped: false, selection: [] });
  expect(await page.locator("canvas").boundingBox()).toEqual(await editor.game.boundingBox());
});

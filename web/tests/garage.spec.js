import { existsSync } from "node:fs";
import { merge } from "../garage/merge.js";
import { newCar } from "../garage/template.js";
import { refitted, trackText } from "../garage/track.js";
import { clearance } from "../garage/words.js";
import { expectAccessible } from "./support/axe.js";
import { expect, onDisk, test } from "./support/saving.js";

test.use({ viewport: { width: 800, height: 500 }, deviceScaleFactor: 0.5, reducedMotion: "reduce" });

/** Selects the first place where the operations have some text, and types over it. */
async function retype(page, from, to) {
  await page.getByLabel("Operations").evaluate((input, wanted) => {
    const start = input.value.indexOf(wanted);
    if (start < 0) throw new Error(`The text has no ${wanted}`);
    input.focus();
    input.setSelectionRange(start, start + wanted.length);
  }, from);
  await page.keyboard.insertText(to);
}

/** How many pixels of a game's picture have the orange paint and the blue, and a sum of them all. */
const look = (page) =>
  page.locator("pitlane-game").evaluate(async (game) => {
    const bitmap = await createImageBitmap(await game.screenshot());
    const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
    const seen = { orange: 0, blue: 0, sum: 0 };
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] > data[i + 2] + 90) seen.orange++;
      if (data[i + 2] > data[i + 1] + 90) seen.blue++;
      seen.sum += data[i] + data[i + 1] + data[i + 2];
    }
    return seen;
  });

test("a new car is edited, posed, published, driven and swapped in mid-drive", async ({ page, server, context }) => {
  await page.goto(server.url);
  await page.getByRole("link", { name: "Garage" }).click();
  const text = page.getByLabel("Operations");
  const verdict = page.locator(".clearance");
  await expect(verdict).toContainText(/Every wheel clears the body\. The front \w+ wheel comes nearest: 4\.3\scm/);
  await expect(page.locator(".facts")).toContainText(/Triangles2,\d{3}/);
  await expect.poll(async () => (await look(page)).orange).toBeGreaterThan(300);
  const atRest = await look(page);

  await retype(page, `"depth": 1.48`, `"depth": -1`);
  const line = newCar.split("\n").findIndex((row) => row.includes(`"depth": 1.48`)) + 1;
  await expect(page.getByRole("group", { name: "Problems" })).toContainText(`Line ${line}extrusion: depth:`);
  await expect(page.locator(".json-mark u")).toHaveText("-1");
  expect(await look(page), "the last good model stays").toEqual(atRest);
  await expectAccessible(page);
  await page.keyboard.press("Control+z");
  await expect(text).toHaveValue(newCar);

  await retype(page, `"compression": 0.06`, `"compression": 0.2`);
  await expect(verdict).toContainText(/One wheel rubs\. The front left wheel cuts .* into “body”/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(verdict).toContainText("Every wheel clears");
  await page.getByRole("slider", { name: "Steering" }).press("End");
  await expect(page.getByRole("slider", { name: "Steering" })).toHaveAttribute("aria-valuetext", "23° right");
  const turned = await look(page);
  expect(turned).not.toEqual(atRest);
  await page.getByRole("button", { name: "Night" }).click();
  expect((await look(page)).sum).toBeLessThan(turned.sum / 2);

  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByLabel("Alias").press("Enter");
  await expect(page.getByLabel("Reference")).toHaveValue("model:published/new-car");
  expect(JSON.parse(onDisk(server, "published/new-car.model.json")).publication.thumbnail).toMatch(/^data:image\/png/);
  expect(existsSync(server.path("published/new-car.model.json.glb"))).toBe(true);
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Test drive" }).click();
  const opening = context.waitForEvent("page");
  await page.getByLabel("File name").press("Enter");
  const drive = await opening;
  await expect(page).toHaveURL(/\?garage=models\/new-car\.model\.json$/);
  await expect(drive).toHaveURL(/\?scene=models\/new-car\.test-drive\.json$/);
  const game = drive.locator("pitlane-game");
  const before = await game.evaluate(async (game) => {
    await game.pause();
    await game.emit("car.drive", { entityId: "Car", pedal: 1 });
    await game.step(60);
    return { car: await game.get("Car"), tick: (await game.stats()).tick, problems: await game.diagnostics() };
  });
  expect(before.problems).toEqual([]);
  expect(before.car.components.Vehicle.chassis).toEqual([1.74, 1.1, 3.85]);
  expect(before.car.components.Vehicle.speed).toBeGreaterThan(3);
  expect((await look(drive)).blue).toBe(0);

  // An edit that the file has meanwhile is merged, and the save reaches the car without a restart.
  await retype(page, "[0.9, 0.35, 0.02, 1]", "[0.01, 0.01, 0.9, 1]");
  server.write("models/new-car.model.json", `${newCar}// From another editor.\n`);
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => onDisk(server, "models/new-car.model.json"))
    .toMatch(/0\.01, 0\.01, 0\.9[\s\S]*another editor/);
  await expect.poll(async () => (await look(drive)).blue).toBeGreaterThan(50);
  const after = await game.evaluate((game) => game.get("Car"));
  expect([after.position, after.components.Vehicle.speed]).toEqual([
    before.car.position,
    before.car.components.Vehicle.speed,
  ]);
  await game.evaluate((game) => game.set("Car", "Vehicle", "power", 123));
  await drive.keyboard.press("Control+s");
  await expect.poll(() => onDisk(server, "models/new-car.test-drive.json")).toContain(`"power": 123`);
  await drive.close();

  await retype(page, "another editor", "the garage");
  server.write(
    "models/new-car.model.json",
    `// On top.\n${onDisk(server, "models/new-car.model.json").replace("another", "that")}`,
  );
  await page.keyboard.press("Control+s");
  await page.getByRole("button", { name: "Keep mine" }).click();
  await expect.poll(() => onDisk(server, "models/new-car.model.json")).toMatch(/On top[\s\S]*From the garage/);
  await expect(page.locator(".save")).toHaveAttribute("data-state", "saved");

  // Text with errors is not saved, and outlives a reload.
  await retype(page, `"op": "box"`, `"op": "bax"`);
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("dialog")).toContainText(/was not saved.*Mend the error on line/);
  await page.reload();
  await expect(text).toHaveValue(/"bax"/);
  expect(onDisk(server, "models/new-car.model.json")).not.toContain("bax");
});

test("a file that is not there is called so until it is saved", async ({ page, server }) => {
  await page.goto(`${server.url}/?garage=typo.model.json`);
  const chooser = page.getByTitle("Choose a model");
  await expect(chooser).toHaveText("Not found: typo.model.json");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(chooser).toHaveText("typo.model.json");
});

test("edits merge unless they meet", () => {
  const lines = (...texts) => texts.map((text) => text.replaceAll(" ", "\n"));
  const merged = (ours, theirs, prefer) =>
    merge(...lines("a b c d e f g", ours, theirs), prefer)?.replaceAll("\n", " ");
  expect(merged("A b c d E f g", "a b C d e f G")).toBe("A b C d E f G");
  expect(merged("a c d e f g", "a b c d d e f g h")).toBe("a c d d e f g h");
  expect(merged("A b c d e f g", "A b c d e F g")).toBe("A b c d e F g");
  expect(merged("b c d e f a g", "a b c D e f g"), "a line moved down").toBe("b c D e f a g");
  expect(merged("a b c D e f g", "f a b c d e g"), "a line moved up").toBe("f a b c D e g");
  expect(merged("a B c d e f g", "a c d e f g")).toBeUndefined();
  expect(merged("A b c 1 e f g", "a b c 2 e f G")).toBeUndefined();
  expect(merged("A b c 1 e f g", "a b c 2 e f G", "ours")).toBe("A b c 1 e f G");
  expect(merged("A b c 1 e f g", "a b c 2 e f G", "theirs")).toBe("A b c 2 e f G");
});

test("a test drive's chassis follows the model until it is tuned", () => {
  const sized = (length) => ({
    bounds: [
      [0, 0, 0],
      [2, 1.5, length],
    ],
    wheels: [{ radius: 0.5 }],
    report: { counts: {} },
  });
  const scene = trackText("Car", "car.model.json", sized(4)).replace(`"chassis"`, `"power": 1, "chassis"`);
  expect(refitted(refitted(scene, sized(5)), sized(6))).toContain(`"power": 1, "chassis": [2, 1, 6]`);
  const tuned = scene.replace(`"chassis": [2, 1, 4]`, `"chassis": [2, 1, 3]`);
  expect(refitted(tuned, sized(5))).toBe(tuned);
});

test("clearance is put in words", () => {
  const row = { connection: "wheel_rear_left", against: "sill", gap: 0.004, steer: 0, travel: -0.1, legacy: true };
  expect(clearance([row])).toMatchObject({
    tone: "warning",
    detail: expect.stringContaining("4\u00a0mm from “sill”, when it is 10\u00a0cm down."),
  });
  const rubbing = { ...row, gap: -0.03, steer: -0.35 };
  expect(clearance([rubbing, rubbing, row])).toMatchObject({
    verdict: "2 wheels rub.",
    detail: expect.stringContaining(
      "cuts 3\u00a0cm into “sill” when it is turned 20° left and 10\u00a0cm down. Give it",
    ),
  });
});

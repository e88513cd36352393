import { mkdirSync, renameSync, rmSync } from "node:fs";
import { expect, handwritten, onDisk, openScene, saveButton, setOnBox, test } from "./support/saving.js";

test.use({ viewport: { width: 800, height: 500 }, deviceScaleFactor: 0.25, reducedMotion: "reduce" });

/** Deletes the served folder, and saves: first in vain, and again once there is an empty one. */
async function saveOverADeletedFolder(page, server, warning) {
  renameSync(server.dir, `${server.dir}-gone`); // at a stroke, so that no reload finds half of it
  rmSync(`${server.dir}-gone`, { recursive: true });
  await expect(page.getByText(warning)).toBeVisible();
  await saveButton(page).click();
  await expect(page.getByRole("dialog")).toContainText(
    /The served folder is gone.*Your edits are kept in this browser/,
  );
  mkdirSync(server.dir);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(saveButton(page)).toHaveAttribute("title", "No unsaved edits");
}

test("edits to a scene outlive its folder", async ({ page, server }) => {
  server.write("a.json", handwritten);
  await openScene(server, page);
  await setOnBox(page, "height", 2);
  await saveOverADeletedFolder(page, server, "The scene's file is gone");
  expect(onDisk(server)).toBe(handwritten.replace('"height": 1', '"height": 2'));
  await expect(page.getByText("The scene's file is gone")).toBeHidden();
});

test("two garages that save at once lose nothing, and edits outlive the folder", async ({ page, context, server }) => {
  const name = "models/boxes.model.json";
  const cube = (object, size) => `{"op": "cube", "object": "${object}", "size": [${size}, 1, 1]}`;
  const boxes = (a, b) => `[\n${cube("a", a)},\n// and\n${cube("b", b)}\n]\n`;
  server.write(name, boxes(1, 1));
  const tabs = [page, await context.newPage()];
  for (const [i, tab] of tabs.entries()) {
    await tab.goto(`${server.url}/?garage=${name}`);
    await expect(tab.getByLabel("Operations")).toHaveValue(boxes(1, 1));
    await tab.getByLabel("Operations").fill(i ? boxes(1, 3) : boxes(2, 1));
  }

  // Both have read the file before either writes.
  const held = [];
  await context.route(`**/scenes/${name}`, (route) => {
    if (route.request().method() !== "PUT" || held.length === 2) return route.continue();
    if (held.push(route) === 2) for (const each of held) void each.continue();
  });
  for (const tab of tabs) await saveButton(tab).click();
  await expect.poll(() => onDisk(server, name)).toBe(boxes(2, 3));
  for (const tab of tabs) await expect(tab.getByLabel("Operations")).toHaveValue(boxes(2, 3));
  await tabs[1].close();

  await page.getByLabel("Operations").fill(boxes(4, 3));
  await saveOverADeletedFolder(page, server, `Not found: ${name}`);
  expect(onDisk(server, name)).toBe(boxes(4, 3));
  await expect(page.getByTitle("Choose a model")).toHaveText(name);
});

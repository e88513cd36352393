import { existsSync, readFileSync, truncateSync } from "node:fs";
import {
  asOnWindows,
  chooseInFileMenu,
  expect,
  handwritten,
  saveButton,
  setOnBox,
  sourceOf,
  test,
} from "./support/saving.js";

test.use({ viewport: { width: 900, height: 500 } });

test("awkward names and encodings load, reload and save, and a bad file says why", async ({ page, server }) => {
  const name = "мой #1 100%.json";
  const bigEndian = (text) => Buffer.from(asOnWindows(text), "utf16le").swap16();
  const text = handwritten.replace(
    '"Sky": { "components": {',
    '"空": { "components": { "Mesh": { "src": "箱 #2 5%.json" },',
  );
  server.write("箱 #2 5%.json", bigEndian('[{ "op": "cube", "object": "b", "size": [1, 1, 1], },]'));
  server.write(name, bigEndian(text));
  const warnings = [];
  page.on("console", (message) => message.text().startsWith("pitlane:") && warnings.push(message.text()));
  await server.open(page, `<pitlane-game paused editor max-pixel-ratio="0.25" src="${name}"></pitlane-game>`);
  expect(await sourceOf(page)).toBe(asOnWindows(text));
  expect(warnings).toEqual([]);

  const wider = text.replace("1.50", "2.50");
  server.write(name, bigEndian(wider));
  await expect.poll(() => sourceOf(page)).toBe(asOnWindows(wider));
  const game = page.locator("pitlane-game");
  await setOnBox(page, "height", 2);
  await game.evaluate((element) => element.edit([{ op: "addComponent", id: "Box", component: "Mover" }]));
  await saveButton(page).click();
  const saved = wider.replace('"height": 1', '"height": 2').replace("100 },", '100 },\n      "Mover": {},');
  await expect.poll(() => readFileSync(server.path(name))).toEqual(bigEndian(saved));

  server.write(name, Buffer.from(handwritten.replace("Sky", "Café"), "latin1"));
  await expect(page.getByText("legacy code page").first()).toBeVisible();
  truncateSync(server.path(name), 65 << 20);
  await expect(page.getByText("The file is over the size limit of 64 MiB.")).toBeVisible();
  const refusalOf = (url) => game.evaluate((element, url) => element.load(url).catch(({ message }) => message), url);
  expect(await refusalOf(name)).toBe("the scene is over the size limit of 64 MiB");
  expect(await refusalOf(name.toUpperCase())).toContain(`did you mean ${name}?`);

  // Only the encoding changes in a copy, and one in another folder would lose its model.
  await chooseInFileMenu(page, "Save as");
  const field = page.getByRole("textbox", { name: "File name" });
  await field.fill("levels/copy");
  await field.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("will not find 箱 #2 5%.json. After");
  expect(existsSync(server.path("levels/copy.json"))).toBe(false);
  await field.press("Enter");
  await expect(page.getByText("The file is over the size limit of 64 MiB.")).toBeHidden();
  expect(readFileSync(server.path("levels/copy.json"), "utf8")).toBe(asOnWindows(saved));
});

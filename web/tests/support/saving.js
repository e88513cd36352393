import { readFileSync } from "node:fs";
import { test as base, expect } from "./fixtures.js";

export { expect };

/** The `server` test, which also fails on an uncaught error. */
export const test = base.extend({
  pageErrors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("weberror", (error) => errors.push(error.error().message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** A scene as a person might write it. */
export const handwritten = `// A box.
{
  "Box": {
    "components": {
      "MeshPrimitive": { "width": 1.50, "height": 1, "depth": 1 }, // metres
      "Lifetime": { "remaining": 100 },
    }
  },
  "Sky": { "components": { "HemisphericLight": {} } }
}
`;

/** The same text with a byte order mark, tabs and CRLF. */
export const asOnWindows = (text) => `\uFEFF${text.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}`;

export const onDisk = (server, name = "a.json") => readFileSync(server.path(name), "utf8");
export const sourceOf = (page) => page.locator("pitlane-game").evaluate((game) => game.source());
export const setOnBox = (page, prop, value) =>
  page.locator("pitlane-game").evaluate((game, args) => game.set("Box", "MeshPrimitive", ...args), [prop, value]);

/** Opens a.json, paused, in a game that fills the page. */
export async function openScene(server, page, attributes = "editor") {
  const style = "position:fixed;inset:0;width:100%;height:100%";
  const game = `<pitlane-game paused max-pixel-ratio="0.25" src="a.json" style="${style}" ${attributes}></pitlane-game>`;
  await server.open(page, game);
  await sourceOf(page);
  if (attributes) await expect(saveButton(page)).toBeVisible();
}

export const saveButton = (page) => page.locator(".save-main:visible").first();

export async function chooseInFileMenu(page, name) {
  await page.getByRole("button", { name: "File", exact: true }).first().click();
  await page.getByRole("menuitem", { name }).click();
}

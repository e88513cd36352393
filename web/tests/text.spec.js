import { Rows } from "../editor/text/rows.js";
import { spliced } from "../save/splice.js";
import { expectAccessible } from "./support/axe.js";
import { asOnWindows, expect, handwritten, onDisk, openScene, setOnBox, sourceOf, test } from "./support/saving.js";

test.use({ viewport: { width: 1000, height: 640 }, permissions: ["clipboard-read", "clipboard-write"] });

const expectSource = (page, text) =>
  expect.poll(async () => (await sourceOf(page)) === text || sourceOf(page)).toBe(true);
const summary = (page) => page.locator("#json-summary");

async function showPane(page) {
  const pane = page.getByRole("textbox", { name: "Scene JSON" });
  await page.getByRole("button", { name: "JSON", exact: true }).click();
  await expect(pane).not.toHaveValue("");
  return pane;
}

async function openPane(server, page, text) {
  server.write("a.json", text);
  await openScene(server, page);
  return showPane(page);
}

/** Clicks at the right edge of a token as it is painted, which the textarea must agree with. */
async function clickAfter(page, token) {
  const painted = page.locator(".json-paint").getByText(token, { exact: true }).first();
  let box = null;
  while (!box) box = await painted.boundingBox(); // scrolling paints it anew
  const { x, y, width, height } = box;
  await page.mouse.click(x + width - 1, y + height / 2);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("typing applies, keeps the file's form, and shares the game's undo history", async ({ page, server }) => {
  const pane = await openPane(server, page, asOnWindows(handwritten));
  await expect(page.locator(".json-gutter")).toHaveText("1234567891011");
  await clickAfter(page, "100");
  await page.keyboard.type("25");
  await press(page, "End", "Enter");
  await page.keyboard.type("// 1");
  const typed = handwritten.replace("100 },", "10025 },\n      // 1");
  await press(page, "ControlOrMeta+s");
  await expect.poll(() => onDisk(server)).toBe(asOnWindows(typed));
  expect(
    await page.locator("pitlane-game").evaluate(async (game) => (await game.get("Box")).components.Lifetime),
  ).toEqual({ remaining: 10025 });

  await setOnBox(page, "width", 7);
  await expect(pane).toHaveValue(/"width": 7,/);
  await press(page, "ControlOrMeta+z");
  await expectSource(page, asOnWindows(typed));
  await press(page, "ControlOrMeta+z");
  await expectSource(page, asOnWindows(handwritten));
  await expect(pane).toHaveValue(handwritten.replaceAll("  ", "\t"));
  await press(page, "ControlOrMeta+Shift+z");
  await expectSource(page, asOnWindows(typed));

  await press(page, "Tab");
  await expect(pane).not.toBeFocused();
});

test("errors show in place over the last good scene, and unfinished text outlives edits and a reload", async ({
  page,
  server,
}) => {
  let pane = await openPane(server, page, handwritten.replace("HemisphericLight", "HemisphericLite"));
  await expect(summary(page)).toHaveText("1 warning");
  await expect(page.getByRole("group", { name: "Problems" })).toContainText(/Line 9.*did you mean "HemisphericLight"/);
  const before = await sourceOf(page);
  await clickAfter(page, "100");
  await page.keyboard.insertText(" 5"); // at once, or a slow machine applies the space alone
  await expect(summary(page)).toHaveText("1 error. The last good scene is running.");
  await expect(page.locator('.json-gutter [data-severity="error"]')).toHaveText("6");
  await expect(page.locator(".json-mark u")).toHaveCount(1);
  expect(await sourceOf(page)).toBe(before);
  await expectAccessible(page);

  await setOnBox(page, "width", 7);
  const unfinished = /"width": 7,.*100 5 }/s;
  await expect(pane).toHaveValue(unfinished);
  await page.reload();
  await expectSource(page, before.replace("1.50", "7"));
  pane = await showPane(page);
  await expect(pane).toHaveValue(unfinished);

  await page.getByRole("button", { name: /Line 6/ }).click();
  await expect(pane).toBeFocused();
  await press(page, "ControlOrMeta+z");
  await expect(pane).toHaveValue(before.replace("1.50", "7"));
  await expect(summary(page)).toHaveText("1 warning");
});

test("components, props and options complete", async ({ page, server }) => {
  await openPane(server, page, '{\n  "entities": {\n    "A": { "components": {} }\n  }\n}\n');
  const options = page.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
  await clickAfter(page, '"components"');
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await page.keyboard.type('"meshp');
  await expect(options).toHaveText([/^MeshPrimitive $/, /^MeshPrimitiveDebugger/]);
  await press(page, "Enter", "Control+Space");
  await expect(options.first()).toHaveText(/primitive/);
  await expectAccessible(page);
  await press(page, "Tab");
  await page.keyboard.type("c");
  await options.getByText("cylinder").click();
  await page.keyboard.type(', "pr');
  await expect(options.getByText("primitive"), "it is there already").toHaveCount(0);
  await press(page, "Backspace", "Backspace");
  await page.keyboard.type("posi");
  await press(page, "Enter");
  await page.keyboard.type("1, 2, 3");
  await expect
    .poll(() => sourceOf(page))
    .toContain('{"MeshPrimitive": {"primitive": "cylinder", "position": [1, 2, 3]}}');
  await expect(summary(page)).toHaveText("No problems");
});

for (const [form, indent] of [
  ["many lines", 2],
  ["one line", 0],
]) {
  test(`10,000 entities on ${form} can be edited at both ends and copied whole`, async ({ page, server }) => {
    const entities = Array.from({ length: 10_000 }, (_, i) => [
      `E${i}`,
      { components: { Lifetime: { remaining: i + 1 } } },
    ]);
    const text = JSON.stringify(Object.fromEntries(entities), null, indent);
    const pane = await openPane(server, page, text);
    expect((await pane.inputValue()).length).toBeLessThan(text.length / 4);
    await clickAfter(page, '"E0"');
    await press(page, "ArrowLeft");
    await page.keyboard.type("!");
    await press(page, "ControlOrMeta+End");
    await clickAfter(page, "10000");
    await page.keyboard.type("5");
    // The wheel leaves the caret behind, and a key goes back to it.
    await page.mouse.wheel(0, -100_000);
    await expect(pane).not.toHaveValue(/100005/);
    await page.keyboard.type("6");
    const edited = text.replace("E0", "E0!").replace("10000", "1000056");
    await expectSource(page, edited);

    await press(page, "ControlOrMeta+a", "ControlOrMeta+c");
    expect((await page.evaluate(() => navigator.clipboard.readText())) === edited).toBe(true);
    await page.keyboard.type("{}");
    await expectSource(page, "{}");
  });
}

test("rows that follow an edit equal rows that are read afresh", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const pieces = ["\n", "\r", "\r\n", "a", "", "", "\uFEFF", '"key": 1,'.repeat(250)];
  let rows = new Rows("");
  for (let i = 0; i < 3000; i++) {
    const start = below(rows.text.length + 1);
    const end = Math.min(rows.text.length, start + below(below(8) ? 3 : 9000));
    const splice = { start, end, text: pieces[below(pieces.length - (i % 20 ? 1 : 0))] };
    rows = new Rows(spliced(rows.text, splice), { rows, splice });
    if (JSON.stringify(rows) !== JSON.stringify(new Rows(rows.text))) expect(rows).toEqual(new Rows(rows.text));
  }
});

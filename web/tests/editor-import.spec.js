import { existsSync, readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { expect, mesh, Sky, test } from "./editor-support.js";
import { test as hosted, redShare } from "./support/site.js";

/** A PNG of one pixel, whatever its header says of its side. */
function png(rgb, side = 1) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const length = [0, 0, side >> 8, side & 255];
  const header = chunk("IHDR", [...length, ...length, 8, 2, 0, 0, 0]);
  const pixels = chunk("IDAT", deflateSync(Buffer.from([0, ...rgb])));
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), header, pixels, chunk("IEND", [])]);
}

/** A GLB of an upright triangle, 4 m high, whose texture lies beside it. */
function sail(change = {}) {
  const corners = Buffer.from(new Float32Array([-2, 0, 0, 2, 0, 0, 0, 4, 0]).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [
      {
        doubleSided: true,
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        extensions: { KHR_materials_unlit: {} },
      },
    ],
    textures: [{ source: 0 }],
    images: [{ uri: "maps/my%20cloth.png" }],
    accessors: [{ bufferView: 0, type: "VEC3", componentType: 5126, count: 3 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
    ...change,
  });
  const text = Buffer.from(json.padEnd((json.length + 3) & ~3));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const header = words(0x46546c67, 2, 64 + text.length, text.length, 0x4e4f534a);
  return Buffer.concat([header, text, words(36, 0x4e4942), corners]);
}

const [red, blue] = [png([255, 0, 0]), png([0, 0, 255])];

/** Drops files, given by name, on an element or at a place on the page. */
async function drop(target, files, [clientX, clientY] = []) {
  const dataTransfer = await target.page().evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
  );
  await target.dispatchEvent("drop", { dataTransfer, clientX, clientY });
}

test("dropped models and images are stored, placed, undone and picked again", async ({ editor, page, server }) => {
  const toast = page.locator(".ui-toasts");
  server.write("textures/paint.png", blue);
  server.write("art/cart.model.json", "[]");
  await editor.open({ Crate: mesh({ width: 2, depth: 2, position: [-3, 0.5, 0], color: [0, 1, 0] }), Sky });
  await editor.lookFrom([0, 8, 10]);
  const before = await editor.call("source");

  await drop(editor.picture, { "sail.glb": sail() });
  await expect(toast).toHaveText(/^sail.glb was not imported. It needs maps\/my cloth.png/);
  await drop(editor.picture, { "sail.glb": sail({ nodes: [{ mesh: 7 }] }), "my cloth.png": red });
  await expect(toast).toHaveText(/nodes\[0\].mesh: index 7 is out of range/);
  await drop(editor.picture, { "notes.txt": "hello" });
  await expect(toast).toHaveText(/^notes.txt is not a GLB or glTF model, or a PNG/);
  expect([existsSync(server.path("models")), await editor.call("source")]).toEqual([false, before]);

  await drop(editor.picture, { "my cloth.png": red, "sail.glb": sail() }, await editor.onPage([2, 0, 1]));
  await expect(editor.selected).toHaveText("sail");
  const near = (point) => point.map((metres) => expect.closeTo(metres, 0.7));
  expect(await editor.props("sail", "Mesh")).toEqual({ src: "models/sail.glb", position: near([2, 0, 1]) });
  expect(readFileSync(server.path("models/maps/my cloth.png"))).toEqual(red);
  await expect.poll(async () => redShare(page, await editor.picture.screenshot())).toBeGreaterThan(0.02);
  await page.keyboard.press("Control+z");
  await expect.poll(() => editor.call("source")).toBe(before);

  // The same model with another texture may not replace the first one's.
  await drop(editor.picture, { "sail.glb": sail(), "my cloth.png": blue }, await editor.onPage([-3, 1, 0]));
  await expect(editor.selected).toHaveText("sail");
  expect(await editor.props("sail", "Mesh")).toEqual({ src: "models/sail/sail.glb", position: near([-3, 1, 0]) });
  await page.getByRole("button", { name: "Pick src" }).click();
  await expect(page.locator(".assets .tiles b")).toHaveText(["sail.glb", "sail.glb", "cart"]);
  await page.keyboard.type("cart");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await editor.props("sail", "Mesh")).src).toBe("model:art/cart");
  await editor.button("Delete").click();

  await drop(editor.picture, { "paint.png": red }, await editor.onPage([-3, 1, 0]));
  await expect(editor.selected).toHaveText("Crate");
  const { color, material } = await editor.props("Crate");
  expect([color, material]).toEqual([undefined, { albedoTexture: "textures/paint-2.png" }]);
  expect(readFileSync(server.path("textures/paint.png"))).toEqual(blue);
  await page.keyboard.press("Control+z");
  await expect.poll(() => editor.call("source")).toBe(before);

  const chooser = page.waitForEvent("filechooser");
  await editor.button("Import a model or an image").click();
  await (await chooser).setFiles({ name: "paint.png", mimeType: "image/png", buffer: blue });
  await expect(toast).toHaveText("The folder already has it, as textures/paint.png.");
  await expect.poll(async () => (await editor.props("Crate")).material?.albedoTexture).toBe("textures/paint.png");
});

hosted("without a dev server an import shows, and says that it is not saved", async ({ page, site }) => {
  await page.setViewportSize({ width: 800, height: 420 });
  const game = await site.play(page, { Sky }, 'paused editor max-pixel-ratio="0.5" style="width: 780px"');
  const picture = page.getByRole("application", { name: "Scene view" });
  await game.evaluate((game) => game.setView({ eye: [0, 3, 10], target: [0, 0, 0] }));
  await drop(page.locator(".tree"), { "sail.glb": sail(), "my cloth.png": red });
  await expect(page.locator(".ui-toasts")).toHaveText(/^sail.glb is not stored. It lasts until this page closes/);
  await expect(page.locator("[data-prop=src]").getByText("Not saved: gone when this page closes")).toBeVisible();
  await expect.poll(async () => redShare(page, await picture.screenshot())).toBeGreaterThan(0.02);

  await drop(page.locator(".tree"), { "vast.png": png([0, 0, 0], 20_000), "words.png": "words", "red.png": red });
  await expect(page.locator(".ui-toasts")).toContainText("It is 20000 by 20000 pixels, over the limit of 8192 a side.");
  await expect(page.locator(".ui-toasts")).toContainText("words.png was not imported. It is not an image.");
  await expect(page.locator(".ui-toasts")).toContainText("red.png is not stored.");
});

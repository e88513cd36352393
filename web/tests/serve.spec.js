import { renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, shippedScene, test } from "./support/fixtures.js";

test.use({ deviceScaleFactor: 0.25 }); // the picture is drawn in software

const scene = (width) => ({
  Box: { components: { MeshPrimitive: { primitive: "box", width }, Lifetime: { remaining: 100 } } },
});
const embed = (src) => `<pitlane-game paused src="${src}" style="width:400px"></pitlane-game>`;
const box = (game) => game.evaluate(async (element) => (await element.get("Box")).components);
const expectWidth = (game, width) => expect.poll(async () => (await box(game)).MeshPrimitive.width).toBe(width);
const tick = (game) => game.evaluate(async (element) => (await element.stats()).tick);

/** Opens a paused game at tick 60. A page reload or a fresh world would put it back at 0. */
async function openStepped(server, page, name = "a.json") {
  await server.open(page, embed(server.write(name, scene(1))));
  const game = page.locator("pitlane-game");
  await game.evaluate((element) => element.step(60));
  return game;
}

test("every way of saving reaches the running world as a difference, in a new subfolder too", async ({
  page,
  server,
}) => {
  const name = "new/deeper/a #1.json";
  const game = await openStepped(server, page, name);
  const { remaining } = (await box(game)).Lifetime;

  server.write(name, scene(2));
  await expectWidth(game, 2);

  server.write("new/deeper/.swap", scene(3));
  renameSync(server.path("new/deeper/.swap"), server.path(name));
  await expectWidth(game, 3);

  rmSync(server.path("new"), { recursive: true });
  await expect(game.getByRole("alert")).toContainText("file is gone");
  server.write(name, scene(4));
  await expectWidth(game, 4);
  await expect(game.getByRole("alert")).toHaveCount(0);

  writeFileSync(server.path(name), `\ufeff${JSON.stringify(scene(5))}`, "utf16le");
  await expectWidth(game, 5);

  expect(await tick(game)).toBe(60);
  expect((await box(game)).Lifetime.remaining).toBe(remaining);
});

test("a broken or half-written file shows its errors over the last good scene until it is mended", async ({
  page,
  server,
}) => {
  const game = await openStepped(server, page);
  const alert = game.getByRole("alert");
  for (const [content, message] of [
    [scene("wide"), /a\.json:6:\d+.*width/],
    [JSON.stringify(scene(2)).slice(0, 40), /a\.json:1:\d+/],
    ["", /empty/],
  ]) {
    server.write("a.json", content);
    await expect(alert).toContainText(message);
    await expectWidth(game, 1);
  }
  server.write("a.json", scene(1));
  await expect(alert).toHaveCount(0);
  expect(await tick(game)).toBe(60);
});

test("a scene that was broken or missing from the start plays once it is saved", async ({ page, server }) => {
  await server.open(page, embed(server.write("broken.json", "{")) + embed("missing.json"));
  await expect(page.getByRole("alert")).toHaveCount(2);
  await page.waitForLoadState("networkidle");
  server.write("broken.json", scene(2));
  server.write("missing.json", scene(3));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectWidth(page.locator("pitlane-game").first(), 2);
  await expectWidth(page.locator("pitlane-game").last(), 3);
});

test("a save made while the game is still loading is not lost", async ({ page, server }) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/pitlane.wasm", (route) => released.then(() => route.continue()));
  const fetched = page.waitForResponse("**/a.json");
  await server.open(page, embed(server.write("a.json", scene(1))));
  await fetched;
  server.write("a.json", scene(2));
  release();
  await expectWidth(page.locator("pitlane-game"), 2);
});

test("eight tabs all update, and catch up after a server restart", async ({ context, server }) => {
  test.slow();
  const games = [];
  for (let i = 0; i < 8; i++) games.push(await openStepped(server, await context.newPage()));

  server.write("a.json", scene(2));
  for (const game of games) await expectWidth(game, 2);

  await server.stop();
  server.write("a.json", scene(3));
  await server.start();
  for (const game of games) await expectWidth(game, 3);
  for (const game of games) expect(await tick(game)).toBe(60);
});

test("changing the van's colour on disk while driving leaves the car's place and speed alone", async ({
  page,
  server,
}) => {
  server.copyScene("weapons-van.json");
  const game = await server.play(page, "weapons-van.json");
  const get = (id) => game.evaluate((element, id) => element.get(id), id);
  await page.keyboard.down("KeyW");
  await expect.poll(async () => (await get("Car")).components.CarDrive.speed).toBeGreaterThan(2);
  await game.evaluate((element) => element.pause());
  const before = await get("Car");

  const painted = JSON.parse(shippedScene("weapons-van.json"));
  painted.Van.components.MeshPrimitive.material = { diffuseColor: [1, 0, 1] };
  server.write("weapons-van.json", painted);
  await expect.poll(async () => (await get("Van")).components.MeshPrimitive.material?.diffuseColor).toEqual([1, 0, 1]);

  expect(before.position[2]).toBeGreaterThan(0);
  expect(await get("Car")).toEqual(before);
  await game.evaluate((element) => element.step(5));
  expect((await get("Car")).components.CarDrive.speed, "the key is still held").toBeGreaterThan(
    before.components.CarDrive.speed,
  );
});

test("embeds on a user's page follow their own files, and only an edit to the page reloads it", async ({
  page,
  server,
}) => {
  server.write("a.json", scene(1));
  server.write("b.json", scene(1));
  const script = (title) => `import "/pitlane.js";
    document.title = "${title}";
    document.querySelector("pitlane-game").set("Box", "MeshPrimitive", "width", 9);
    document.querySelector("div").attachShadow({ mode: "open" }).innerHTML = '${embed("../b.json")}';`;
  server.write("post/game.js", script("first"));
  server.write("post/index.html", `${embed("../a.json")}<div></div><script type="module" src="game.js"></script>`);
  await page.goto(`${server.url}/scenes/post`);
  const [tuned, inShadow] = [page.locator("body > pitlane-game"), page.locator("div pitlane-game")];
  await inShadow.evaluate((element) => element.step(60));

  server.write("unrelated.html", "<p>");
  server.write("b.json", scene(2));
  await expectWidth(inShadow, 2);
  expect(await tick(inShadow)).toBe(60);
  await expectWidth(tuned, 9);

  server.write("post/game.js", script("second"));
  await expect(page).toHaveTitle("second");
});

test("a load that fetches nothing leaves the playing scene hot-reloading", async ({ page, server }) => {
  const game = await openStepped(server, page);
  expect(await game.evaluate((element) => element.load("nope.json").catch((error) => error.code))).toBe("http");
  server.write("a.json", scene(2));
  await expectWidth(game, 2);
});

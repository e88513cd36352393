import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, pitlaneBinary, repository, test as served } from "./support/fixtures.js";
import { run } from "./support/ship.js";
import { boxScene, Site, test } from "./support/site.js";
import { glbErrors } from "./support/validate-glb.js";

const carText = readFileSync(join(repository, "engine/model/testdata/hatchback.json"), "utf8");
const cube = { op: "cube", object: "seat", size: [1, 2, 3] };
const chair = { document: "chair", title: "A chair", alias: "gen/chair", expected_alias: "absent" };

/** Calls game.model in the page. A refusal comes back as {refused}, and a Blob as its bytes. */
const caller = (page) => (method, args) =>
  page.evaluate(
    ([name, argument]) =>
      game.model[name](argument).then(
        async (reply) => (reply instanceof Blob ? new Uint8Array(await reply.arrayBuffer()) : reply),
        (error) => ({ refused: { isError: error instanceof Error, message: error.message, ...error } }),
      ),
    [method, args],
  );

/** The bytes that the asset loader would get for a model's src. */
const loaded = (page, root, src) =>
  page.evaluate(
    async ([url, reference]) => (await import(url)).loadModel(reference, location.href),
    [`${root}model/store.js`, src],
  );

async function makeChair(call) {
  const { head } = await call("open", { document: "chair" });
  return (await call("apply", { document: "chair", request_id: "seat", expected: head, operations: [cube] })).head;
}

function policy(origin) {
  const scripts = `script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}`;
  return `default-src 'none'; ${scripts}; require-trusted-types-for 'script'; style-src 'self'; img-src data:`;
}

const watchViolations = (page) =>
  page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
  });

const authoringWasm = () => readFileSync(join(process.env.PITLANE_TEST_BUILD, "pitlane-model.wasm"));

served(
  "the page, the server and the command line make the same GLB, and publish writes it",
  async ({ page, server }) => {
    server.write("car.json", carText);
    await server.open(page, `<pitlane-game id="game"></pitlane-game>`);
    const call = caller(page);
    let { head } = await call("open", { document: "car" });
    for (const batch of JSON.parse(carText))
      ({ head } = await call("apply", { document: "car", expected: head, ...batch }));
    const glb = Buffer.from(await call("glb", { document: "car" }));
    expect(await glbErrors(glb)).toEqual([]);
    expect(await glbErrors(glb.subarray(0, -4)), "the validator finds fault").not.toEqual([]);

    await run(pitlaneBinary(), ["model", "build", server.path("car.json"), "-o", server.path("built.glb")]);
    expect(glb.equals(readFileSync(server.path("built.glb")))).toBe(true);
    expect(glb.equals(Buffer.from(await loaded(page, "/", "car.json")))).toBe(true);
    const checked = JSON.parse(await run(pitlaneBinary(), ["model", "check", server.path("car.json"), "--json"]));
    expect(checked.clearance).toHaveLength(4);
    expect(await call("check", { document: "car" })).toMatchObject({
      head: checked.head,
      clearance: checked.clearance,
    });

    const request = { ...chair, document: "car", alias: "gen/car", expected: head };
    const published = await call("publish", request);
    expect(published).toMatchObject({ reference: "model:gen/car", placeable_now: true, stored: "folder" });
    expect(glb.equals(readFileSync(server.path("gen/car.model.json.glb")))).toBe(true);
    expect(glb.equals(Buffer.from(await loaded(page, "/", published.reference)))).toBe(true);

    await page.reload();
    const { asset_id, revision } = published;
    expect(await call("open", { document: "car", alias: "gen/car" })).toMatchObject({
      head,
      publication: { revision },
    });
    expect((await call("publish", request)).refused).toMatchObject({ class: "conflict", actual_alias: { revision } });
    const renamed = await call("publish", { ...request, title: "Renamed", expected_alias: { asset_id, revision } });
    expect(renamed).toMatchObject({ asset_id, title: "Renamed" });

    server.write("car.json", '[\n{"op": "cube", "object": "a"}]');
    await expect(loaded(page, "/", "car.json")).rejects.toThrow(/car\.json:2:\d+: error: .*size/);
    await server.stop();
    expect((await call("publish", request)).refused).toMatchObject({ class: "storage" });
    const kept = await call("history", { document: "car", expected: head, action: "checkpoint" });
    expect(kept).toMatchObject({ head: { content: head.content }, cursor: 0, total: 0 });
    expect((await call("close", { document: "car", expected: head })).refused).toMatchObject({ class: "stale_head" });
    expect(await call("close", { document: "car", expected: kept.head })).toEqual({ closed: "car" });
  },
);

test("a static page authors in a worker, under the documented policy, and publishes to memory", async ({
  page,
  site,
}) => {
  site.headers["Content-Security-Policy"] = policy("'self'");
  await watchViolations(page);
  await site.play(page, boxScene(), "paused", `<pitlane-game id="other"></pitlane-game>`);
  await page.evaluate(() => game.model.open.name);
  expect(site.requests.filter((name) => name.includes("model"))).toEqual([]);

  const call = caller(page);
  expect((await call("open", { document: "chair" })).refused).toMatchObject({ code: "http" });
  site.put("pitlane-model.wasm", authoringWasm());
  const expected = await makeChair(call);
  expect(page.workers()).toHaveLength(1);

  const operations = [
    { ...cube, object: "back" },
    { ...cube, object: "leg", size: [1, Number.NaN, 1] },
  ];
  expect((await call("apply", { document: "chair", request_id: "more", expected, operations })).refused).toMatchObject({
    ...{ isError: true, class: "invalid", batch: "more", operation: 1, op: "cube", field: "size[1]" },
    rule: expect.stringContaining("NaN"),
  });
  expect((await call("render", { document: "chair" })).refused).toMatchObject({ class: "invalid", field: "expected" });
  expect((await call("inspect")).refused).toMatchObject({ class: "invalid" });

  const published = await call("publish", { ...chair, expected, request_id: "first" });
  expect(published).toMatchObject({
    stored: "memory",
    replayed: false,
    thumbnail: expect.stringMatching(/^data:image\/png/),
  });
  expect(await call("publish", { ...chair, expected, request_id: "first" })).toEqual({ ...published, replayed: true });
  expect(await loaded(page, site.url, published.reference)).toEqual(await call("glb", { document: "chair" }));

  // Calls keep their order and their arguments. Each element has its own documents, and all share what is published.
  const [reopened, objects] = await page.evaluate(() => {
    const args = { document: "chair", alias: "gen/chair" };
    const opening = other.model.open(args);
    args.alias = "changed";
    return Promise.all([opening, other.model.inspect({ document: "chair", domain: "objects" })]);
  });
  expect([reopened.head, objects.items]).toMatchObject([expected, [{ object: "seat" }]]);
  expect(await page.evaluate(() => violations)).toEqual([]);
});

test("render draws rest views and clamped poses, and leaves nothing behind", async ({ page, site }) => {
  site.headers["Content-Security-Policy"] = policy("'self'");
  site.put("pitlane-model.wasm", authoringWasm());
  await watchViolations(page);
  await site.play(page, boxScene());
  const seen = await page.evaluate(async (source) => {
    const contexts = new Set();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      contexts.add(getContext.apply(this, args));
      return getContext.apply(this, args);
    };
    const state = async () => [await game.hash(), await game.source(), document.documentElement.outerHTML];
    const read = async ({ image }) => {
      const bitmap = await createImageBitmap(image);
      const { width, height } = bitmap;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen.drawImage(bitmap, 0, 0);
      const { data } = pen.getImageData(0, 0, width, height);
      const red = data.filter((value, i) => i % 4 === 0 && value > data[i + 2] + 30).length;
      return {
        kind: `${image.type} ${width}x${height}`,
        red,
        sum: data.reduce((sum, value) => (sum * 31 + value) | 0),
      };
    };
    const before = await state();
    const { head } = await game.model.open({ document: "car", source });
    const request = { document: "car", expected: head, request_id: "look", width: 120, height: 80 };
    const plain = await game.model.render(request);
    const motion = [{ kind: "vehicle", steer: -1.2, suspension: 5 }];
    const beyond = await game.model.render({ ...request, motion });
    return {
      plain: { ...plain, views: plain.views.map(({ name }) => name) },
      images: await Promise.all(
        [plain.views, plain.poses, plain.sheets, beyond.poses].map((set) => Promise.all(set.map(read))),
      ),
      heads: [head, (await game.model.inspect({ document: "car" })).head],
      states: [before, await state()],
      lost: [...contexts].map((gl) => gl.isContextLost()),
      violations,
    };
  }, carText);

  const [views, poses, sheets, [beyond]] = seen.images;
  expect(seen.plain).toMatchObject({ head: seen.heads[0], draft: false, checks: { valid: true } });
  expect(seen.plain.views).toEqual(seen.plain.sheets.flatMap((sheet) => sheet.views));
  expect(seen.plain.poses.map(({ suspension }) => suspension)).toEqual([0.06, 0.06, -0.1, -0.1]);
  expect(sheets.map(({ kind }) => kind)).toEqual(["image/png 240x160", "image/png 240x160"]);
  for (const { kind, red } of [...views, ...poses]) expect([kind, red > 300]).toEqual(["image/png 120x80", true]);
  expect(new Set([...views, ...poses].map(({ sum }) => sum)).size).toBe(12);
  expect(beyond, "the visual limits clamp a sample").toEqual(poses[0]);
  expect([seen.heads[1], seen.states[1]]).toEqual([seen.heads[0], seen.states[0]]);
  expect([seen.lost, seen.violations]).toEqual([[true, true], []]);
});

test("from a second origin it runs in the page, and opens what the site has published", async ({
  page,
  site,
  program,
}) => {
  const assets = await new Site({ ...program, "pitlane-model.wasm": authoringWasm() }).start();
  try {
    assets.headers["Access-Control-Allow-Origin"] = "*";
    const fixture = join(repository, "engine/model/studio/testdata/published-v1.model.json");
    assets.put("scenes/crate.model.json", readFileSync(fixture));
    site.headers["Content-Security-Policy"] = policy(new URL(assets.url).origin);
    await watchViolations(page);
    await site.open(page, `<pitlane-game id="game"></pitlane-game>`, { script: `${assets.url}pitlane.js` });
    const globals = await page.evaluate(() => Object.keys(window));

    const call = caller(page);
    const expected = await makeChair(call);
    expect(await call("publish", { ...chair, expected })).toMatchObject({ stored: "memory" });
    expect((await call("publish", { ...chair, expected, alias: "crate" })).refused).toMatchObject({
      class: "conflict",
    });
    expect(await call("open", { document: "crate", alias: "crate" })).toMatchObject({
      publication: { title: "A crate" },
    });
    expect(page.workers()).toEqual([]);
    expect(await page.evaluate(() => [violations, Object.keys(window)])).toEqual([[], globals]);
  } finally {
    assets.stop();
  }
});

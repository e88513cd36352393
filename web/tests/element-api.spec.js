import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildWasm, repository } from "./support/build.js";
import { boxScene, expect, frames, redShare, test } from "./support/site.js";

/** The methods that the files in web/types add to the element's declaration. */
function augmentedMethods() {
  const folder = join(repository, "web/types");
  const text = (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => readFileSync(join(folder, name)))
    .join("\n");
  const bodies = text.match(/^ {2}interface PitlaneGame \{.*?^ {2}\}/gms) ?? [];
  return [...bodies.join("\n").matchAll(/^ {4}(?:readonly )?(\w+)[(<:]/gm)].map(([, name]) => name);
}

test("methods read and change the document and the world @contract", async ({ page, site }) => {
  await site.play(page, boxScene());
  await page.evaluate(() => {
    window.changes = [];
    game.addEventListener("change", ({ detail }) => changes.push(detail));
  });
  const call = (method, ...args) => page.evaluate(([name, list]) => game[name](...list), [method, args]);
  const original = await call("source");
  const start = await call("hash");

  await test.step("game logic changes the world alone", async () => {
    await call("step", 60);
    expect((await call("get", "Box")).position[0]).toBeCloseTo(1, 9);
    expect(await call("spawn", "Ball", { tags: ["box"], components: { MeshPrimitive: {} } })).toBe("Ball");
    await call("patch", "Ball", "MeshPrimitive", { position: [1, 2, 3] });
    expect(await call("query", { tag: "box" })).toMatchObject([{ id: "Box" }, { id: "Ball", position: [1, 2, 3] }]);
    expect(await call("despawn", "Ball")).toBe(true);
    expect(await call("get", "Ball")).toBeNull();
    expect(await call("source")).toBe(original);
    expect(await page.evaluate(() => changes)).toEqual([]);
  });

  await test.step("a snapshot resumes, and a restart starts over", async () => {
    const [snapshot, hash] = [await call("snapshot"), await call("hash")];
    await call("restart");
    expect(await call("hash")).toBe(start);
    await call("restore", snapshot);
    expect([await call("hash"), (await call("stats")).tick]).toEqual([hash, 60]);
  });

  await test.step("edits fire change, and a gesture is one undo step", async () => {
    const widen = (value) => [{ op: "set", id: "Box", component: "MeshPrimitive", prop: "width", value }];
    await call("edit", widen(2), { gesture: "drag" });
    await call("edit", widen(3), { gesture: "drag" });
    expect(await call("undo")).toBe(true);
    expect(await call("source")).toBe(original);
    expect(await call("redo")).toBe(true);
    await call("set", "Box", "MeshPrimitive", "material.alpha", 0.5);
    expect(JSON.parse(await call("source")).Box.components.MeshPrimitive).toMatchObject({
      width: 3,
      material: { alpha: 0.5 },
    });
    await call("reload", original);
    expect((await call("get", "Box")).position[0]).toBeCloseTo(1, 9);
    const changes = await page.evaluate(() => window.changes);
    expect(changes.map(({ cause }) => cause)).toEqual(["edit", "edit", "undo", "redo", "edit", "reload"]);
    expect(changes[0]).toEqual({ cause: "edit", gesture: "drag", edits: widen(2) });
    expect(changes.at(-1)).toEqual({ cause: "reload", edits: [{ op: "text", text: original }] });
  });

  await test.step("a screenshot is a PNG of the scene", async () => {
    await call("restart");
    const png = await page.evaluate(async () => [...new Uint8Array(await (await game.screenshot()).arrayBuffer())]);
    expect(Buffer.from(png).toString("latin1", 1, 4)).toBe("PNG");
    expect(await redShare(page, png)).toBeGreaterThan(0.02);
  });

  await test.step("the paused attribute pauses and resumes", async () => {
    await page.evaluate(() => game.removeAttribute("paused"));
    await expect.poll(async () => (await call("stats")).tick).toBeGreaterThan(0);
    await page.evaluate(() => game.setAttribute("paused", ""));
    expect((await call("stats")).paused).toBe(true);
  });

  await test.step("the element has the declared members, and hides none of HTMLElement's", async () => {
    const declared = readFileSync(join(repository, "web/pitlane.d.ts"), "utf8").split("export class PitlaneGame")[1];
    const names = [...declared.matchAll(/^ {2}(?:readonly |get )?(\w+)[(<:]/gm)].map(([, name]) => name);
    names.push(...augmentedMethods());
    const members = await page.evaluate(() => Object.getOwnPropertyNames(Object.getPrototypeOf(game)));
    const own = members.filter((name) => !/^constructor$|Callback$/.test(name));
    expect(own.sort()).toEqual([...new Set(names)].filter((name) => !name.endsWith("EventListener")).sort());
    expect(await page.evaluate((list) => list.filter((name) => name in HTMLElement.prototype), own)).toEqual([]);
  });
});

test("calls made before ready run in order, also before the element is added @contract", async ({
  page,
  site,
  renderer,
}) => {
  site.put("box.json", boxScene());
  await site.open(page);
  const results = await page.evaluate((renderer) => {
    const game = Object.assign(document.createElement("pitlane-game"), { src: "box.json", paused: true, renderer });
    const props = { width: 5 };
    const calls = [game.step(2), game.patch("Box", "MeshPrimitive", props)];
    props.width = 9;
    document.body.append(game);
    calls.push(game.stats(), game.get("Box"), game.load({ Other: { components: {} } }), game.entities(), game.stats());
    return Promise.all(calls);
  }, renderer);
  expect(results.slice(2)).toMatchObject([
    { tick: 2 },
    { components: { MeshPrimitive: { width: 5 } } },
    { diagnostics: [] },
    ["Other"],
    { tick: 0, paused: true },
  ]);
});

test("wrong types reject and leave the game alive; so do calls after removal @contract", async ({ page, site }) => {
  await site.play(page, boxScene());
  const outcome = await page.evaluate(async () => {
    const methods = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(game)))
      .filter(([name, { value }]) => value && !/^(constructor|on)$|Callback$/.test(name))
      .map(([name]) => name);
    const loop = {};
    loop.loop = loop;
    const odd = [undefined, null, Number.NaN, -1, 1e300, 1n, true, Symbol("s"), () => {}, [[]], loop, new Map()];
    const notErrors = [];
    for (const method of methods) {
      for (const value of odd) {
        await game[method](value, value, value, value).catch(
          (error) => error instanceof Error || notErrors.push(method),
        );
      }
    }
    const message = (promise) => promise.then(String, (error) => error.message);
    const messages = await Promise.all(
      [game.step("many"), game.set("Box", "Mover", "range", Number.NaN), game.load(new Blob(["{}"])), game.get()].map(
        message,
      ),
    );
    await game.restart();
    await game.step(3);
    const { tick } = await game.stats();

    const element = game;
    element.remove();
    const removed = await Promise.all(methods.map((method) => element[method]("{}").catch(({ code }) => code)));
    element.on("tick", () => {})();
    return { notErrors, messages, tick, removed: [...new Set(removed)], ready: await message(element.ready) };
  });
  expect(outcome).toEqual({
    notErrors: [],
    messages: [
      expect.stringMatching(/step.*"many"/),
      "Expected a JSON value, but got NaN.",
      "load() needs a URL, a scene object or a scene's text.",
      'get needs its argument "id"',
    ],
    tick: 3,
    removed: ["removed"],
    ready: "This <pitlane-game> is not in a document.",
  });
});

test("listeners @contract", async ({ page, site, pageErrors }) => {
  await site.play(page, boxScene());

  await test.step("match names and patterns, get tick only by name, and survive load", async () => {
    const heard = await page.evaluate(async () => {
      const heard = [];
      const stops = ["*", "my.*", "my.ping", "tick"].map((pattern) =>
        game.on(pattern, (data, name, tick) => /^(my|tick)/.test(name) && heard.push([pattern, name, tick, data.n])),
      );
      await game.load("scene.json");
      await game.step(1);
      await game.emit("my.ping", { n: 7 });
      await game.emit("myself", { n: 8 });
      for (const stop of stops) stop();
      await game.emit("my.ping", { n: 9 });
      return heard;
    });
    expect(heard).toEqual([
      ["tick", "tick", 1, undefined],
      ["*", "my.ping", 1, 7],
      ["my.*", "my.ping", 1, 7],
      ["my.ping", "my.ping", 1, 7],
      ["*", "myself", 1, 8],
    ]);
    await expect(page.evaluate(() => game.on("a*", () => {}))).rejects.toThrow("on() needs an event name");
    await expect(page.evaluate(() => game.on("a"))).rejects.toThrow("on() needs a function");
  });

  await test.step("may call any method, and one that throws harms no other", async () => {
    const result = await page.evaluate(async () => {
      let calls;
      game.on("go", () => {
        throw new Error("a listener's own mistake");
      });
      game.on("go", () => {
        calls = [game.restart(), game.step(4), game.stats(), game.load({ Next: { components: {} } }), game.entities()];
      });
      await game.emit("go");
      return Promise.all(calls);
    });
    expect([result[2].tick, result[4]]).toEqual([4, ["Next"]]);
    expect(pageErrors.splice(0)).toEqual(["a listener's own mistake"]);
  });

  await test.step("that answer their own event for ever leave the page alive", async () => {
    const echoes = await page.evaluate(async () => {
      let echoes = 0;
      const stop = game.on("echo", () => game.emit("echo", { n: ++echoes }));
      game.emit("echo");
      await new Promise((resolve) => setTimeout(resolve));
      stop();
      return echoes;
    });
    expect(echoes).toBeGreaterThan(1);
  });

  await test.step("are all that cross the bridge, a batch at a time", async () => {
    const crossed = await page.evaluate(async () => {
      const { decode } = TextDecoder.prototype;
      const batches = [];
      TextDecoder.prototype.decode = function (bytes) {
        const text = decode.call(this, bytes);
        if (text.startsWith('[{"event"')) batches.push(JSON.parse(text).map(({ event }) => event));
        return text;
      };
      await game.step(3);
      await game.emit("unheard");
      const stop = game.on("tick", () => {});
      await game.step(3);
      stop();
      await game.step(3);
      return batches;
    });
    expect(crossed).toEqual([["tick", "tick", "tick"]]);
  });
});

test("a user's program", async ({ page, site }, testInfo) => {
  test.slow();
  const wasm = testInfo.outputPath("faulty.wasm");
  buildWasm({ [wasm]: "./web/tests/testdata/faulty" });
  site.put("faulty.wasm", readFileSync(wasm));
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      window.instance = await instantiate(...args);
      return window.instance;
    };
  });
  const element = await site.play(page, boxScene(), 'wasm="faulty.wasm"');
  expect(site.requests).not.toContain("pitlane.wasm");
  await page.evaluate(() => {
    window.errors = [];
    game.addEventListener("error", ({ detail }) => errors.push(detail));
  });

  await test.step("allocates nothing in a steady frame", async () => {
    await expect.poll(() => page.evaluate(async () => (await game.stats()).tick)).toBeGreaterThan(10);
    const count = () => page.evaluate(() => instance.exports.allocations());
    await page.evaluate(() => instance.exports.watchAllocations());
    await frames(page, 20);
    expect(await count()).toBe(0);
    await page.evaluate(() => instance.exports.watchAllocations());
    await page.evaluate(() => game.query({}));
    expect(await count()).toBeGreaterThan(0); // so the profile does see this program
  });

  await test.step("pauses on a panic, names the system, and plays on when the scene is mended", async () => {
    await page.evaluate(() => game.load({ Bomb: { components: { Fuse: { tick: 5 } } } }));
    await expect(element.getByRole("alert")).toContainText(/Fuse.*the fuse blew/);
    expect(await page.evaluate(() => errors.splice(0))).toMatchObject([{ code: "system", system: "Fuse" }]);
    expect(await page.evaluate(() => game.stats())).toMatchObject({ tick: 5, paused: true });
    await page.evaluate(() => game.reload('{"Bomb": {"components": {}}}'));
    await expect(element.getByRole("alert")).toBeHidden();
    expect((await page.evaluate(() => game.stats())).paused).toBe(false);
  });

  await test.step("reports the program's death once, and starts again on the next load", async () => {
    await page.evaluate(() => game.load({ Bomb: { components: { Fuse: { tick: 2, fatal: true } } } }));
    await expect(element.getByRole("alert")).toContainText("The engine stopped");
    expect(await page.evaluate(() => game.stats().catch(({ code }) => code))).toBe("crash");
    expect(await page.evaluate(() => errors)).toMatchObject([{ code: "crash" }]);
    expect(await page.evaluate(() => game.load("scene.json").then(() => game.entities()))).toEqual(["Box", "Sky"]);
    await expect(element.getByRole("alert")).toBeHidden();
  });
});

test("the engine's memory stays level while frames make garbage", async ({ page, site }) => {
  await site.open(page);
  const { events, growth } = await page.evaluate(async () => {
    const modules = await Promise.all(["engine", "gl", "program"].map((name) => import(`./runtime/${name}.js`)));
    const { Engine, Graphics, loadProgram } = Object.assign({}, ...modules);
    let memory;
    const graphics = { imports: new Graphics().imports, setMemory: (given) => (memory = given) };
    const engine = await Engine.start(await loadProgram(null, () => {}, new AbortController().signal), graphics);
    const boxes = Array.from({ length: 3000 }, (_, i) => [`Box${i}`, { components: { MeshPrimitive: {} } }]);
    engine.call("load", JSON.stringify(Object.fromEntries(boxes)));
    engine.call("subscribe", '[["tick"]]');
    engine.call("setTimeScale", "[100]");
    const before = memory.buffer.byteLength;
    let events = 0;
    for (let i = 0; i < 700; i++) {
      engine.frame(0.1, { width: 1, height: 1, pixelRatio: 1 }, false);
      events += engine.messages.splice(0).length;
    }
    return { events, growth: memory.buffer.byteLength - before };
  });
  expect(events).toBe(420_000);
  expect(growth).toBeLessThan(20e6);
});

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { repository } from "./build.js";
import { Server } from "./server.js";

export { expect };

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain file host with the element in a folder. It has no dev client, and a test may make any file misbehave. */
export class Site {
  /** The folder's URL, with its trailing slash. */
  url = "";
  /** The names that were asked for, in order. */
  requests = [];
  /** Sent with every response. */
  headers = {};
  /** Given to each game in a page's markup, unless it is the default. */
  renderer = "webgl";
  #files;
  #server = createServer((request, response) => this.#answer(request, response));

  constructor(program) {
    this.#files = new Map(Object.entries(program));
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/games/v2/`;
    return this;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Content is text, bytes, an object to send as JSON, or a function of the response. */
  put(name, content) {
    this.#files.set(name, content?.constructor === Object ? JSON.stringify(content, null, 2) : content);
  }

  /** Keeps requests for a file waiting until the returned function is called. */
  hold(name, content = this.#files.get(name)) {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    this.put(name, content);
    const body = this.#files.get(name);
    this.put(name, (response) => released.then(() => response.end(body)));
    return release;
  }

  /** Opens a page whose body is html, and waits until the element is defined. Games are 240 by 135 pixels. */
  async open(page, html = "", { script = "pitlane.js" } = {}) {
    const head =
      '<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,">';
    const viewport = '<meta name="viewport" content="width=device-width">';
    const module = script ? `<script type="module" src="${script}"></script>` : "";
    this.put("page.css", "pitlane-game { width: 240px } .tall { height: 3000px }");
    const tag = this.renderer === "webgl" ? "$&" : `$& renderer="${this.renderer}"`;
    const body = html.replaceAll("<pitlane-game", tag);
    this.put("page.html", `${head}${viewport}<link rel="stylesheet" href="page.css">${module}<body>${body}`);
    await page.goto(`${this.url}page.html`);
  }

  /** Opens a page with one game, which is `game` in the page, and waits until it is ready. */
  async play(page, scene, attributes = "paused", around = "") {
    this.put("scene.json", scene);
    await this.open(page, `<pitlane-game id="game" src="scene.json" ${attributes}></pitlane-game>${around}`);
    await page.evaluate(() => game.ready);
    return page.locator("#game");
  }

  #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.replace(/^\/games\/v2\//, "");
    const onDisk = [join(repository, "web", name), join(repository, name)].find(existsSync);
    const isInFolder = name !== pathname && extname(name) in types;
    const content = this.#files.has(name) ? this.#files.get(name) : isInFolder && onDisk && readFileSync(onDisk);
    this.requests.push(name);
    response.setHeader("Content-Type", types[extname(name)] ?? "text/plain");
    for (const [header, value] of Object.entries(this.headers)) response.setHeader(header, value);
    if (typeof content === "function") content(response);
    else if (content) response.end(content);
    else response.writeHead(404).end();
  }
}

let builtProgram;

/** The files that global setup built, by name. The loader is a module only as a server sends it. */
async function readProgram() {
  const read = (name) => [name, readFileSync(join(process.env.PITLANE_TEST_BUILD, name))];
  const program = Object.fromEntries(["pitlane.wasm", "pitlane-ebiten.wasm"].map(read));
  const server = new Server();
  try {
    await server.start();
    program["wasm_exec.js"] = Buffer.from(await (await fetch(`${server.url}/wasm_exec.js`)).arrayBuffer());
  } finally {
    await server.dispose();
  }
  return program;
}

/** Playwright's test with a `site`. A test fails on an uncaught error that it leaves in `pageErrors`. */
export const test = base.extend({
  // Tests tagged @contract run again with "ebiten"; see playwright.config.js.
  renderer: ["webgl", { option: true }],
  // Not a worker's fixture: specs that differ in those cannot share a worker, and each start of one takes seconds.
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  program: async ({}, use) => {
    builtProgram ??= await readProgram();
    await use(builtProgram);
  },
  site: async ({ program, renderer }, use) => {
    const site = await Object.assign(new Site(program), { renderer }).start();
    await use(site);
    site.stop();
  },
  pageErrors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** The canvas that a page's only game is drawn on. */
export const canvasOf = (page, renderer) =>
  (renderer === "ebiten" ? page.frameLocator("iframe") : page).locator("canvas");

/** A red box that moves at a metre a second, lit without shadows so that it is cheap to draw. */
export function boxScene(id = "Box") {
  return {
    [id]: { tags: ["box"], components: { MeshPrimitive: { color: [1, 0, 0] }, Mover: { velocity: [1, 0, 0] } } },
    Sky: { components: { HemisphericLight: { intensity: 1 } } },
  };
}

/** A car to drive, and nothing else to draw. */
export function carScene() {
  const { Sky } = boxScene();
  return { Car: { tags: ["player"], components: { MeshPrimitive: {}, CarDrive: {} } }, Sky };
}

/** Waits for some animation frames. */
export function frames(page, count = 3) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

/** Makes pages count what they draw, compile and start in `seen`, and keep weak references to what must be freed. */
export function spy(page) {
  return page.addInitScript(() => {
    if (window !== top) return;
    const seen = { clears: 0, compiles: 0, frames: 0, contexts: [], instances: [] };
    Object.defineProperty(window, "seen", { value: seen });
    const after = (owner, name, note) => {
      const original = owner[name];
      owner[name] = function (...args) {
        const result = original.apply(this, args);
        note(result, args);
        return result;
      };
    };
    after(WebGL2RenderingContext.prototype, "clear", () => seen.clears++);
    after(WebGL2RenderingContext.prototype, "drawElements", () => seen.clears++); // Ebitengine clears by drawing
    after(window, "requestAnimationFrame", (_, [callback]) => callback.name && seen.frames++);
    after(HTMLCanvasElement.prototype, "getContext", (gl) => {
      if (gl?.isContextLost && !seen.contexts.some((known) => known.deref() === gl))
        seen.contexts.push(new WeakRef(gl));
    });
    after(WebAssembly, "compile", () => seen.compiles++);
    after(WebAssembly, "compileStreaming", () => seen.compiles++);
    after(WebAssembly, "instantiate", async (started) => seen.instances.push(new WeakRef((await started).exports.mem)));
    seen.liveContexts = () => seen.contexts.filter((gl) => gl.deref()?.isContextLost() === false).length;
  });
}

/** The share of a screenshot's pixels that are clearly red. */
export async function redShare(page, png) {
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let red = 0;
    for (let i = 0; i < data.length; i += 4) if (data[i] > 100 && data[i + 1] < 50 && data[i + 2] < 50) red++;
    return red / (data.length / 4);
  }, Array.from(png));
}

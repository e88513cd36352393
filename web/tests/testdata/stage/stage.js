import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { go, repository } from "../../support/build.js";

const html = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><canvas></canvas>
<script src="/wasm_exec.js"></script>
<script type="module">
  import { Graphics } from "/gl.js";
  window.started = (async () => {
    const go = new Go();
    window.graphics = new Graphics();
    const imports = { ...go.importObject, ...graphics.imports };
    const { instance } = await WebAssembly.instantiateStreaming(fetch("/stage.wasm"), imports);
    graphics.setMemory(instance.exports.mem);
    graphics.attach(document.querySelector("canvas"));
    go.run(instance);
  })();
</script>`;

/** Builds the stage program and serves it on loopback, beside the renderer's JavaScript. */
async function serve() {
  const folder = mkdtempSync(join(tmpdir(), "pitlane-stage-"));
  const files = { "/": ["text/html", html] };
  try {
    go(["build", "-trimpath", "-o", join(folder, "stage.wasm"), "./web/tests/testdata/stage"], { GOOS: "js", GOARCH: "wasm" });
    files["/stage.wasm"] = ["application/wasm", readFileSync(join(folder, "stage.wasm"))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  files["/wasm_exec.js"] = ["text/javascript", readFileSync(join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js"))];
  for (const name of ["gl.js", "gl-calls.js", "gl-images.js"]) {
    files[`/${name}`] = ["text/javascript", readFileSync(join(repository, "web/runtime", name))];
  }
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ["text/plain", ""];
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.unref().address().port}/`;
}

/** The stage's URL. A worker builds and serves it once, for all its files. */
let served;

/** A stage that is open for the tests of one file. A test fails on a message that it leaves there. */
export function useStage() {
  const stage = new Stage();
  test.beforeAll(({ browser }) => stage.open(browser));
  test.afterEach(() => expect(stage.messages.splice(0)).toEqual([]));
  test.afterAll(() => stage.page?.close());
  return stage;
}

/** Three numbers become both a geom.Vec3 and a geom.Color. A mesh or a surface goes as text, which names its pointer. */
function spell(key, value) {
  if (key === "mesh" || key === "surface") return JSON.stringify(value, key === "surface" ? spell : undefined);
  if (!Array.isArray(value) || value.length !== 3 || typeof value[0] !== "number") return value;
  const [x, y, z] = value;
  return { x, y, z, r: x, g: y, b: z };
}

/** A drawn frame: the renderer's Stats, and its premultiplied pixels with y down. */
class Picture {
  constructor({ pixels, ...reply }, { width, height }) {
    Object.assign(this, reply, { width, height, pixels: Buffer.from(pixels, "base64") });
  }

  rgba(x, y) {
    const at = 4 * (y * this.width + x);
    return [...this.pixels.subarray(at, at + 4)];
  }

  rgb(x, y) {
    return this.rgba(x, y).slice(0, 3);
  }

  /** The sum of a pixel's colour channels. */
  brightness(x, y) {
    return this.rgb(x, y).reduce((a, b) => a + b);
  }

  /** The red channel along a row. */
  row(y) {
    return Array.from({ length: this.width }, (_, x) => this.rgba(x, y)[0]);
  }

  /** The red channel down a column. */
  column(x) {
    return Array.from({ length: this.height }, (_, y) => this.rgba(x, y)[0]);
  }

  /** The red channel of every pixel. */
  reds() {
    return [...this.pixels.filter((_, i) => i % 4 === 0)];
  }
}

/** A page that draws what it is told to; see `request` in main.go. */
class Stage {
  /** Console messages and uncaught errors, until a test takes them. */
  messages = [];

  async open(browser) {
    served ??= await serve();
    this.page = await browser.newPage();
    this.page.on("pageerror", (error) => this.messages.push(error.message));
    this.page.on("console", (message) => {
      // The driver's performance hints are about reading pixels back, and about drawing many frames in one task.
      if (!message.text().includes("(OpenGL, Performance,")) this.messages.push(message.text());
    });
    await this.page.goto(served);
    await this.page.evaluate(() => window.started);
  }

  /** Encodes rows of [r, g, b] or [r, g, b, a] bytes as an image, and returns a render.Texture that holds it. */
  async texture(rows, { type = "image/png", ...more } = {}) {
    const image = await this.page.evaluate(
      ([rows, type]) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: rows[0].length, height: rows.length });
        const bytes = new Uint8ClampedArray(rows.flat().flatMap(([r, g, b, a = 255]) => [r, g, b, a]));
        canvas.getContext("2d", { willReadFrequently: true }).putImageData(new ImageData(bytes, canvas.width), 0, 0);
        return canvas.toDataURL(type, 1).split(",")[1];
      },
      [rows, type],
    );
    return { image, ...more };
  }

  /**
   * Draws a fresh list, or with `reset: false` the last one changed. By default the picture is 100 × 100 and black,
   * seen down −Z from (0, 0, 10); the plane z = 0 fills it from −5 to 5, at ten pixels a unit.
   */
  async draw({ objects = [], camera, ...rest }) {
    const request = {
      ...{ reset: true, width: 100, height: 100, pixelRatio: 1, clear: [0, 0, 0], clearAlpha: 1, blend: 1, gridHeight: 0 },
      camera: { eye: [0, 0, 10], target: [0, 0, 0], fov: 2 * Math.atan(0.5), ...camera },
      objects: objects.map((object, key) => ({ key, shape: "box", scale: [1, 1, 1], alpha: 1, ...object })),
      ...rest,
    };
    const reply = await this.page.evaluate(async (text) => {
      let reply = JSON.parse(window.drawFrame(text));
      if (graphics.decoding()) {
        await graphics.decoding();
        reply = JSON.parse(window.drawFrame(JSON.stringify({ ...JSON.parse(text), reset: false })));
      }
      const gl = document.querySelector("canvas").getContext("webgl2");
      const { width, height } = gl.canvas;
      const upward = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upward);
      let rows = "";
      for (let y = height; y > 0; y--) rows += String.fromCharCode(...upward.subarray(4 * width * (y - 1), 4 * width * y));
      return { ...reply, pixels: btoa(rows), glError: gl.isContextLost() ? 0 : gl.getError() };
    }, JSON.stringify(request, spell));
    if (reply.Error || reply.glError) throw new Error(reply.Error || `WebGL error ${reply.glError}: ${this.messages}`);
    return new Picture(reply, request);
  }
}

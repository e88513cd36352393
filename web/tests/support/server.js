import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { repository } from "./build.js";

/** The path of the `pitlane` command built for this test run. */
export function pitlaneBinary() {
  return join(process.env.PITLANE_TEST_BUILD, "pitlane");
}

/** The text of a file in the checkout's scenes/. */
export function shippedScene(name) {
  return readFileSync(join(repository, "scenes", name), "utf8");
}

/** Waits until a server's process prints its URL, and returns that without the slash. */
export function printedOrigin(child) {
  let output = "";
  return new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const url = output.match(/(http:\/\/\S+:\d+)\//);
      if (url) resolve(url[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject);
    child.on("close", () => reject(new Error(`The server stopped:\n${output}`)));
  });
}

/** A `pitlane serve` process on a temporary folder and a free loopback port. */
export class Server {
  /** The served folder. */
  dir;
  /** The origin, with no trailing slash. It stays the same over a restart. */
  url = "";
  #binary;
  #env;
  #process;
  #pages = 0;

  /** By default the server uses the wasm built in global setup, and so ignores Go edits. */
  constructor({ binary = pitlaneBinary(), env = { PITLANE_WASM_DIR: process.env.PITLANE_TEST_BUILD }, dir } = {}) {
    this.dir = dir ?? mkdtempSync(join(tmpdir(), "pitlane-scenes-"));
    this.#binary = binary;
    this.#env = env;
  }

  async start() {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(this.#binary, ["serve", this.dir, "--addr", address], {
      cwd: tmpdir(),
      env: { ...process.env, ...this.#env },
    });
    this.#process = child;
    this.url = await printedOrigin(child);
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.dir, { recursive: true, force: true });
  }

  /** The place on disk of a served file. */
  path(name) {
    return join(this.dir, name);
  }

  /** Writes text, bytes, or an object as JSON, in place. Returns the file's URL path, /scenes/NAME. */
  write(name, content) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content, null, 2));
    return `/scenes/${name.split("/").map(encodeURIComponent).join("/")}`;
  }

  /** Copies a scene from the checkout's scenes/. Returns its URL path. */
  copyScene(name) {
    return this.write(name, shippedScene(name));
  }

  /** Opens a page under /scenes/ whose body is html. It imports /pitlane.js unless script is false. */
  async open(page, html = "", { script = true } = {}) {
    const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,">`;
    const module = script ? `<script type="module" src="/pitlane.js"></script>` : "";
    await page.goto(this.url + this.write(`page-${++this.#pages}.html`, `${head}${module}<body>${html}`));
  }

  /** Opens the player page on a scene, waits until it has loaded, and returns the element's locator. */
  async play(page, name) {
    await page.goto(`${this.url}/?scene=${encodeURIComponent(name)}`);
    const game = page.locator("pitlane-game");
    await game.evaluate(async (element) => {
      await element.ready;
    });
    return game;
  }
}

// What the tests of installing and publishing share.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";

/** Runs a program to its end and returns its standard output. A failure throws with both streams. */
export async function run(program, args, { cwd, env } = {}) {
  try {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 26 };
    return (await promisify(execFile)(program, args, options)).stdout;
  } catch (error) {
    error.message += error.stdout ?? "";
    throw error;
  }
}

/** A folder far from the checkout for one spec file. Returns a function that gives a path inside it. */
export function workspace() {
  let top;
  test.beforeAll(() => {
    top = mkdtempSync(join(tmpdir(), "pitlane-ship-"));
  });
  test.afterAll(() => rmSync(top, { recursive: true, force: true }));
  return (...names) => join(top, ...names);
}

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Runs `visit` while a plain file host serves a folder under a sub-path, with brotli copies where they exist. */
export async function withFileHost(folder, visit) {
  const prefix = "/some/where/";
  const host = { url: "", sent: new Map(), missing: [] };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
    const name = path.slice(prefix.length);
    const file = join(folder, name);
    if (!path.startsWith(prefix) || !statSync(file, { throwIfNoEntry: false })?.isFile()) {
      host.missing.push(path);
      return response.writeHead(404).end();
    }
    const isCompressed = existsSync(`${file}.br`);
    const body = readFileSync(isCompressed ? `${file}.br` : file);
    host.sent.set(name, (host.sent.get(name) ?? 0) + body.length);
    response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream");
    if (isCompressed) response.setHeader("Content-Encoding", "br");
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${prefix}`;
  try {
    await visit(host);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/**
 * The ids in the page's game, once it has loaded. It then plays a few ticks and stays paused, since a running game
 * would take both cores from whatever the test waits for.
 */
export async function entitiesOn(page, url) {
  if (url) await page.goto(url);
  return page.locator("pitlane-game").evaluate(async (element) => {
    await customElements.whenDefined("pitlane-game");
    const ids = await element.entities();
    await element.pause();
    await element.step(10);
    return ids;
  });
}

/** Switches the page's game to Ebitengine, and returns the ids in it then. */
export async function entitiesWithEbiten(page) {
  const game = page.locator("pitlane-game");
  const ids = await game.evaluate((element) => Object.assign(element, { renderer: "ebiten" }).entities());
  await expect(game.locator("iframe")).toHaveCount(1);
  return ids;
}

/** Authors a cube through the page's game.model, and returns how many triangles it has. */
export function trianglesAuthoredOn(page) {
  return page.locator("pitlane-game").evaluate(async ({ model }) => {
    await model.open({ document: "box", source: '[{"op": "cube", "object": "box", "size": [1, 1, 1]}]' });
    return (await model.check({ document: "box" })).counts.triangles;
  });
}

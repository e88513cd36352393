import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { buildWasm, go, repository } from "../../web/tests/support/build.js";
import { launchOptions } from "../../web/tests/support/chromium.js";
import { Server } from "../../web/tests/support/server.js";
import { Host } from "./host.js";
import { Report } from "./report.js";

const here = join(repository, "tools/bench");
export const peersFolder = join(here, "node_modules");
export const picturesFolder = join(repository, "test-results/bench");

const mains = {
  "pitlane.wasm": "./wasm/pitlane",
  "pitlane-ebiten.wasm": "./wasm/pitlane-ebiten",
  "particles.wasm": "./tools/bench/particles",
};

/** The peers have their own package.json, so that running the tests does not install them. */
export function installPeers() {
  const read = (...path) => JSON.parse(readFileSync(join(...path, "package.json"), "utf8"));
  const peers = Object.entries(read(here).dependencies);
  const isInstalled = ([name, version]) =>
    existsSync(join(peersFolder, name)) && read(peersFolder, name).version === version;
  if (!peers.every(isInstalled)) {
    execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: here, stdio: ["ignore", 2, 2] });
  }
  return peers.map((peer) => peer.join(" "));
}

/** What the rows of one run share: the build, the host, the browser and the report. */
export class Bench {
  host = new Host();
  report = new Report();
  /** @type {import("@playwright/test").Browser} */
  browser;
  #scratch = mkdtempSync(join(tmpdir(), "pitlane-bench-"));
  #scenes = new Map();
  #programs;
  #server;

  /** @param {{quick?: boolean, build?: string}} options */
  constructor({ quick = false, build }) {
    this.isQuick = quick;
    this.#programs = build ? resolve(build) : join(this.#scratch, "programs");
  }

  /** Builds the release wasm, and the others that are named, unless the build folder has them. */
  async start(programs) {
    mkdirSync(this.#programs, { recursive: true });
    const missing = ["pitlane.wasm", ...programs].filter((name) => !existsSync(join(this.#programs, name)));
    if (missing.length) buildWasm(Object.fromEntries(missing.map((name) => [join(this.#programs, name), mains[name]])));
    if (!existsSync(this.#command)) go(["build", "-o", this.#command, "./tools/pitlane"]);
    copyFileSync(join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js"), join(this.#programs, "wasm_exec.js"));

    // The command supplies the wasm, its loader and the shipped scenes, whose models it compiles.
    const env = { PITLANE_WASM_DIR: this.#programs };
    this.#server = new Server({ binary: this.#command, env, dir: join(repository, "scenes") });
    await this.#server.start();
    this.host.fallback = this.#server.url;
    this.host.mount("/", this.#scratch);
    this.host.mount("/", join(repository, "web"));
    this.host.mount("/programs/", this.#programs);
    this.host.mount("/bench/", join(here, "page"));
    this.host.mount("/peers/", peersFolder);
    this.host.mount("/van-run/", join(repository, "components/vanrun/testdata"));
    await this.host.start();
    this.browser = await chromium.launch(launchOptions());
  }

  /**
   * The URL of a scene.
   * @param {string | (() => string)} scene the name of a shipped one, or a function that writes one
   */
  sceneURL(scene) {
    if (typeof scene === "string") return `/scenes/${scene}`;
    if (!this.#scenes.has(scene)) {
      this.#scenes.set(scene, `/scene-${this.#scenes.size}.json`);
      writeFileSync(join(this.#scratch, this.#scenes.get(scene)), scene());
    }
    return this.#scenes.get(scene);
  }

  /** The URL of the shipped scenes as `pitlane build` publishes them. */
  siteURL() {
    const site = join(this.#scratch, "site");
    if (!existsSync(site)) {
      // A folder with the player's wasm alone, since compressing the others would take a minute.
      const wasm = mkdtempSync(join(this.#scratch, "wasm-"));
      for (const name of ["pitlane.wasm", "wasm_exec.js"]) copyFileSync(join(this.#programs, name), join(wasm, name));
      const env = { ...process.env, PITLANE_WASM_DIR: wasm };
      execFileSync(this.#command, ["build", join(repository, "scenes"), "-o", site], { env, stdio: "pipe" });
    }
    return `${this.host.url}/site/`;
  }

  /** A page of its own process, with an empty cache. */
  async newPage() {
    const page = await this.browser.newPage({ viewport: { width: 960, height: 540 } });
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => console.error(error.message));
    return page;
  }

  async closePages() {
    for (const context of this.browser.contexts()) await context.close();
  }

  async stop() {
    await this.browser?.close();
    this.host.stop();
    await this.#server?.stop();
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  get #command() {
    return join(this.#programs, "pitlane");
  }
}

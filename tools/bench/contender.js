/** @import { Page } from "@playwright/test" */
/** @import { Bench } from "./bench.js" */

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} module in page/. It exports `start`: see page/driver.js
 * @property {string | (() => string)} scene
 * @property {Record<string, unknown>} [options] for `start`. A function among them is a scene, and is passed as its URL
 */

/** One engine doing one piece of work, in a page of its own, and what was measured of it. */
export class Contender {
  /** @type {number[]} Milliseconds that the main thread ran, for each time that it did the work. */
  cpu = [];
  /** @type {number[]} Milliseconds that passed, the GPU's part included. */
  whole = [];
  /** How often V8 collected garbage while it was timed. */
  collections = 0;
  /** @type {{png: string, calls: number, triangles: number}[]} */
  pictures = [];

  /**
   * @param {Entry} entry
   * @param {Page} page
   */
  constructor(entry, page) {
    this.entry = entry;
    this.page = page;
  }

  /**
   * @param {Bench} bench
   * @param {Entry} entry
   * @param {Page} [page]
   */
  static async open(bench, entry, page) {
    const contender = new Contender(entry, page ?? (await bench.newPage()));
    const options = Object.entries(entry.options ?? {}).map(([name, value]) => [
      name,
      typeof value === "function" ? bench.sceneURL(value) : value,
    ]);
    await contender.page.goto(`${bench.host.url}/bench/`);
    await contender.drive("start", entry.module, bench.sceneURL(entry.scene), Object.fromEntries(options));
    return contender;
  }

  /** Calls a function of page/driver.js. */
  drive(name, ...args) {
    return this.#call("./driver.js", name, args);
  }

  /** Calls `difference` of page/pictures.js. */
  difference(...args) {
    return this.#call("./pictures.js", "difference", args);
  }

  /**
   * Drives the page under a trace. That has the thread's own clock, which stops while it waits for the GPU or a core.
   * @param {"run" | "hurry"} name
   * @param {number} count
   * @param {boolean} [isDry]
   */
  async time(name, count, isDry) {
    const browser = this.page.context().browser();
    await browser.startTracing(this.page, { categories: ["devtools.timeline"] });
    this.whole.push(...((await this.drive(name, count, isDry)) ?? []));
    const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
    const [begins, ends] = ["begin", "end"].map((mark) =>
      traceEvents.filter(({ args }) => args?.data?.message === mark).sort((a, b) => a.ts - b.ts),
    );
    const times = ends.map((end, i) => (end.tts - begins[i].tts) / 1000);
    if (times.length !== count || !times.every((time) => time > 0)) {
      throw new Error(`The trace of ${this.entry.label} does not time each of its ${count} turns.`);
    }
    const { pid, tid, ts } = begins[0];
    const isOurs = (event) => event.pid === pid && event.tid === tid && event.ts >= ts && event.ts <= ends.at(-1).ts;
    this.cpu.push(...times);
    this.collections += traceEvents.filter((event) => /^M(in|aj)orGC$/.test(event.name) && isOurs(event)).length;
  }

  async photograph() {
    this.pictures.push(await this.drive("picture"));
  }

  /** Clears away V8's garbage, such as a picture leaves. */
  collectGarbage() {
    return this.#devtools("HeapProfiler.collectGarbage");
  }

  /** Bytes of wasm memory, which never shrinks, and of what is live in JavaScript's heap and buffers. */
  async memory() {
    await this.collectGarbage();
    const { usedSize, backingStorageSize } = await this.#devtools("Runtime.getHeapUsage");
    return (await this.drive("wasmBytes")) + usedSize + backingStorageSize;
  }

  async #devtools(command) {
    return (await this.page.context().newCDPSession(this.page)).send(command);
  }

  #call(module, name, args) {
    const call = async ([url, called, given]) => (await import(url))[called](...given);
    return this.page.evaluate(call, [module, name, args]);
  }
}

/** @import { Browser, Page } from "@playwright/test" */
/** @import { Peer } from "./rows.js" */

const viewport = { width: 960, height: 540 };

/** One engine playing one scene, in a page of its own, and the times of its frames. */
export class Contender {
  /** Milliseconds for each frame: that the main thread ran, and that passed. */
  samples = { cpu: /** @type {number[]} */ ([]), wall: /** @type {number[]} */ ([]) };
  #browser;
  #page;

  /**
   * @param {Browser} browser
   * @param {Page} page
   * @param {Peer} peer
   */
  constructor(browser, page, peer) {
    this.#browser = browser;
    this.#page = page;
    this.peer = peer;
  }

  /**
   * @param {Browser} browser
   * @param {Peer} peer
   * @param {string} pageURL
   * @param {string} sceneURL
   */
  static async open(browser, peer, pageURL, sceneURL) {
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => console.error(`${peer.label}: ${error.message}`));
    await page.goto(pageURL);
    const contender = new Contender(browser, page, peer);
    await contender.drive("start", peer.module, sceneURL);
    return contender;
  }

  /**
   * Calls a function of page/driver.js.
   * @param {string} name
   * @param {unknown[]} args
   */
  drive(name, ...args) {
    return this.#page.evaluate(
      async ([called, given]) => (await import("./driver.js"))[called](...given),
      [name, args],
    );
  }

  /**
   * The trace has the thread's own clock, which stops while it waits for the GPU or for a free core.
   * @param {number} frames
   */
  async measure(frames) {
    await this.#browser.startTracing(this.#page, { categories: ["devtools.timeline"] });
    await this.drive("run", frames);
    const { traceEvents } = JSON.parse(String(await this.#browser.stopTracing()));
    const callbacks = traceEvents.filter(({ name }) => name === "FireAnimationFrame");
    if (callbacks.length !== frames || callbacks.some(({ tdur }) => !tdur)) {
      throw new Error(`The trace of ${this.peer.label} does not time each of its ${frames} frames.`);
    }
    this.samples.cpu.push(...callbacks.map(({ tdur }) => tdur / 1000));
    this.samples.wall.push(...callbacks.map(({ dur }) => dur / 1000));
  }

  close() {
    return this.#page.context().close();
  }
}

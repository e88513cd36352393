// Measures Pitlane beside other engines: `node tools/bench/run.js [ROW…]`. docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import build, { repository } from "../../web/tests/support/build.js";
import { launchOptions } from "../../web/tests/support/chromium.js";
import { Server } from "../../web/tests/support/server.js";
import { Contender } from "./contender.js";
import { measureHistory } from "./history.js";
import { peerScripts, pitlane, rows } from "./rows.js";

/** @import { Browser } from "@playwright/test" */
/** @import { Row } from "./rows.js" */

const warmUpFrames = 20;
const rounds = 4;
const framesPerRound = 10;

const here = join(repository, "tools/bench");
const pictures = join(repository, "test-results/bench");

/** The peers have their own package.json, so that running the tests does not install them. */
function installPeers() {
  const read = (...path) => JSON.parse(readFileSync(join(here, ...path, "package.json"), "utf8"));
  const peers = Object.entries(read().dependencies);
  const isInstalled = ([name, version]) =>
    existsSync(join(here, "node_modules", name)) && read("node_modules", name).version === version;
  if (!peers.every(isInstalled)) {
    execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: here, stdio: "inherit" });
  }
  return peers.map((peer) => peer.join(" "));
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * A time means nothing unless the engine drew the scene, moved it, and ended with the picture that Pitlane did.
 * @param {Row} row
 * @param {Contender[]} contenders
 * @param {string[]} early their pictures before the measured frames
 */
async function checkPictures(row, contenders, early) {
  const scale = row.pictureScale ?? 1;
  let reference;
  mkdirSync(pictures, { recursive: true });
  for (const [i, contender] of contenders.entries()) {
    const file = join(pictures, `${row.name}-${contender.peer.module}.png`);
    const late = await contender.drive("picture");
    writeFileSync(file, late, "base64");
    reference ??= late;
    const drawn = await contender.drive("difference", scale, late);
    const moved = await contender.drive("difference", scale, late, early[i]);
    const unlike = await contender.drive("difference", scale, late, reference);
    if (drawn < 0.05) throw new Error(`${file} is nearly blank.`);
    if (moved < drawn / 4) throw new Error(`Too little has moved in ${file}.`);
    if (unlike > drawn / 20)
      throw new Error(`${file} differs from Pitlane's in ${(unlike * 100).toFixed(1)}% of pixels.`);
  }
}

/**
 * Prints a row's figures, and reports whether it met its targets.
 * @param {Row} row
 * @param {Browser} browser
 * @param {Server} server
 */
async function runRow(row, browser, server) {
  const scene = server.write(`${row.name}.json`, row.scene());
  const contenders = [];
  const early = [];
  for (const peer of [row.subject ?? pitlane, ...row.peers]) {
    const contender = await Contender.open(browser, peer, `${server.url}/scenes/index.html`, scene);
    await contender.drive("run", warmUpFrames);
    contenders.push(contender);
    early.push(await contender.drive("picture"));
  }
  for (let round = 0; round < rounds; round++) {
    for (const contender of round % 2 ? contenders.toReversed() : contenders) await contender.measure(framesPerRound);
  }
  await checkPictures(row, contenders, early);

  console.log(`\n${row.label}: main thread per frame, median of ${rounds * framesPerRound}\n`);
  console.log("| Engine | CPU time | Elapsed | CPU time over the first's | Target |\n|---|--:|--:|--:|---|");
  let isMet = true;
  for (const contender of contenders) {
    const { peer, samples } = contender;
    const ratio = median(samples.cpu) / median(contenders[0].samples.cpu);
    const verdict = peer.target ? `${peer.target}×: ${ratio >= peer.target ? "met" : "MISSED"}` : "";
    const times = [samples.cpu, samples.wall].map((values) => `${median(values).toFixed(2)} ms`);
    console.log(`| ${[peer.label, ...times, `${ratio.toFixed(1)}×`, verdict].join(" | ")} |`);
    isMet &&= ratio >= (peer.target ?? 0);
    await contender.close();
  }
  return isMet;
}

/** Each prints its figures, and reports whether it met its targets. */
const measures = new Map([...rows.map((row) => [row.name, runRow.bind(null, row)]), ["history", measureHistory]]);

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !measures.has(name));
if (unknown) {
  console.error(`There is no row "${unknown}". The rows are: ${[...measures.keys()].join(", ")}.`);
  process.exit(2);
}

const versions = installPeers();
const removeBuild = build();
const server = new Server();
let browser;
try {
  for (const name of readdirSync(join(here, "page"))) server.write(name, readFileSync(join(here, "page", name)));
  for (const [name, file] of Object.entries(peerScripts))
    server.write(name, readFileSync(join(here, "node_modules", file)));
  await server.start();
  browser = await chromium.launch(launchOptions());
  console.log(`${cpus()[0].model}; Chromium ${browser.version()}, software WebGL; ${versions.join(", ")}`);
  for (const [name, measure] of measures) {
    if (chosen.length && !chosen.includes(name)) continue;
    if (!(await measure(browser, server))) process.exitCode = 1;
  }
  console.log(`\nThe pictures are in ${pictures}.`);
} finally {
  await browser?.close();
  await server.dispose();
  removeBuild();
}

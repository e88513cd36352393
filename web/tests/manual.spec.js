// Runs the manual's HTML, CSS and JavaScript. tools/internal/manual has the tests of its other blocks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { blocks } from "./manual-support.js";
import { expect, repository, test } from "./support/fixtures.js";

/** Has every entity that a script names. */
const stage = {
  Van: { components: { MeshPrimitive: { position: [0, 0, 50] }, WeaponsVan: {} } },
  Car: { components: { Vehicle: {} } },
  Rival: { components: { MeshPrimitive: { position: [9, 0, 0] }, CarDrive: {} } },
  Rock: { components: { MeshPrimitive: {} } },
  Ball: { components: { MeshPrimitive: {}, Physics: {} } },
};

/** Puts markup in the page, out of sight so that nothing is drawn, and waits for its scripts and its game. */
async function runMarkup(html) {
  // Scripts that are added to a page keep no order, as those of its markup do.
  for (const [, src] of html.matchAll(/<script type="module" src="(.*?)"/g)) await import(new URL(src, location));
  const holder = document.querySelector("main");
  const last = `<script type="module">dispatchEvent(new Event("ran"))</script>`;
  const ran = new Promise((resolve) => addEventListener("ran", resolve, { once: true }));
  holder.replaceChildren(document.createRange().createContextualFragment(html + last));
  await ran;
  return (await holder.querySelector("pitlane-game").entities()).length;
}

/** Gives the page the names that the scripts take for granted, under the documented content policy. */
async function setStage({ policy, car }) {
  addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective, event.blockedURI));
  document.head.append(
    Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: policy }),
  );
  const game = Object.assign(document.createElement("pitlane-game"), { paused: true });
  document.querySelector("main").replaceChildren(game);
  const { head } = await game.model.open({ document: "car", source: car });
  Object.assign(window, { game, model: game.model, head, picture: {} });
  return (await game.describe()).events.map(({ name }) => name);
}

test("the manual's pages and scripts run with no error or warning", async ({ page, server }) => {
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  // The browser's own messages have no arguments. They include the 404 by which publishing finds an alias free.
  page.on("console", (line) => /error|warning/.test(line.type()) && line.args().length && complaints.push(line.text()));
  const read = (name) => readFileSync(join(repository, name), "utf8");
  server.copyScene("wormhole.json");
  server.copyScene("weapons-van.json");
  server.write("level.json", stage);
  server.write("lap.recording.json", read("tools/replay/testdata/walk.recording.json"));
  const npm = `<script type="importmap">{"imports": {"pitlane": "/pitlane.js"}}</script>`;
  await server.open(page, `${npm}<main hidden></main>`, { script: false });

  for (const { place, text } of blocks("html")) {
    expect(await page.evaluate(runMarkup, text), place).toBeGreaterThan(0);
    expect(complaints, place).toEqual([]);
  }

  for (const { place, text } of blocks("css")) {
    const declarations = text.match(/[\w-]+: [^;{}]+/g);
    expect(await page.evaluate((all) => all.filter((one) => CSS.supports(one)), declarations), place).toEqual(
      declarations,
    );
  }

  const policy = blocks("http")[0].text.replace("Content-Security-Policy:", "").replaceAll("\n", "");
  const events = await page.evaluate(setStage, { policy, car: read("engine/model/testdata/hatchback.json") });
  for (const { place, text } of blocks("js")) {
    for (const [, name] of text.matchAll(/game\.(?:on|emit)\("([\w.]+)"/g)) expect(events, place).toContain(name);
    const script = text
      .replace(/^import (".*");/m, "await import($1);")
      .replace("// … play …", "await game.step(200);");
    await test.step(place, async () => {
      await page.evaluate(() => game.load("level.json"));
      await page.evaluate(`(async () => {{ ${script} } await game.step(1); })()`);
    });
    expect(complaints, place).toEqual([]);
  }
});

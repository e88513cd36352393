import { execFileSync } from "node:child_process";
import { openInFirefox } from "./firefox-support.js";
import { expect, pitlaneBinary, test } from "./support/fixtures.js";

const TICKS = 200;

/** Runs in the page. */
async function play(game, ticks) {
  await game.step(ticks);
  const bitmap = await createImageBitmap(await game.screenshot());
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  pen.drawImage(bitmap, 0, 0);
  const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
  const seen = { hash: await game.hash(), red: 0, green: 0 };
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] > data[i + 1] + 60) seen.red += 4 / data.length;
    if (data[i + 1] > data[i] + 60) seen.green += 4 / data.length;
  }
  return seen;
}

test("the element starts, steps and draws in Firefox", async ({ server }) => {
  const crate = { position: [0, 3, 0], rotation: [0.4, 0.3, 0.2], scale: [3, 3, 3], color: [1, 0, 0] };
  server.write("a.json", {
    Crate: { components: { MeshPrimitive: crate, Physics: {} } },
    Floor: {
      components: {
        MeshPrimitive: { width: 8, depth: 8, position: [0, -1, 0], color: [0, 1, 0] },
        Physics: { motionType: "static" },
      },
    },
  });
  const page = server.write(
    "page.html",
    `<!doctype html><meta charset="utf-8"><title>Test</title>
    <pitlane-game paused src="a.json" style="width: 240px; height: 160px"></pitlane-game>
    <script type="module">
      const seen = await import("/pitlane.js")
        .then(() => (${play})(document.querySelector("pitlane-game"), ${TICKS}))
        .catch((error) => ({ error: String(error) }));
      console.log("<seen>" + encodeURIComponent(JSON.stringify(seen)) + "</seen>");
    </script>`,
  );
  const firefox = await openInFirefox(server.url + page);
  try {
    await expect.poll(() => firefox.output, { timeout: 150_000, intervals: [100] }).toContain("</seen>");
  } finally {
    await firefox.close();
  }
  const seen = JSON.parse(decodeURIComponent(firefox.output.match(/<seen>(.*)<\/seen>/)[1]));
  const run = execFileSync(pitlaneBinary(), ["run", server.path("a.json"), "--ticks", String(TICKS)], {
    encoding: "utf8",
  });
  expect(seen, firefox.output).toMatchObject({ hash: JSON.parse(run.trim().split("\n").at(-1)).hash });
  expect(seen.red, "the crate's share of the picture").toBeGreaterThan(0.01);
  expect(seen.green, "the floor's share of the picture").toBeGreaterThan(0.01);
});

import { expect, test } from "@playwright/test";
import { black, blue, expectColor, expectSame, green, grey, red, white } from "./testdata/stage/colors.js";
import { card, effect, line, sum } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

test.describe("the grid", () => {
  const above = (x, z) => ({ eye: [x, 10, z], target: [x, 0, z] });

  test("has a faint line at every unit, on dark and on light, however far out", async () => {
    for (const [clear, sign] of [
      [black, 1],
      [white, -1],
    ]) {
      for (const camera of [above(0, 0), above(1_000_003, -777_777)]) {
        const row = (await draw({ grid: true, clear, camera })).row(55);
        for (let x = 10; x < 100; x += 10) {
          expect(sign * (row[x] - row[x + 5])).toBeGreaterThan(5);
          expect(sign * (row[x] - row[x + 5])).toBeLessThan(60);
        }
      }
    }
  });

  test("is hidden by a ground at its own height", async () => {
    const ground = { shape: "ground", emissive: red, scale: [500, 1, 500], position: [0, 3, 0] };
    const request = { objects: [ground], camera: { eye: [0, 9, 10], target: [0, 3, 0] }, gridHeight: 3 };
    expectSame(await draw({ ...request, grid: true }), await draw(request));
  });
});

test.describe("lines", () => {
  const across = (z = 0) => [
    [(z - 10) / 2, 0, z],
    [(10 - z) / 2, 0, z],
  ];

  test("width is in CSS pixels at any distance", async () => {
    for (const [z, width, pixelRatio] of [
      [0, 6, 1],
      [-500, 6, 1],
      [0, 6, 2],
      [0, 0.5, 1],
    ]) {
      const picture = await draw({ pixelRatio, lines: [line(across(z), { width })] });
      expect(sum(picture.column(50)) / 255).toBeCloseTo(width * pixelRatio, 1);
    }
  });

  test("opacity fades from the first point to the last", async () => {
    const picture = await draw({ lines: [line(across(), { color: green, endAlpha: 0 })] });
    for (const x of [10, 50, 90]) expectColor(picture.rgb(x, 50), [0, 1 - (x + 0.5) / 100, 0]);
  });

  test("dashes run on across points", async () => {
    const whole = (await draw({ lines: [line(across(), { dashed: true })] })).row(50);
    const dashes = whole.filter((level, x) => level > 128 && !(whole[x - 1] > 128)).length;
    expect(dashes).toBeGreaterThanOrEqual(4);
    expect(sum(whole) / 255 / 100).toBeCloseTo(0.6, 1);
    const points = Array.from({ length: 21 }, (_, i) => [i / 2 - 5, 0, 0]);
    const pieces = (await draw({ lines: [line(points, { dashed: true })] })).row(50);
    const wanted = whole.map((level) => level / 255);
    expectColor(pieces, wanted, 4);
  });

  test("a corner has no gap and no overlap, and separate lines are not joined", async () => {
    const faint = { width: 12, startAlpha: 0.5, endAlpha: 0.5 };
    const picture = await draw({
      lines: [
        line([[-4, 0, 0], black, [0, 4, 0]], faint),
        line(
          [
            [3, 4, 0],
            [3, -4, 0],
          ],
          faint,
        ),
      ],
    });
    expectColor(picture.rgb(54, 53), grey(0.5));
    expect(Math.max(...picture.reds())).toBeLessThan(131);
    expectColor(picture.rgb(65, 10), black);
    expect(picture.DrawCalls).toBe(1);
  });

  test("a solid in front hides a line, and the surface it lies on does not", async () => {
    const picture = await draw({ objects: [card(red, [0, 0, 1]), card(blue, [0, 0, 0], 10)], lines: [line(across())] });
    expectColor(picture.rgb(50, 50), red);
    expectColor(picture.rgb(20, 50), white);
  });

  test("a line that passes behind the camera is cut, not mirrored", async () => {
    const picture = await draw({
      lines: [
        line([
          [0, -1, 0],
          [0, -1, 30],
          [1, 1, 40],
        ]),
      ],
    });
    expectColor(picture.rgb(50, 65), white);
    expectColor(picture.rgb(50, 98), white);
    expect(sum(picture.reds().slice(0, 100 * 58))).toBe(0);
  });
});

test.describe("sprites", () => {
  test("an effect gets uv, colour and params, on a square that faces the camera", async () => {
    const glsl = effect("vec4(uv * 0.5 + 0.5, color.b * params.w, 1.0)");
    for (const eye of [
      [0, 0, 10],
      [-6, 8, 0],
    ]) {
      const sprites = [{ glsl, radius: 2, color: [0, 0, 0.5], params: [0, 0, 0, 0.5] }];
      const picture = await draw({ sprites, camera: { eye } });
      expect(picture.Supported).toEqual([true]);
      expectColor(picture.rgb(60, 35), [30.5 / 40, 34.5 / 40, 0.25]);
      expectColor(picture.rgb(72, 50), black);
    }
  });

  test("sprites are sorted with transparent objects, hidden by solids, and can glow", async () => {
    const glsl = effect("vec4(color * 0.5, params.x)");
    const sprite = (color, z, alpha) => ({ glsl, radius: 3, color, position: [0, 0, z], params: [alpha, 0, 0, 0] });
    const objects = [card(green, [0, 0, 0], 4, { alpha: 0.5 }), card(white, [1.5, 0, 2], 1)];
    const picture = await draw({ objects, sprites: [sprite(red, 1, 0.5), sprite(blue, -1, 0.5)] });
    expectColor(picture.rgb(50, 50), [0.5, 0.25, 0.125]);
    expectColor(picture.rgb(68, 50), white);
    expectColor((await draw({ objects, sprites: [sprite(red, 1, 0)] })).rgb(50, 50), [0.5, 0.5, 0]);
  });

  test("an effect that does not compile is unsupported, says why once, and spoils nothing", async () => {
    const request = { objects: [card(green, [0, 0, -1])], sprites: [{ glsl: effect("mistake"), radius: 2 }] };
    await draw(request);
    const picture = await draw(request);
    expect(picture.Supported).toEqual([false]);
    expectColor(picture.rgb(50, 50), green);
    expect(stage.messages.splice(0)).toEqual([expect.stringMatching(/effect "test" does not compile.*0:1: 'mistake'/)]);
  });
});

import { expect, test } from "@playwright/test";
import { black, blue, expectColor, green, grey, red, white } from "./testdata/stage/colors.js";
import { card, effect, line } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

test.describe("atmosphere", () => {
  const [linear, exp, exp2] = [1, 2, 3];
  const sky = { shown: true, zenith: blue, horizon: red, ground: green, sunSize: 0.99, sunGlow: 80 };
  const glow = { intensity: 1, ratio: 0.5 };

  test("each kind of fog follows its formula, on solids, glass, sprites and lines but not guides", async () => {
    const bar = (y, more) =>
      line(
        [-1, 1].map((x) => [x, y, 0]),
        more,
      );
    for (const [mode, seen] of [
      [linear, 0.75],
      [exp, Math.exp(-0.8)],
      [exp2, Math.exp(-0.64)],
    ]) {
      const atmosphere = { fog: { mode, color: blue, density: 0.08, start: 5, end: 25 } };
      const middle = async (request) => (await draw({ atmosphere, ...request })).rgb(50, 50);
      const fogged = [seen, 0, 1 - seen];
      expectColor(await middle({ objects: [card(red, [0, 0, 0])] }), fogged);
      expectColor(
        await middle({ objects: [card(red, [0, 0, 0], 2, { alpha: 0.5 })] }),
        fogged.map((x) => x / 2),
      );
      expectColor(await middle({ sprites: [{ glsl: effect("vec4(color, 1.0)"), radius: 1, color: red }] }), fogged);
      expectColor(await middle({ lines: [bar(0, { color: red })] }), fogged);
      expectColor(await middle({ lines: [bar(0, { color: red, plain: true })] }), red);
    }
  });

  test("what fog wholly hides is culled, and had already melted into the sky or the page", async () => {
    for (const background of [{ skybox: { ...sky, stars: 1 } }, {}]) {
      const request = { clearAlpha: 0, atmosphere: { ...background, fog: { mode: linear, color: white, end: 20 } } };
      const empty = await draw(request);
      const [last, gone] = [
        await draw({ ...request, objects: [card(white, [0, 0, -9.9])] }),
        await draw({ ...request, objects: [card(white, [0, 0, -12])] }),
      ];
      expect([last.Instances, gone.Instances]).toEqual([empty.Instances + 1, empty.Instances]);
      expectColor(
        last.rgba(50, 50),
        empty.rgba(50, 50).map((x) => x / 255),
      );
    }
  });

  test("the sky has its gradient, sun and stars, behind solids and in a mirror", async () => {
    const look = (target, skybox, objects) =>
      draw({
        atmosphere: { skybox },
        camera: { eye: [0, 0, 0], target },
        objects,
        clearAlpha: 0,
        width: 101,
        height: 101,
      });
    const toward = async (...view) => (await look(...view)).rgba(50, 50);
    expectColor(await toward([0, 0, -1], sky), [...red, 1]);
    expectColor(await toward([0, 0.3, -Math.sqrt(0.91)], sky), [0.5, 0, 0.5, 1]);
    expectColor(await toward([0, -0.2, -Math.sqrt(0.96)], sky), [0.5, 0.5, 0, 1]);
    expectColor(await toward([3, 0, 0], { ...sky, sun: [0, 0.2, 0], sunDirection: [2, 0, 0] }), [1, 0.54, 0, 1]);
    expectColor(await toward([0, 0, -1], sky, [card(white, [0, 0, -9000], 900)]), [...white, 1]);
    const starry = async (y, starsBelow) =>
      (await look([0, y, -1], { shown: true, stars: 1, starsBelow })).reds().some((x) => x > 100);
    expect([await starry(2), await starry(-2), await starry(-2, true)]).toEqual([true, false, true]);

    const ball = {
      shape: "sphere",
      scale: [8, 8, 8],
      diffuse: white,
      surface: { baseColor: white, alpha: 1, metallic: 1 },
    };
    const mirror = await draw({ atmosphere: { skybox: sky }, objects: [ball] });
    const brightest = (y) => mirror.rgb(50, y).indexOf(Math.max(...mirror.rgb(50, y)));
    expect([25, 48, 70].map(brightest)).toEqual([2, 0, 1]);
  });

  test("emission glows unless it is hidden, at any size and over the page; brightness does not", async () => {
    const lamp = card(red, [0, 0, 0]);
    const beside = async (objects, more) => (await draw({ atmosphere: { glow }, objects, ...more })).rgba(62, 50);
    const [halo] = await beside([lamp]);
    expect(halo).toBeGreaterThan(60);
    expect(await beside([lamp], { clearAlpha: 0 })).toEqual([halo, 0, 0, halo]);
    const large = await draw({ atmosphere: { glow }, objects: [lamp], width: 300, height: 300 });
    expect(Math.abs(large.rgb(187, 151)[0] - halo)).toBeLessThan(8);
    expectColor(await beside([lamp, card(black, [0, 0, 1], 2)]), [...black, 1]);
    const [dimmed] = await beside([lamp, card(black, [0, 0, 1], 2, { alpha: 0.5 })]);
    expect(dimmed / halo).toBeCloseTo(0.6, 0.6);
    const lit = { suns: [{ direction: [0, 0, -1], diffuse: white }] };
    expectColor(await beside([card(black, [0, 0, 0], 2, { diffuse: white })], lit), [...black, 1]);
  });

  test("each curve grades parts and background alike, and leaves guides alone", async () => {
    const light = 2 * 0.5 ** 2.2;
    const aces = (light * (light + 0.0245786) - 0.0000905) / (light * (0.983729 * light + 0.432951) + 0.238081);
    for (const [i, bent] of [light, 1 - 2 ** (-1.590579 * light), aces].entries()) {
      const picture = await draw({
        atmosphere: { tone: { curve: i + 1, exposure: 2, contrast: 1.5 } },
        clear: grey(0.5),
        objects: [card(grey(0.5), [0, 0, 0])],
        lines: [
          line(
            [-1, 1].map((x) => [x, 3, 0]),
            { color: grey(0.5), plain: true },
          ),
        ],
      });
      const shown = bent ** (1 / 2.2);
      for (const x of [5, 50]) expectColor(picture.rgb(x, 50), grey((shown + shown * shown * (3 - 2 * shown)) / 2));
      expectColor(picture.rgb(50, 20), grey(0.5));
    }
  });
});

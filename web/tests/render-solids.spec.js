import { expect, test } from "@playwright/test";
import { black, blue, expectColor, green, red, white } from "./testdata/stage/colors.js";
import { card, sum } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

test.describe("solids", () => {
  test("the background has its colour and opacity, at the size asked for", async () => {
    const picture = await draw({ clear: [1, 0.5, 0], clearAlpha: 0.5, width: 30, height: 20 });
    expectColor(picture.rgba(29, 19), [0.5, 0.25, 0, 0.5]);
    expect(await stage.page.$eval("canvas", (canvas) => [canvas.width, canvas.height])).toEqual([30, 20]);
  });

  test("instances have their own place and colour, and share one call", async () => {
    const picture = await draw({ objects: [card(red, [-3, 3, 0]), card(green, [3, 3, 0]), card(blue, [0, -3, 0])] });
    expectColor(picture.rgb(20, 20), red);
    expectColor(picture.rgb(80, 20), green);
    expectColor(picture.rgb(50, 80), blue);
    expectColor(picture.rgb(50, 50), black);
    expect(picture).toMatchObject({ DrawCalls: 1, Instances: 3, Triangles: 6 });
  });

  test("surfaces that cross hide each other pixel by pixel", async () => {
    const crossed = [
      card(red, [0, 0, 0], 6, { euler: [0, 0.5, 0] }),
      card(green, [0, 0, 0], 6, { euler: [0, -0.5, 0] }),
    ];
    const picture = await draw({ objects: crossed });
    expectColor(picture.rgb(40, 50), red);
    expectColor(picture.rgb(60, 50), green);
  });

  test("a part's offset is scaled and turned with its object", async () => {
    const picture = await draw({
      objects: [card(red, [0, 0, 0], 2, { offset: [1.5, 0, 0], euler: [0, 0, Math.PI / 2] })],
    });
    expectColor(picture.rgb(50, 20), red);
    expectColor(picture.rgb(50, 50), black);
  });

  test("a slanted edge is antialiased", async () => {
    const picture = await draw({ objects: [card(white, [0, 0, 0], 6, { euler: [0, 0, 0.2] })] });
    expect(picture.reds().filter((level) => level > 30 && level < 225).length).toBeGreaterThan(100);
  });

  // The share of a unit square that each shape covers, seen along −Z, +Z, −Y and +Y.
  const circle = Math.PI / 4;
  const outlines = {
    box: [1, 1, 1, 1],
    sphere: [circle, circle, circle, circle],
    cylinder: [1, 1, circle, circle],
    cone: [0.5, 0.5, circle, circle],
    capsule: [0.25 + circle / 4, 0.25 + circle / 4, circle / 4, circle / 4],
    plane: [1, 1, 0, 0],
    ground: [0, 0, 1, 0],
    torus: [0.1875 + circle / 16, 0.1875 + circle / 16, 0.75 * circle, 0.75 * circle],
    disc: [0, 0, circle, circle],
    tube: [1, 1, 0, 0],
  };
  for (const [shape, areas] of Object.entries(outlines)) {
    test(`a ${shape} has its outline from every side, and is lit where it faces the light`, async () => {
      const eyes = [
        [0, 0, 1000],
        [0, 0, -1000],
        [0, 1000, 0],
        [0, -1000, 0],
      ];
      for (const [i, eye] of eyes.entries()) {
        const { pixels } = await draw({
          objects: [{ shape, scale: [4, 4, 4], emissive: red, diffuse: green }],
          suns: [{ direction: eye.map((x) => -x), diffuse: white }],
          camera: { eye, fov: 0.01, near: 900 },
        });
        const [area, light] = [0, 1].map((c) => sum(pixels.filter((_, at) => at % 4 === c)) / 255 / 1600);
        expect(Math.abs(area - areas[i]), `area from ${eye}`).toBeLessThan(0.02);
        if (areas[i] > 0) expect(light / area, `light from ${eye}`).toBeGreaterThan(0.4);
      }
    });
  }

  test("poses are blended, and rotations take the short way", async () => {
    const bar = (x, roll) => card(white, [x, 0, 0], 1, { scale: [4, 0.6, 1], euler: [0, 0, roll] });
    await draw({ objects: [bar(-2, 3)] });
    const halfway = await draw({ reset: false, tick: true, objects: [bar(2, -3)], blend: 0.5 });
    expectColor(halfway.rgb(33, 50), white);
    expectColor(halfway.rgb(67, 50), white);
    expectColor(halfway.rgb(50, 35), black);
    const start = await draw({ reset: false, blend: 0 });
    expectColor(start.rgb(30, 50), white);
    expectColor(start.rgb(70, 50), black);
  });
});

test.describe("transparency", () => {
  const layers = [
    card(red, [0, 0, 1], 4, { alpha: 0.5 }),
    card(blue, [0, 0, -1], 4, { alpha: 0.5 }),
    { shape: "disc", emissive: green, alpha: 0.5, scale: [4, 1, 4], euler: [Math.PI / 2, 0, 0] },
  ];

  test("layers blend from far to near, whatever their shape or order", async () => {
    expectColor((await draw({ objects: layers })).rgb(50, 50), [0.5, 0.25, 0.125]);
    expectColor((await draw({ reset: false, camera: { eye: [0, 0, -10] } })).rgb(50, 50), [0.125, 0.25, 0.5]);
  });

  test("a solid hides the layers behind it and shows through those in front", async () => {
    const picture = await draw({ objects: [...layers, card(green, [0, 0, 0.5])] });
    expectColor(picture.rgb(50, 50), [0.5, 0.5, 0]);
  });

  test("the page shows through a transparent background", async () => {
    const picture = await draw({ clearAlpha: 0, objects: [layers[0], card(green, [4, 0, 0])] });
    expectColor(picture.rgba(50, 50), [0.5, 0, 0, 0.5]);
    expectColor(picture.rgba(90, 50), [0, 1, 0, 1]);
    expectColor(picture.rgba(5, 5), [0, 0, 0, 0]);
  });
});

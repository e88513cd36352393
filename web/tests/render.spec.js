import { expect, test } from "@playwright/test";
import { black, blue, expectColor, expectSame, green, grey, red, white } from "./testdata/stage/colors.js";
import { Stage } from "./testdata/stage/stage.js";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const moved = (point, by) => point.map((x, axis) => x + by[axis]);

/** An unlit square that faces the default camera. */
const card = (emissive, position, side = 2, more = {}) => ({
  ...{ shape: "plane", emissive, position, scale: [side, side, 1] },
  ...more,
});

/** An unlit box for each point of a square lattice about the origin, in the plane z = 0. */
const lattice = (side, spacing) =>
  Array.from({ length: side * side }, (_, i) => ({
    emissive: white,
    position: [((i % side) - side / 2) * spacing, (Math.floor(i / side) - side / 2) * spacing, 0],
  }));

const line = (points, more) => ({ points, color: white, width: 4, startAlpha: 1, endAlpha: 1, ...more });
const effect = (body) => `vec4 effect(vec2 uv, vec3 color, vec4 params) { return ${body}; }`;

let stage;
const draw = (request) => stage.draw(request);

test.beforeAll(async ({ browser }) => {
  stage = await Stage.open(browser);
});
test.afterAll(() => stage?.close());
test.afterEach(() => expect(stage.messages.splice(0)).toEqual([]));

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

test.describe("cost", () => {
  test("what is out of view is not drawn, and what pokes in is", async () => {
    const picture = await draw({ objects: [card(red, [0, 0, 20]), card(red, [30, 0, 0]), card(green, [5.5, 0, 0])] });
    expect(picture.Instances).toBe(1);
    expectColor(picture.rgb(98, 50), green);
  });

  test("a large field is culled without changing the picture", async () => {
    const field = lattice(100, 2);
    await draw({ objects: field });
    for (const [x, y] of [
      [0, 0],
      [-64, 30],
      [70, -2],
    ]) {
      const picture = await draw({ reset: false, camera: { eye: [x, y, 10], target: [x, y, 0] } });
      expect(picture.Instances).toBeLessThan(field.length / 4);
      for (let i = 0; i < 25; i++) expectColor(picture.rgb(10 + 20 * (i % 5), 10 + 20 * Math.floor(i / 5)), white);
      expectColor(picture.rgb(40, 40), black);
    }
  });

  test("a pose that changes on every tick is uploaded once, and is the next tick's start", async () => {
    const move = (x, more) => draw({ reset: false, tick: true, objects: [card(white, [x, 0, 0], 1)], ...more });
    await draw({ objects: [card(white, [-4, 0, 0], 1)] });
    await move(-2);
    for (const x of [0, 2]) {
      const start = await move(x, { blend: 0 });
      expectColor(start.rgb(30 + 10 * x, 50), white);
      expectColor((await draw({ reset: false, blend: 1 })).rgb(50 + 10 * x, 50), white);
    }
    const moving = await move(4);
    await draw({ reset: false, tick: true });
    const resting = await draw({ reset: false, blend: 0 });
    expectColor(resting.rgb(90, 50), white);
    const [pose, look] = [28, 80];
    expect(moving.UploadedBytes - resting.UploadedBytes).toBe(pose + look);
  });

  test("a far sphere has few triangles, solid or not, and a near one all of its own", async () => {
    for (const alpha of [1, 0.5]) {
      const ball = (side) => ({ shape: "sphere", emissive: white, alpha, scale: [side, side, side] });
      const far = await draw({ objects: [ball(0.5)] });
      expect(far.Triangles).toBe(48);
      expectColor(far.rgb(50, 50), [alpha, alpha, alpha]);
      expect((await draw({ objects: [ball(12)] })).Triangles).toBe(1224);
    }
  });

  test("only what changed is uploaded", async () => {
    const camera = { eye: [0, 0, 200] };
    const field = lattice(50, 3).map((box) => ({ ...box, scale: [3, 3, 3] }));
    const first = await draw({ objects: field, camera });
    const nothing = await draw({ reset: false, tick: true, camera });
    expect(nothing.UploadedBytes).toBeLessThan(2000);
    expectSame(nothing, first);

    const middle = 25 * 50 + 25;
    const one = await draw({ reset: false, camera, objects: [{ ...field[middle], key: middle, emissive: red }] });
    expect(one.UploadedBytes).toBeLessThan(first.UploadedBytes / 10);
    expect(one.rgb(50, 50)[1]).toBeLessThan(200);
    const gone = await draw({ reset: false, camera, hide: [middle] });
    expect(gone.rgb(50, 50)[0]).toBeLessThan(200);
    expect(gone.Instances).toBe(field.length - 1);
  });

  test("a steady frame allocates nothing", async () => {
    const request = {
      objects: lattice(20, 0.5).map((box, i) => ({ ...box, alpha: i % 4 ? 1 : 0.5 })),
      suns: [{ direction: [1, -2, 0], diffuse: white, shadowMapSize: 64 }],
      skies: [{ diffuse: white, specular: white }],
      lines: [line([black, red, green])],
      sprites: [{ glsl: effect("vec4(1.0)"), radius: 1 }],
      ...{ grid: true, shadowAll: true, moving: 300, width: 16, height: 16 },
    };
    await draw({ ...request, repeat: 2 });
    const steady = await draw({ ...request, reset: false, repeat: 10 });
    expect(steady.Instances).toBeGreaterThan(800);
    expect(steady.Allocations).toBe("");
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

test.describe("lights", () => {
  const wall = (more) => [card(black, [0, 0, 0], 10, { diffuse: white, ...more })];

  test("suns add up by the cosine of their angle, on top of emission", async () => {
    const suns = [
      { direction: [0, 0, -5], diffuse: [0.8, 0, 0] },
      { direction: [Math.sqrt(3), 0, -1], diffuse: green },
      { direction: [0, 0, 1], diffuse: white },
    ];
    const picture = await draw({ suns, objects: wall({ diffuse: [0.5, 1, 1], emissive: [0, 0, 0.25] }) });
    expectColor(picture.rgb(50, 50), [0.4, 0.5, 0.25]);
  });

  test("the highlight is Blinn-Phong with exponent 64", async () => {
    const objects = wall({ diffuse: black, specular: [1, 0.5, 0] });
    for (const light of [
      { suns: [{ direction: [0, 0, -1], specular: white }] },
      { skies: [{ direction: blue, specular: white }] },
    ]) {
      const picture = await draw({ objects, ...light });
      expectColor(picture.rgb(50, 50), [1, 0.5, 0]);
      const shine = Math.cos(Math.atan(0.305) / 2) ** 64;
      expectColor(picture.rgb(80, 50), [shine, shine / 2, 0]);
    }
  });

  test("skies blend from their ground colour to their own, and add up", async () => {
    const skies = [
      { direction: [0, 2, 0], diffuse: red, ground: blue },
      { direction: [1, 0, 0], diffuse: green },
    ];
    const picture = await draw({ skies, objects: wall({ euler: [-Math.PI / 6, 0, 0] }) });
    expectColor(picture.rgb(50, 50), [0.75, 0.5, 0.25]);
  });

  test("normals stay square to a stretched surface", async () => {
    const cone = { shape: "cone", diffuse: white, scale: [8, 4, 8] }; // its side slopes at 45°
    const picture = await draw({ objects: [cone], suns: [{ direction: [0, -1, 0], diffuse: white }] });
    expectColor(picture.rgb(50, 55), grey(Math.SQRT1_2));
  });
});

test.describe("shadows", () => {
  const [lit, dark] = [Math.SQRT1_2, 0.4 * Math.SQRT1_2];

  /** From above: a slab 2 up whose shadow falls on the floor around pixel (70, 50). */
  function yard({ at = black, pan = black, floor, slab, sun, ...rest } = {}) {
    const target = moved(at, pan);
    return {
      camera: { eye: moved(target, [0, 10, 0]), target },
      suns: [{ direction: [1, -1, 0], diffuse: white, shadowMapSize: 512, ...sun }],
      objects: [
        { shape: "ground", position: at, scale: [60, 1, 60], diffuse: white, receive: true, ...floor },
        { position: moved(at, [0, 2, 0]), scale: [2, 0.01, 2], diffuse: blue, cast: true, ...slab },
      ],
      ...rest,
    };
  }

  test("a caster darkens a receiver, with a soft edge", async () => {
    const picture = await draw(yard());
    expectColor(picture.rgb(70, 50), grey(dark));
    expectColor(picture.rgb(30, 50), grey(lit));
    const edge = picture.column(70).filter((level) => level > dark * 255 + 5 && level < lit * 255 - 5);
    expect(edge.length).toBeGreaterThanOrEqual(2);
  });

  test("casting and receiving are opt-in, unless the list asks for all", async () => {
    const [floor, slab] = [{ receive: false }, { cast: false }];
    for (const change of [{ floor }, { slab }, { sun: { shadowMapSize: 0 } }]) {
      expectColor((await draw(yard(change))).rgb(70, 50), grey(lit));
    }
    expectColor((await draw(yard({ floor, slab, shadowAll: true }))).rgb(70, 50), grey(dark));
  });

  test("only the first sun with a map casts", async () => {
    const request = yard({ sun: { diffuse: red } });
    request.suns = [
      { direction: [0, -1, 0], diffuse: green },
      ...request.suns,
      { ...request.suns[0], diffuse: blue, shadowMapSize: 256 },
    ];
    expectColor((await draw(request)).rgb(70, 50), [dark, 1, lit]);
  });

  test("a caster out of the camera's view still casts", async () => {
    expectColor((await draw(yard({ slab: { position: [-58, 60, 0] } }))).rgb(70, 50), grey(dark));
  });

  test("a transparent caster's shadow is lighter", async () => {
    expectColor((await draw(yard({ slab: { alpha: 0.5 } }))).rgb(70, 50), grey((lit + dark) / 2), 4);
  });

  test("a surface does not shadow itself, even under a low sun", async () => {
    for (const slope of [2, 0.5, 0.1]) {
      const request = yard({ floor: { cast: true }, slab: { alpha: 0 }, sun: { direction: [0.8, -slope, 0.6] } });
      expectColor([Math.min(...(await draw(request)).reds())], [slope / Math.hypot(1, slope)], 1);
    }
  });

  test("the map follows the view far from the origin", async () => {
    const picture = await draw(yard({ at: [200_000, 1000, -300_000] }));
    expectColor(picture.rgb(70, 50), grey(dark));
    expectColor(picture.rgb(85, 50), grey(lit));
    expectColor(picture.rgb(70, 35), grey(lit));
  });

  test("a shadow's edge holds still while the camera pans", async () => {
    for (const at of [black, [50_000, 0, 50_000]]) {
      const edges = [];
      for (const pixels of [0, 1, 2, 7]) {
        const coarse = { at, sun: { shadowMapSize: 128 }, slab: { euler: [0, 0.3, 0] } };
        const picture = await draw(yard({ ...coarse, pan: [pixels / 10, 0, pixels / 10] }));
        edges.push(picture.row(45 - pixels).slice(68 - pixels, 95 - pixels));
      }
      expect(edges[0].at(-1) - edges[0][0]).toBeGreaterThan(80);
      const first = edges[0].map((level) => level / 255);
      for (const edge of edges) expectColor(edge, first);
    }
  });

  test("the grid catches shadows", async () => {
    const picture = await draw(yard({ floor: { alpha: 0 }, grid: true, clear: grey(0.8) }));
    expect(picture.rgb(75, 55)[0]).toBeLessThan(picture.rgb(25, 55)[0] * 0.7);
  });
});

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

test.describe("the context", () => {
  const everything = {
    atmosphere: { fog: { mode: 2, density: 0.01 }, skybox: { shown: true, zenith: blue }, glow: { intensity: 1 } },
    camera: { eye: [2, 5, 8] },
    objects: [
      { diffuse: red, position: [0, 1, 0], scale: [2, 2, 2] },
      { shape: "sphere", diffuse: green, alpha: 0.5, position: [2, 1, 2] },
    ],
    suns: [{ direction: [1, -2, -1], diffuse: white, shadowMapSize: 256 }],
    lines: [line([black, [-4, 0, 4]])],
    sprites: [{ glsl: effect("vec4(1.0)"), radius: 0.5, position: [-3, 2, 0] }],
    ...{ grid: true, shadowAll: true },
  };
  const redraw = () => draw({ ...everything, reset: false, objects: [] });

  test("the same picture comes back after a loss", async () => {
    const before = await draw(everything);
    await stage.page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const driver = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      await new Promise((onLost) => {
        const restored = new Promise((onRestored) => graphics.attach(canvas, { onLost, onRestored }));
        window.restore = () => driver.restoreContext() ?? restored;
        driver.loseContext();
      });
    });
    expect(await stage.page.evaluate(() => graphics.lost)).toBe(true);
    expect(await redraw()).toMatchObject({ DrawCalls: 0, Supported: [true] });
    await stage.page.evaluate(() => restore());
    expect(await stage.page.evaluate(() => graphics.lost)).toBe(false);
    expectSame(await redraw(), before);
    stage.messages = stage.messages.filter((message) => !message.includes("CONTEXT_LOST_WEBGL"));
  });

  test("dispose releases the context, and a new canvas takes over", async () => {
    const before = await draw(everything);
    const released = await stage.page.evaluate(() => {
      const [old, fresh] = [document.querySelector("canvas"), document.createElement("canvas")];
      graphics.dispose();
      const lost = [graphics.lost, old.getContext("webgl2").isContextLost()];
      old.replaceWith(fresh);
      graphics.attach(fresh);
      return lost;
    });
    expect(released).toEqual([true, true]);
    expectSame(await redraw(), before);
    stage.messages = stage.messages.filter((message) => !message.includes("CONTEXT_LOST_WEBGL"));
  });

  test("GPU objects go with their list, and all of them on Close", async () => {
    await draw({ close: true });
    await stage.page.evaluate(() => {
      const gl = document.querySelector("canvas").getContext("webgl2");
      window.alive = new Set();
      for (const kind of ["Buffer", "VertexArray", "Texture", "Framebuffer", "Program", "Shader"]) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = (...args) => [...alive.add(create(...args))].at(-1);
        gl[`delete${kind}`] = (object) => alive.delete(object) && remove(object);
      }
    });
    const alive = () => stage.page.evaluate(() => window.alive.size);
    const before = await draw(everything);
    const held = await alive();
    expect(held).toBeGreaterThan(10);
    await draw({ ...everything, objects: [{ shape: "torus" }], suns: [{ shadowMapSize: 32 }] });
    await draw(everything);
    expect(await alive()).toBe(held);
    await draw({ close: true });
    expect(await alive()).toBe(0);
    expectSame(await redraw(), before);
  });
});

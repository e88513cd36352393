import { expect, test } from "@playwright/test";
import { black, blue, expectColor, green, grey, red, white } from "./testdata/stage/colors.js";
import { card, moved } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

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

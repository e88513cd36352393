import { expect, test } from "@playwright/test";
import { black, blue, expectColor, expectSame, green, grey, red, white } from "./testdata/stage/colors.js";
import { useStage } from "./testdata/stage/stage.js";

const [clamp, mirror] = [1, 2];
const [mask, blend] = [1, 2];
const bytes = (color) => color.map((channel) => Math.round(channel * 255));
const linear = (color) => color.map((x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4));

/** A unit square that faces +Z, with no normals, and with the image upright on it. */
const square = {
  positions: [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((x) => [x, y, 0])),
  uvs: [1, 0].flatMap((v) => [0, 1].map((u) => [u, v])),
  indices: [0, 1, 3, 0, 3, 2],
};

/** A white, matt part, but for what is given. By default it is a square that fills the picture. */
const part = (surface, more) => ({
  ...{ mesh: square, scale: [10, 10, 10], diffuse: white },
  surface: { baseColor: white, alpha: 1, roughness: 1, normalScale: 1, occlusionStrength: 1, ...surface },
  ...more,
});
const unlit = (surface, more) => part({ unlit: true, ...surface }, more);
const ball = { mesh: undefined, shape: "sphere", scale: [6, 6, 6] };
const sunAlong = (direction, level = 0.7) => [{ direction, diffuse: grey(level) }];
const evenSky = (level) => [{ diffuse: grey(level), ground: grey(level) }];

const stage = useStage();
let quarters; // red and green above blue and mid grey
const draw = (request) => stage.draw(request);
const show = (object, request) => draw({ objects: [object], ...request });
const flat = async (...texel) => ({ texture: await stage.texture([[texel]]) });

test.beforeAll(async () => {
  const rows = [
    [red, green],
    [blue, grey(0.5)],
  ];
  quarters = await stage.texture(
    rows.map((row) => row.map(bytes)),
    { nearest: true },
  );
});

test.describe("meshes", () => {
  const lit = { suns: sunAlong([0, 0, -1], 1) };
  const tile = (position, more) => ({ mesh: square, diffuse: white, position, scale: [2, 2, 2], ...more });

  test("copies share a call, get normals, and show their vertex colours", async () => {
    const mesh = { ...square, colors: Array(4).fill([...linear([1, 0.5, 0]), 1]) };
    const picture = await draw({ objects: [tile([-3, 0, 0], { mesh }), tile([3, 0, 0], { mesh })], ...lit });
    for (const x of [20, 80]) expectColor(picture.rgb(x, 50), [1, 0.5, 0]);
    expect(picture).toMatchObject({ DrawCalls: 1, Instances: 2, Triangles: 4 });
    expectColor((await show(unlit({ baseColor: [1, 1, 1] }, { mesh }))).rgb(50, 50), [1, 0.5, 0]);
  });

  test("a mirrored mesh keeps its front, and its back stays hidden", async () => {
    const objects = [tile([-3, 0, 0], { scale: [-2, 2, 2] }), tile([0, 0, 0]), tile([3, 0, 0], { scale: [2, 2, -2] })];
    const row = (picture) => [20, 50, 80].map((x) => picture.rgb(x, 50)[0]);
    expect(row(await draw({ objects, ...lit }))).toEqual([255, 255, 0]);
    expect(row(await draw({ objects, suns: sunAlong([0, 0, 1], 1), camera: { eye: [0, 0, -10] } }))).toEqual([
      255, 0, 0,
    ]);
  });

  test("a part's rotation turns its shape and its light, but not its offset", async () => {
    const picture = await show(tile([0, 0, 0], { turn: [0, Math.PI / 3, 0], offset: [0, 1.5, 0] }), lit);
    expectColor(picture.rgb(50, 20), grey(0.5));
    expectColor(picture.rgb(58, 20), black);
  });

  test("added objects are instanced, and last one frame", async () => {
    const picture = await draw({ objects: [-3, 3].map((x) => tile([x, 0, 0], { added: true })), ...lit });
    expectColor(picture.rgb(80, 50), white);
    expect(picture).toMatchObject({ DrawCalls: 1, Instances: 2 });
    const next = await show(tile([0, 3, 0], { added: true }), { reset: false, ...lit });
    expect([next.rgb(80, 50), next.rgb(50, 20)]).toEqual([black, white].map(bytes));
  });
});

test.describe("textures", () => {
  const corners = (picture) => [25, 75].flatMap((y) => [25, 75].map((x) => picture.rgb(x, y)));
  const mapped = (texture, transform, more) => unlit({ baseColorMap: { texture, transform } }, more);

  test("an image stands upright in its own colours, on a mesh and on a primitive", async () => {
    for (const more of [{}, { mesh: undefined, shape: "plane" }]) {
      expect(corners(await show(mapped(quarters, undefined, more)))).toEqual([red, green, blue, grey(0.5)].map(bytes));
    }
  });

  test("a transform moves it, and each wrap fills in beyond its edge", async () => {
    const swapped = await show(mapped(quarters, [0, 1, 1, 0, 0, 0]));
    expect(corners(swapped)).toEqual([red, blue, green, grey(0.5)].map(bytes));
    for (const [wrapU, ...colors] of [
      [0, red, green],
      [clamp, green, green],
      [mirror, green, red],
    ]) {
      const picture = await show(mapped({ ...quarters, wrapU }, [1, 0, 0, 1, 1, 0]));
      expect(corners(picture).slice(0, 2), `wrap ${wrapU}`).toEqual(colors.map(bytes));
    }
  });

  test("shrunk, it averages in linear light; slanted, it stays sharp across", async () => {
    const stripes = await stage.texture(Array(2).fill([bytes(black), bytes(white)]));
    const far = await show(mapped(stripes, [333, 0, 0, 333, 0, 0]));
    for (const x of [10, 41, 77]) expectColor(far.rgb(x, 50), grey(0.735), 4);
    const slanted = (await show(mapped(stripes, [10, 0, 0, 60, 0, 0]))).row(50);
    expect(Math.max(...slanted) - Math.min(...slanted)).toBeGreaterThan(100);
  });

  test("JPEG and WebP decode; a broken image is reported once and left out", async () => {
    for (const type of ["image/jpeg", "image/webp"]) {
      expectColor((await show(mapped(await stage.texture([[bytes(red)]], { type })))).rgb(50, 50), red, 4);
    }
    const texture = { name: "torn.png", image: quarters.image.slice(0, 24) };
    const broken = unlit({ baseColor: green, baseColorMap: { texture } });
    expectColor((await show(broken)).rgb(50, 50), green);
    await draw({ close: true });
    expectColor((await show(broken)).rgb(50, 50), green);
    expect(stage.messages.splice(0)).toEqual([expect.stringContaining('"torn.png" (18 bytes) cannot be decoded')]);
  });
});

test.describe("surfaces", () => {
  const day = { suns: sunAlong([-1, -1, -1], 0.6), skies: [{ diffuse: grey(0.5), ground: grey(0.25) }] };

  test("a matt one looks like a Blinn-Phong part of its colour, by day and by night", async () => {
    const color = [0.8, 0.5, 0.3];
    for (const lights of [day, { skies: evenSky(0.2) }]) {
      const wanted = (await show({ mesh: square, diffuse: color }, lights)).rgb(50, 50).map((byte) => byte / 255);
      expectColor((await show(part({ baseColor: linear(color) }), lights)).rgb(50, 50), wanted, 9);
      expectColor((await show(part({}, { diffuse: color }), lights)).rgb(50, 50), wanted, 9);
    }
  });

  test("metal mirrors sky, ground and background in its own colour, and is never black", async () => {
    const chrome = part({ metallic: 1, roughness: 0 }, ball);
    const picture = await show(chrome, { skies: day.skies, clear: blue });
    expect(picture.brightness(50, 35)).toBeGreaterThan(picture.brightness(50, 65) + 60);
    expect(picture.rgb(50, 35)[2]).toBeGreaterThan(picture.rgb(50, 35)[0] + 50);
    expect((await show(chrome)).brightness(50, 35)).toBeGreaterThan(45);
    const copper = await show(part({ baseColor: red, metallic: 1, roughness: 0 }, ball), { skies: day.skies });
    expect(copper.rgb(50, 45)[0]).toBeGreaterThan(copper.rgb(50, 45)[1] + 80);
  });

  // These go together so that one shader serves for all the maps.
  test("each map acts as the factor that it stands for", async () => {
    const neutral = {
      ...{ metallicRoughnessMap: await flat(0, 255, 255), normalMap: await flat(128, 128, 255) },
      ...{ occlusionMap: await flat(255, 0, 0), emissiveMap: await flat(255, 255, 255) },
    };
    const center = async (surface, lights = day) => (await show(part({ ...neutral, ...surface }), lights)).rgb(50, 50);
    const expectLike = (a, b) =>
      expectColor(
        a,
        b.map((byte) => byte / 255),
      );
    const glint = { suns: sunAlong([0.3, 0, -1]) };
    const byFactor = await center({ baseColor: red, metallic: 0.6, roughness: 0.4 }, glint);
    expectLike(
      await center({ baseColor: red, metallic: 1, metallicRoughnessMap: await flat(0, 102, 153) }, glint),
      byFactor,
    );
    expect(byFactor).not.toEqual(await center({ baseColor: red, metallic: 1 }, glint));

    const [sky, occlusionMap] = [{ skies: evenSky(0.8) }, await flat(64, 255, 255)];
    expectColor(await center({ occlusionMap }, sky), grey(0.4), 4);
    expectColor(await center({ occlusionMap, occlusionStrength: 0 }, sky), grey(0.8), 4);
    expectLike(await center({ occlusionMap }, glint), await center({}, glint));

    const glow = { baseColor: black, emissive: white, emissiveMap: await flat(0, 128, 204) };
    expectColor(await center(glow, {}), [0, 0.5, 0.8], 4);

    // Red leans the normal to the right, and green upward.
    for (const [normalMap, from] of [
      [await flat(218, 128, 218), [1, 0, 1]],
      [await flat(128, 218, 218), [0, 1, 1]],
    ]) {
      const [toward, away] = [from.map((x) => -x), [from[0], from[1], -1]].map((way) => ({ suns: sunAlong(way) }));
      expectColor(await center({ normalMap }, toward), grey(0.7), 6);
      expect((await center({ normalMap }, away))[0]).toBeLessThan(20);
      expectColor(await center({ normalMap, normalScale: 0 }, toward), grey(0.7 * Math.SQRT1_2), 6);
    }
  });

  test("a weak lens glows, and strong light rolls off rather than clips", async () => {
    const level = async (strength) => (await show(part({ baseColor: black, emissive: grey(strength) }))).rgb(50, 50)[0];
    const levels = [await level(0.1), await level(0.8), await level(1.3), await level(50)];
    expect(levels[0]).toBeGreaterThan(150);
    for (const i of [1, 2, 3]) expect(levels[i]).toBeGreaterThan(levels[i - 1]);
    // With a tint above 1 a metal mirrors more than all the light. Its matt part must not turn negative.
    expectColor((await show(part({ metallic: 0.5 }, { diffuse: grey(3) }), day)).rgb(50, 50), white);
  });

  test("only a double-sided one has a back, which is lit as a front is", async () => {
    const behind = { suns: sunAlong([0, 0, 1]), camera: { eye: [0, 0, -10] } };
    expectColor((await show(part({}), behind)).rgb(50, 50), black);
    expectColor((await show(part({ doubleSided: true }), behind)).rgb(50, 50), grey(0.7), 4);
  });

  test("alpha is ignored, cuts out or blends, and the shadow agrees", async () => {
    const texture = await stage.texture([[64, 255].map((alpha) => [255, 0, 0, alpha])], { nearest: true });
    const picture = (mode) =>
      draw({
        objects: [
          unlit(
            { baseColorMap: { texture }, mode, cutoff: 0.5 },
            { position: [0, 2, 2], scale: [6, 2, 1], cast: true },
          ),
          { shape: "plane", scale: [10, 10, 1], diffuse: blue, receive: true },
        ],
        suns: [{ direction: [0, -2, -1], diffuse: grey(Math.sqrt(5)), shadowMapSize: 512 }],
      });
    for (const [mode, cover] of [
      [0, 1],
      [mask, 0],
      [blend, 0.25],
    ]) {
      const drawn = await picture(mode);
      expectColor(drawn.rgb(35, 25), [cover, 0, 1 - cover]);
      expectColor(drawn.rgb(35, 70), [0, 0, 1 - 0.6 * cover], 10);
      expectColor(drawn.rgb(65, 25), red);
      expectColor(drawn.rgb(65, 70), [0, 0, 0.4]);
    }
  });
});

test.describe("lamps", () => {
  const walls = { "Blinn-Phong": { mesh: square, scale: [10, 10, 10], diffuse: white }, surface: part({}) };
  const bulb = (more) => ({ position: [0, 0, 2], color: white, intensity: 0.05, ...more });

  for (const [kind, wall] of Object.entries(walls)) {
    test(`candela fall with the square of the distance, within range and cone, on ${kind}`, async () => {
      const lit = (more) => show(wall, { lamps: [bulb(more)] });
      const near = await lit();
      expect(near.rgb(50, 50)[0]).toBeGreaterThan(55);
      expectColor((await lit({ position: [0, 0, 4], intensity: 0.2 })).rgb(50, 50), grey(near.rgb(50, 50)[0] / 255));
      expect(near.rgb(80, 50)[0]).toBeGreaterThan(20);
      for (const limit of [{ range: 3.4 }, { direction: [0, 0, -3], inner: 0.3, outer: 0.9 }]) {
        const limited = await lit(limit);
        expect(limited.rgb(50, 50)[0]).toBeGreaterThan(45);
        expect(limited.rgb(80, 50)[0]).toBeLessThan(6);
      }
    });

    test(`an even lamp fades in a straight line, and by its exponent, on ${kind}`, async () => {
      const even = bulb({ even: true, intensity: 1, range: 8, position: [0, 0, 4] });
      const point = await show(wall, { lamps: [even] });
      expectColor(point.rgb(50, 50), grey(0.5), 6);
      expectColor(point.rgb(80, 50), grey(0.375 * 0.8), 6);
      const spot = await show(wall, { lamps: [{ ...even, direction: [0, 0, -1], inner: 1, outer: 1.1, exponent: 2 }] });
      expectColor(spot.rgb(80, 50), grey(0.375 * 0.8 ** 3), 6);
    });
  }

  test("a headlight lays a clear pool well ahead at night, a faint one by day, and changes nothing else", async () => {
    const beam = { direction: [0, 1, 0], inner: 0.12, outer: 0.4, color: [1, 0.9, 0.7], intensity: 150, range: 30 };
    // Seen from above, at 0.4 m a pixel, with the lamp at the bottom of the picture.
    const road = { shape: "plane", scale: [40, 40, 1], diffuse: grey(0.25) };
    const gain = async (daylight) => {
      const scene = { skies: evenSky(daylight), camera: { eye: [0, 0, 40] } };
      const [off, on] = [
        await show(road, scene),
        await show(road, { ...scene, lamps: [{ ...beam, position: [0, -20, 0.7] }] }),
      ];
      expect(on.column(5)).toEqual(off.column(5));
      return (metres) => on.rgb(50, 100 - metres * 2.5)[0] - off.rgb(50, 100 - metres * 2.5)[0];
    };
    const [night, day] = [await gain(0.15), await gain(1)];
    expect(night(6)).toBeGreaterThan(60);
    expect(night(16)).toBeGreaterThan(15);
    expect(day(4)).toBeGreaterThan(4);
    expect(day(4)).toBeLessThan(20);
  });

  test("of too many, those that matter are lit", async () => {
    const faint = Array(40).fill(bulb({ position: [0, 0, -50] }));
    const wall = walls["Blinn-Phong"];
    expectSame(await show(wall, { lamps: [...faint, bulb()] }), await show(wall, { lamps: [bulb()] }));
  });
});

test.describe("the life of copies on the GPU", () => {
  const scene = () => ({
    objects: [unlit({ baseColorMap: { texture: quarters } }), part({}, { ...ball, added: true })],
    lamps: [{ position: [0, 3, 6], color: white, intensity: 1 }],
  });

  test("a steady frame allocates nothing, and the picture comes back after a loss", async () => {
    const before = await draw(scene());
    expect((await draw({ ...scene(), reset: false, repeat: 5 })).Allocations).toBe("");
    await stage.page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      const driver = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      await new Promise((onRestored) => {
        graphics.attach(canvas, { onLost: () => setTimeout(() => driver.restoreContext()), onRestored });
        driver.loseContext();
      });
    });
    expectSame(await draw({ ...scene(), reset: false }), before);
    stage.messages = stage.messages.filter((message) => !message.includes("CONTEXT_LOST_WEBGL"));
  });

  test("what nothing shows is freed, and an image is decoded once, in view or not", async () => {
    await draw({ close: true });
    await stage.page.evaluate(() => {
      const gl = document.querySelector("canvas").getContext("webgl2");
      Object.assign(window, { alive: new Set(), decoded: 0 });
      graphics.onImage = () => decoded++;
      for (const kind of ["Buffer", "VertexArray", "Texture"]) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = () => [...alive.add(create())].at(-1);
        gl[`delete${kind}`] = (object) => alive.delete(object) && remove(object);
      }
    });
    const counts = () => stage.page.evaluate(() => ({ alive: alive.size, decoded }));
    const tiny = { width: 4, height: 4 };
    await draw(tiny);
    const { alive } = await counts();
    const textured = scene().objects[0];
    await show({ ...textured, position: [500, 0, 0] }, tiny);
    expect((await counts()).decoded).toBe(1);
    await show(textured, tiny);
    expect((await counts()).alive).toBeGreaterThan(alive + 4);
    await draw({ reset: false, hide: [0], repeat: 125, ...tiny });
    expect(await counts()).toEqual({ alive, decoded: 1 });
  });
});

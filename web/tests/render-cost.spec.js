import { expect, test } from "@playwright/test";
import { black, expectColor, expectSame, green, red, white } from "./testdata/stage/colors.js";
import { card, effect, lattice, line } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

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

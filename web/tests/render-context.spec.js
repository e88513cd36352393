import { expect, test } from "@playwright/test";
import { black, blue, expectSame, green, red, white } from "./testdata/stage/colors.js";
import { effect, line } from "./testdata/stage/parts.js";
import { useStage } from "./testdata/stage/stage.js";

const stage = useStage();
const draw = (request) => stage.draw(request);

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

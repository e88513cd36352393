import { expect, test as served } from "./support/fixtures.js";

export { expect };

/** A light, so that no shadows are drawn. */
export const Sky = { components: { HemisphericLight: {} } };
export const mesh = (props = {}, others = {}) => ({ components: { MeshPrimitive: props, ...others } });

/** The editor on the player page, as a user sees and works it. */
class Editor {
  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.game = page.locator("pitlane-game");
    this.root = page.locator(".editor");
    this.picture = page.getByRole("application", { name: "Scene view" });
    this.list = page.getByRole("listbox", { name: "Entities" });
    this.rows = this.list.locator(".id");
    this.selected = this.list.locator("[aria-selected=true] .id");
  }

  async open(scene, { stopped = true } = {}) {
    this.server.write("level.json", scene);
    await this.page.goto(`${this.server.url}/?scene=level.json&editor`);
    await this.rows.first().waitFor();
    if (stopped) await this.button("Stop").click();
  }

  call(method, ...args) {
    // A locator's evaluate takes several round trips to the browser, and the page's takes one.
    const call = ([method, args]) => document.querySelector("pitlane-game")[method](...args);
    return this.page.evaluate(call, [method, args]);
  }

  button(name) {
    return this.root.getByRole("button", { name, exact: true });
  }

  row(id) {
    return this.rows.getByText(id, { exact: true });
  }

  /** The document, parsed. */
  async scene() {
    return JSON.parse(await this.call("source"));
  }

  async props(id, component = "MeshPrimitive") {
    return (await this.scene())[id].components[component];
  }

  /** Types into a field of the inspector, or of one of its components. */
  async enter(name, text, component) {
    const scope = component ? this.root.getByRole("group", { name: component, exact: true }) : this.root;
    await scope.getByLabel(name, { exact: true }).and(this.page.locator("input")).click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(String(text));
    await this.page.keyboard.press("Enter");
  }

  /** Searches the palette that is opening, and takes its first match. */
  async choose(search) {
    await expect(this.page.getByRole("dialog").getByRole("combobox")).toBeFocused();
    await this.page.keyboard.type(search);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** Looks at the origin from a place, and waits for the gizmo to follow. */
  async lookFrom(eye) {
    await this.call("setView", { eye, target: [0, 0, 0] });
    await expect(this.button("Free camera")).toHaveAttribute("aria-pressed", "true");
  }

  /** Where a point of the world is on the page. It shares no code with the editor's own projection. */
  async onPage(point) {
    const { eye, target, fov } = (await this.call("view")).camera;
    const { x, y, width, height } = await this.picture.boundingBox();
    const [ax, ay, az] = eye.map((value, i) => value - target[i]);
    const [px, py, pz] = point.map((value, i) => value - eye[i]);
    const [yaw, pitch] = [Math.atan2(ax, az), Math.atan2(ay, Math.hypot(ax, az))];
    const [across, back] = [px * Math.cos(yaw) - pz * Math.sin(yaw), px * Math.sin(yaw) + pz * Math.cos(yaw)];
    const [up, depth] = [py * Math.cos(pitch) - back * Math.sin(pitch), -py * Math.sin(pitch) - back * Math.cos(pitch)];
    const pixels = height / 2 / Math.tan(fov / 2) / depth;
    return [x + width / 2 + across * pixels, y + height / 2 - up * pixels];
  }

  async clickAt(point) {
    await this.page.mouse.click(...(await this.onPage(point)));
  }

  /** Presses at one point of the world and moves to another, and leaves the button down. */
  async dragFrom(from, to) {
    const [start, end] = [await this.onPage(from), await this.onPage(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 3 });
  }

  /** The length in the world of a gizmo's arm, once its handle shows. */
  async arm(pivot, handle) {
    await this.root.locator(`[data-handle=${handle}]`).waitFor({ state: "attached" });
    const { eye, target, fov } = (await this.call("view")).camera;
    const forward = target.map((value, i) => value - eye[i]);
    const depth = forward.reduce((sum, value, i) => sum + value * (pivot[i] - eye[i]), 0) / Math.hypot(...forward);
    return (84 * depth * 2 * Math.tan(fov / 2)) / (await this.picture.boundingBox()).height;
  }
}

export const test = served.extend({
  viewport: { width: 960, height: 560 },
  deviceScaleFactor: 0.5, // the picture is drawn in software
  editor: async ({ page, server }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new Editor(page, server));
    expect(errors).toEqual([]);
  },
});

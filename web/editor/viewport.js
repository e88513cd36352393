import { make } from "../element/dom.js";
import { pinchPixels, wheelTravel } from "../element/input/pointer.js";
import { orbit, pan, zoom } from "./camera.js";
import { Drag, nudge } from "./drag.js";
import { compassParts, gizmoParts, svg } from "./gizmo.js";
import { Lens } from "./lens.js";

/** @import { Camera } from "../pitlane.js" */
/** @import { Point } from "./lens.js" */
/** @import { Model } from "./model.js" */

/** A press that travels less than this many pixels is a click. */
const clickTravel = 4;
const keyPixels = 30;

/** @type {Record<string, [axis: number, sign: number]>} */
const arrowKeys = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [2, -1],
  ArrowDown: [2, 1],
  PageUp: [1, 1],
  PageDown: [1, -1],
};

/** The clear sheet over the picture: it selects, shows and drags the gizmo, and moves the free camera. */
export class Viewport {
  #gizmo = svg("svg", { class: "gizmo", "aria-hidden": "true" });
  #compass = svg("svg", { class: "compass", viewBox: "-32 -32 64 64", "aria-hidden": "true" });
  #readout = make("span", { class: "readout", "aria-hidden": "true" });
  element = make("div", { class: "viewport", role: "application", tabindex: "0", "aria-label": "Scene view" });
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{at: Point, handle: string, pans: boolean, hasMoved: boolean} | null} */
  #press = null;
  /** @type {Drag | null} */
  #drag = null;
  #model;
  #giveKeys;

  /**
   * @param {Model} model
   * @param {() => void} giveKeys focuses the game if it is playing, and otherwise this
   */
  constructor(model, giveKeys) {
    const { element } = this;
    this.#model = model;
    this.#giveKeys = giveKeys;
    element.append(this.#gizmo, this.#compass, this.#readout);
    model.listen(model, "view", this.#draw);
    model.listen(model, "tool", this.#draw);
    model.listen(element, "pointerdown", this.#onPress);
    model.listen(element, "pointermove", this.#onMove);
    model.listen(element, "pointerup", this.#onRelease);
    model.listen(element, "pointercancel", this.#cancel);
    model.listen(model.game, "change", this.#onChange);
    model.listen(element, "wheel", this.#onWheel, { passive: false });
    model.listen(element, "keydown", this.#onKey);
    for (const type of ["contextmenu", "mousedown"]) model.listen(element, type, (event) => event.preventDefault());
    const resizes = new ResizeObserver(this.#draw);
    resizes.observe(element);
    model.signal.addEventListener("abort", () => resizes.disconnect());
  }

  #lens() {
    const { view } = this.#model;
    return view && new Lens(view.camera, this.element.clientWidth, this.element.clientHeight);
  }

  #draw = () => {
    const lens = this.#lens();
    if (!lens?.focalLength) return;
    const entity = this.#model.view?.selection[0];
    const parts = entity ? gizmoParts(entity, this.#model.tool, lens) : [];
    for (const part of parts) part.classList.toggle("held", part.getAttribute("data-handle") === this.#press?.handle);
    this.#gizmo.replaceChildren(...parts);
    this.#compass.replaceChildren(...compassParts(lens));
  };

  /** @param {MouseEvent} event */
  #placeOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {(camera: Camera) => Camera} move */
  #look(move) {
    const { camera } = this.#model;
    if (camera) void this.#model.look(move(camera));
  }

  /** @param {PointerEvent} event */
  #onPress = (event) => {
    const at = this.#placeOf(event);
    this.element.focus({ preventScroll: true });
    this.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    if (this.#pointers.size > 1) return;
    const grabbed = /** @type {Element} */ (event.target).closest("[data-handle]");
    const handle = (event.button === 0 && grabbed?.getAttribute("data-handle")) || "";
    this.#press = { at, handle, pans: event.button !== 0 || event.shiftKey, hasMoved: false };
  };

  /** @param {PointerEvent} event */
  #onMove = (event) => {
    const [press, last, at] = [this.#press, this.#pointers.get(event.pointerId), this.#placeOf(event)];
    if (!press || !last) return;
    press.hasMoved ||= Math.hypot(at.x - press.at.x, at.y - press.at.y) >= clickTravel;
    if (!press.hasMoved) return;
    this.#pointers.set(event.pointerId, at);
    const [dx, dy, height] = [at.x - last.x, at.y - last.y, this.element.clientHeight];
    const other = [...this.#pointers.values()].find((point) => point !== at);
    if (press.handle) {
      if (event.isPrimary) this.#dragTo(press, at, event.ctrlKey || event.metaKey);
    } else if (other) {
      const [before, after] = [last, at].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      this.#look((camera) => zoom(pan(camera, dx / 2, dy / 2, height), Math.log(before / after) * pinchPixels));
    } else {
      this.#look((camera) => (press.pans ? pan(camera, dx, dy, height) : orbit(camera, dx, dy)));
    }
  };

  /** @type {(press: {at: Point, handle: string}, at: Point, flipsSnapping: boolean) => void} */
  #dragTo(press, at, flipsSnapping) {
    const [model, lens] = [this.#model, this.#lens()];
    if (!lens) return;
    if (!this.#drag) {
      void model.look(model.camera); // a camera that follows the entity would run away with it
      this.#drag = new Drag(model, lens, press.handle, press.at);
    }
    this.#drag.moveTo(at, model.tool.snaps !== flipsSnapping).then((text) => {
      if (this.#drag) this.#readout.textContent = text;
    }, model.workspace.report);
  }

  /** @param {PointerEvent} event */
  #onRelease = (event) => {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    if (!press || this.#pointers.size) return;
    this.#finish();
    this.#giveKeys();
    if (press.hasMoved || event.button !== 0) return;
    this.#select(press.at, event.shiftKey || event.ctrlKey || event.metaKey, Boolean(press.handle)).catch(
      this.#model.workspace.report,
    );
  };

  /** @type {(at: Point, toggles: boolean, isOnGizmo: boolean) => Promise<void>} */
  async #select({ x, y }, toggles, isOnGizmo) {
    const { game, workspace, entities } = this.#model;
    const id = await game.pick(x / this.element.clientWidth, y / this.element.clientHeight);
    const { selection } = workspace;
    if (id === null) {
      if (!toggles && !isOnGizmo) workspace.select([]);
    } else if (!entities.has(id)) workspace.toast(`${id} was spawned by the game, and is not in the scene's file`);
    else if (!toggles) workspace.select([id]);
    else workspace.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
  }

  #cancel = () => {
    this.#drag?.cancel().catch(this.#model.workspace.report);
    this.#finish();
  };

  /**
   * A drag works from the text as it was, so going on with it, or cancelling it, would undo the file's change.
   * @param {CustomEvent<{cause: string}>} event
   */
  #onChange = ({ detail }) => {
    if (this.#drag && detail.cause === "reload") this.#finish();
  };

  #finish() {
    this.#pointers.clear();
    this.#press = this.#drag = null;
    this.#readout.textContent = "";
    this.#draw();
  }

  /** @param {WheelEvent} event */
  #onWheel = (event) => {
    event.preventDefault();
    if (!this.#drag) this.#look((camera) => zoom(camera, wheelTravel(event)));
  };

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const { key, shiftKey } = event;
    const model = this.#model;
    if (this.#press) {
      if (key === "Escape") this.#cancel();
      event.stopPropagation(); // no other edit may come between those of a drag
    } else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (key === "Escape") model.workspace.select([]);
    else if (key === "Enter") this.#giveKeys();
    else if (key === "+" || key === "=" || key === "-") this.#look((camera) => zoom(camera, key === "-" ? 120 : -120));
    else if (Object.hasOwn(arrowKeys, key)) this.#onArrow(...arrowKeys[key], shiftKey);
    else return;
    event.preventDefault();
  };

  /** @type {(axis: number, sign: number, isShifted: boolean) => void} */
  #onArrow(axis, sign, isShifted) {
    const model = this.#model;
    const [dx, dy] = [axis === 0 ? -sign * keyPixels : 0, axis === 2 ? -sign * keyPixels : 0];
    if (isShifted) this.#look((camera) => orbit(camera, dx, dy));
    else if (model.selection.length) nudge(model, axis, sign).catch(model.workspace.report);
    else this.#look((camera) => pan(camera, dx, dy, this.element.clientHeight));
  }
}

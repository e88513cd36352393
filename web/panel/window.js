import { make } from "../element/dom.js";
import { onDrag } from "../ui/drag.js";
import { iconButton, relabel } from "../ui/icons.js";
import { clamp } from "../ui/steps.js";

/** @import { Desk } from "./desk.js" */
/** @import { Layout } from "./layouts.js" */

const smallest = { width: 250, height: 100 };
/** Dropping a window with the pointer this near a side docks it there. */
const dockReach = 24;
/** The travel that tells a drag from a click. */
const slack = 4;
/** @type {Record<string, [number, number]>} */
const nudges = { ArrowLeft: [-16, 0], ArrowRight: [16, 0], ArrowUp: [0, -16], ArrowDown: [0, 16] };
const nextDock = /** @type {const} */ ({ "": "right", right: "left", left: "" });

/** A panel's frame, which moves, resizes, collapses and docks, by pointer or by keys. */
export class PanelWindow {
  #desk;
  #layout;
  #title;
  #onLayout;
  #collapse = iconButton("down", "Collapse", () => this.#change({ collapsed: !this.#layout.collapsed }));
  #dock = iconButton("dockRight", "Dock", () => this.#change({ dock: nextDock[this.#layout.dock] }));

  /**
   * @param {Desk} desk
   * @param {{title: string, content: HTMLElement, layout: Layout, onLayout: (layout: Layout) => void, onClose: () => void}} options
   */
  constructor(desk, { title, content, layout, onLayout, onClose }) {
    this.#desk = desk;
    this.#layout = layout;
    this.#title = title;
    this.#onLayout = onLayout;
    this.key = make("kbd", { hidden: "" });
    const hint = "Drag, or press the arrow keys, to move. Shift and an arrow resizes.";
    this.handle = make("button", { type: "button", class: "title", title: hint }, make("span", {}, title), this.key);
    const close = iconButton("close", `Close ${title}`, onClose);
    const header = make("div", { class: "window-bar" }, this.#collapse, this.handle, this.#dock, close);
    const corners = ["left", "right"].map((side) => make("div", { class: `resize ${side}` }));
    const body = make("div", { class: "window-body" }, content);
    this.element = make("section", { class: "window card", "aria-label": `${title} panel` }, header, body, ...corners);

    for (const type of ["pointerdown", "focusin"]) this.element.addEventListener(type, () => desk.raise(this.element));
    this.handle.addEventListener("dblclick", () => this.#collapse.click());
    this.handle.addEventListener("keydown", this.#onKey);
    onDrag(this.handle, this.#beginMove);
    onDrag(corners[0], (press) => this.#beginResize(press, -1));
    onDrag(corners[1], (press) => this.#beginResize(press, 1));
    this.#render();
    desk.raise(this.element);
  }

  /** @param {Partial<Layout>} changes */
  #change(changes) {
    Object.assign(this.#layout, changes);
    this.#render();
    this.#onLayout(this.#layout);
  }

  #render() {
    const { element } = this;
    const { collapsed, dock, corner, width, height } = this.#layout;
    let { right, top } = this.#layout;
    /** @type {(name: string, value: number | undefined) => void} */
    const setLength = (name, value) =>
      element.style.setProperty(name, value === undefined ? null : `${Math.round(value)}px`);

    const parent = dock ? this.#desk.docks[dock] : this.#desk.floating;
    if (element.parentNode !== parent) {
      const focused = /** @type {HTMLElement | null} */ (element.querySelector(":focus"));
      parent.append(element);
      focused?.focus();
    }
    setLength("--width", width);
    setLength("--height", height);
    const isPlaced = right !== undefined && top !== undefined;
    if (!isPlaced && !element.style.getPropertyValue("--right"))
      ({ right, edge: top } = this.#desk.findRoom(element, corner));
    if (right !== undefined) setLength("--right", right);
    if (top !== undefined) setLength("--edge", top);
    element.classList.toggle("from-bottom", !isPlaced && corner.startsWith("bottom"));
    element.classList.toggle("collapsed", collapsed);

    this.#collapse.ariaExpanded = String(!collapsed);
    relabel(this.#collapse, collapsed ? "right" : "down", `${collapsed ? "Expand" : "Collapse"} ${this.#title}`);
    if (dock === "left") relabel(this.#dock, "float", `Undock ${this.#title}`);
    else relabel(this.#dock, dock ? "dockLeft" : "dockRight", `Dock ${this.#title} ${nextDock[dock]}`);
    this.#dock.classList.add("docker");
  }

  /** Where the window is now, in the layout's terms. */
  #measure() {
    const { bounds } = this.#desk;
    const { right, top, width, height } = this.element.getBoundingClientRect();
    return { right: bounds.right - right, top: top - bounds.top, width, height, bounds };
  }

  /** Returns a function that gives the layout after a move from here. */
  #mover() {
    const { right, top, width, bounds } = this.#measure();
    /** @type {(dx: number, dy: number) => Partial<Layout>} */
    return (dx, dy) => ({
      dock: "",
      right: clamp(right - dx, 0, bounds.width - width),
      top: clamp(top + dy, 0, bounds.height - smallest.height),
    });
  }

  /**
   * Returns a function that gives the layout after a bottom corner has moved from here.
   * @param {number} side -1 for the left corner, 1 for the right
   */
  #sizer(side) {
    const { right, top, width, height, bounds } = this.#measure();
    const isDocked = this.#layout.dock !== "";
    const widest = isDocked ? bounds.width / 2 : side > 0 ? width + right : bounds.width - right;
    /** @type {(dx: number, dy: number) => Partial<Layout>} */
    return (dx, dy) => {
      const size = {
        width: clamp(width + side * dx, smallest.width, widest),
        height: clamp(height + dy, smallest.height, bounds.height - top),
      };
      return isDocked ? size : { ...size, top, right: side > 0 ? right + width - size.width : right };
    };
  }

  /** @param {PointerEvent} press */
  #beginMove = (press) => {
    if (this.#desk.isNarrow) return;
    const moved = this.#mover();
    const { left, right } = this.#desk.bounds;
    /** @type {(x: number) => Layout["dock"]} */
    const dockAt = (x) => (x < left + dockReach ? "left" : x > right - dockReach ? "right" : "");
    let hasMoved = false;
    return {
      move: (/** @type {PointerEvent} */ { clientX, clientY }) => {
        const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
        hasMoved ||= Math.hypot(dx, dy) > slack;
        if (!hasMoved) return;
        Object.assign(this.#layout, moved(dx, dy));
        this.#render();
        this.#desk.element.dataset.docking = dockAt(clientX);
      },
      end: (/** @type {PointerEvent} */ { clientX, type }) => {
        delete this.#desk.element.dataset.docking;
        if (hasMoved) this.#change({ dock: type === "pointerup" ? dockAt(clientX) : "" });
      },
    };
  };

  /**
   * @param {PointerEvent} press
   * @param {number} side
   */
  #beginResize(press, side) {
    const sized = this.#sizer(side);
    return {
      move: (/** @type {PointerEvent} */ { clientX, clientY }) => {
        Object.assign(this.#layout, sized(clientX - press.clientX, clientY - press.clientY));
        this.#render();
      },
      end: () => this.#change({}),
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const nudge = nudges[event.key];
    if (!nudge || event.altKey || event.metaKey || this.#desk.isNarrow) return;
    event.preventDefault();
    const { dock } = this.#layout;
    const side = dock === "right" || (!dock && this.#measure().right < nudges.ArrowRight[0]) ? -1 : 1;
    this.#change((event.shiftKey ? this.#sizer(side) : this.#mover())(...nudge));
  };
}

import { make } from "../element/dom.js";

export const gap = 8;
/** The room that the gear takes at the top. */
const gearHeight = 46;
const cascade = 30;
/** How far a player's car reaches to each side of the middle. */
const middle = 50;
/** The index, a window and a strip of the game. */
const roomyWidth = 760;

/** The surface that windows float on, with a dock at each side. */
export class Desk {
  docks = { left: make("div", { class: "panel-dock left" }), right: make("div", { class: "panel-dock right" }) };
  floating = make("div", { class: "windows" }, this.docks.left, this.docks.right);
  element = make("div", { class: "desk" }, this.floating);
  #topmost = 0;

  get bounds() {
    return this.element.getBoundingClientRect();
  }

  /** On a narrow desk the styles stack the windows in one sheet, where they cannot be moved. */
  get isNarrow() {
    return getComputedStyle(this.floating).display === "flex";
  }

  get hasRoomBesideIndex() {
    return this.bounds.width >= roomyWidth;
  }

  /** @param {HTMLElement} window */
  raise(window) {
    window.style.zIndex = String(++this.#topmost);
  }

  /**
   * The free place nearest to a corner that leaves the middle of the game in sight, or any free place, or else one a
   * little off the windows that are there.
   * @param {HTMLElement} window
   * @param {string} corner
   * @returns {{right: number, edge: number}} edge is the distance from the corner's top or bottom
   */
  findRoom(window, corner) {
    const { bounds } = this;
    const width = window.offsetWidth;
    const others = [...this.element.querySelectorAll(".window, .index:not([hidden])")].filter(
      (other) => other !== window,
    );
    const isTop = corner.startsWith("top");
    const fromSide = (/** @type {DOMRect} */ box) =>
      corner.endsWith("right")
        ? [bounds.right - box.right, bounds.right - box.left]
        : [box.left - bounds.left, box.right - bounds.left];
    const taken = others
      .map((other) => other.getBoundingClientRect())
      .filter((box) => (isTop ? box.top - bounds.top : bounds.bottom - box.bottom) < bounds.height / 2)
      .map(fromSide);
    const starts = [gap, ...taken.map(([, end]) => end + gap)].sort((a, b) => a - b);
    const isFree = (/** @type {number} */ at) =>
      at + width <= bounds.width && taken.every(([from, to]) => at >= to || at + width <= from);
    const sparesMiddle = (/** @type {number} */ at) => Math.abs(at + width / 2 - bounds.width / 2) > width / 2 + middle;
    const farSide = bounds.width - width - gap;
    const free = [...starts, farSide].find((at) => isFree(at) && sparesMiddle(at)) ?? starts.find(isFree);
    const shift = free === undefined ? cascade * (((others.length - 1) % 6) + 1) : 0;
    const side = free ?? Math.max(gap, Math.min((starts[1] ?? gap) + shift, bounds.width - width));
    return { right: corner.endsWith("right") ? side : bounds.width - width - side, edge: gearHeight + shift };
  }
}

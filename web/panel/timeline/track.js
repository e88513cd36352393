import { make } from "../../element/dom.js";
import { onDrag } from "../../ui/drag.js";
import { setText } from "../../ui/format.js";
import { clamp } from "../../ui/steps.js";
import { gather, namesOf } from "./marks.js";

/** @import { TickRange, Timeline } from "../../pitlane.js" */

export const ticksPerSecond = 60;
/** Events nearer than this many pixels share a mark, and a pointer this near to one is on it. */
const markReach = 5;

/** @param {number} ticks */
export const inSeconds = (ticks) => `${(ticks / ticksPerSecond).toFixed(2)} s`;

/** @type {(label: string, kind: string) => HTMLElement} */
const slider = (label, kind) => make("div", { class: kind, role: "slider", tabindex: "0", "aria-label": label });

/** The kept ticks from left to right, with their events, the playhead and the ends of the loop. */
export class Track {
  #scrubber = slider("Timeline", "scrubber");
  #ends = { from: slider("Loop start", "loop-end from"), to: slider("Loop end", "loop-end to") };
  #marks = make("div", { class: "event-marks" });
  #tip = make("div", { class: "tip card", "aria-hidden": "true", hidden: "" });
  // It keeps the focus after a drag, so that the arrows go on from there and do not steer.
  element = make("div", { class: "track", "data-takes-focus": "" });
  /** @type {Timeline | null} */
  #state = null;
  /** @type {number | null} Where the pointer hovers, in the page's pixels. */
  #hover = null;
  #marksKey = "";
  #actions;

  /** @param {{seek: (tick: number) => void, loop: (range: TickRange) => void}} actions */
  constructor(actions) {
    const scrubber = this.#scrubber;
    this.#actions = actions;
    const invitation = make("span", { class: "invitation" }, "Drag back to rewind");
    const promise = make("span", { class: "promise" }, "Rewinding starts now. Play, then drag back");
    const parts = ["played", "looped", "playhead"].map((part) => make("div", { class: part }));
    scrubber.append(parts[0], parts[1], invitation, promise, this.#marks, parts[2]);
    this.element.append(scrubber, this.#ends.from, this.#ends.to, this.#tip);

    describe(scrubber, 0, 0, 0, []);
    this.#steer(scrubber, (state) => state.tick, actions.seek);
    for (const end of /** @type {const} */ (["from", "to"])) {
      this.#ends[end].hidden = true;
      this.#steer(this.#ends[end], (state) => state.loop?.[end] ?? state.tick, this.#moveEnd.bind(this, end));
    }
    /** @param {number | null} x */
    const hoverAt = (x) => {
      this.#hover = x;
      this.#showTip();
    };
    scrubber.addEventListener("pointermove", ({ clientX, buttons }) => hoverAt(buttons ? null : clientX));
    for (const type of ["pointerleave", "keydown"]) scrubber.addEventListener(type, () => hoverAt(null));
    for (const type of ["focus", "blur"]) scrubber.addEventListener(type, () => this.#showTip());
  }

  /** @param {Timeline} state */
  show(state) {
    this.#state = state;
    const { first, last, tick, loop, marks } = state;
    const { style } = this.element;
    style.setProperty("--at", this.#shareOf(tick));
    const names = namesOf(marks.filter((mark) => mark.tick === tick));
    describe(this.#scrubber, tick, first, last, names);
    for (const end of /** @type {const} */ (["from", "to"])) {
      this.#ends[end].hidden = !loop;
      style.setProperty(`--${end}`, this.#shareOf(loop?.[end] ?? first));
      if (loop) describe(this.#ends[end], loop[end], first, last, []);
    }
    this.#showMarks(state);
    this.#showTip();
  }

  /** @param {number} tick */
  #shareOf(tick) {
    const { first = 0, last = 0 } = this.#state ?? {};
    return String(last > first ? clamp((tick - first) / (last - first), 0, 1) : 1);
  }

  /**
   * The tick under a pointer, and the events that are near it.
   * @param {Timeline} state
   * @param {number} x
   */
  #under({ first, last, marks }, x) {
    const { left, width } = this.element.getBoundingClientRect();
    const ticksPerPixel = (last - first) / width;
    const tick = clamp(Math.round(first + (x - left) * ticksPerPixel), first, last);
    return { tick, near: marks.filter((mark) => Math.abs(mark.tick - tick) <= markReach * ticksPerPixel) };
  }

  /**
   * Lets the pointer and the keys move one of the three sliders.
   * @param {HTMLElement} element
   * @param {(state: Timeline) => number} read
   * @param {(tick: number) => void} write
   */
  #steer(element, read, write) {
    onDrag(element, (press) => {
      if (!this.#state) return;
      // First, so that the keys being held are let go in the present.
      element.focus({ preventScroll: true, focusVisible: false });
      const { tick, near } = this.#under(this.#state, press.clientX);
      const nearest = near.toSorted((a, b) => Math.abs(a.tick - tick) - Math.abs(b.tick - tick))[0];
      const isScrubber = element === this.#scrubber;
      if (isScrubber) write(nearest?.tick ?? tick);
      // An end of the loop is held beside its tick, and must not jump there.
      const { left, right } = element.getBoundingClientRect();
      const offset = isScrubber ? 0 : (element === this.#ends.from ? right : left) - press.clientX;
      return { move: ({ clientX }) => this.#state && write(this.#under(this.#state, clientX + offset).tick) };
    });
    element.addEventListener("keydown", (event) => {
      const state = this.#state;
      if (!state || event.altKey || event.ctrlKey || event.metaKey) return;
      const tick = afterKey(event, read(state), state);
      if (tick === undefined) return;
      event.preventDefault();
      write(clamp(tick, state.first, state.last));
    });
  }

  /**
   * @param {"from" | "to"} end
   * @param {number} tick
   */
  #moveEnd(end, tick) {
    const loop = this.#state?.loop;
    if (!loop) return;
    const moved = end === "from" ? Math.min(tick, loop.to - 1) : Math.max(tick, loop.from + 1);
    this.#actions.loop({ ...loop, [end]: moved });
  }

  /** @param {Timeline} state */
  #showMarks({ first, last, marks }) {
    const reach = ((last - first) * markReach) / (this.element.clientWidth || 1);
    const groups = gather(marks, reach);
    const key = `${first} ${last} ${groups.map(({ tick, hue }) => `${tick}:${hue}`)}`;
    if (key === this.#marksKey) return;
    this.#marksKey = key;
    const pins = /** @type {HTMLCollectionOf<HTMLElement>} */ (this.#marks.children);
    while (pins.length > groups.length) pins[groups.length].remove();
    for (const [i, { tick, hue }] of groups.entries()) {
      const { style } = pins[i] ?? this.#marks.appendChild(make("i"));
      style.setProperty("--at", this.#shareOf(tick));
      style.setProperty("--hue", String(hue));
    }
  }

  /** Names the events under the pointer or, while the slider has the focus, at the playhead. */
  #showTip() {
    const state = this.#state;
    if (!state) return;
    const atPlayhead = () => ({ tick: state.tick, near: state.marks.filter(({ tick }) => tick === state.tick) });
    const { tick, near } = this.#hover === null ? atPlayhead() : this.#under(state, this.#hover);
    this.#tip.hidden = !near.length || (this.#hover === null && !(state.paused && this.#scrubber.matches(":focus")));
    if (this.#tip.hidden) return;
    setText(this.#tip, [inSeconds(near[0].tick), ...namesOf(near)].join("\n"));
    this.#tip.style.setProperty("--at", this.#shareOf(tick));
  }
}

/**
 * Where a key takes a slider, or undefined if it is none of a slider's.
 * @param {KeyboardEvent} event
 * @param {number} tick
 * @param {Timeline} state
 */
function afterKey({ key, shiftKey }, tick, { first, last, marks }) {
  const step = shiftKey ? ticksPerSecond : 1;
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: tick - step,
    ArrowDown: tick - step,
    ArrowRight: tick + step,
    ArrowUp: tick + step,
    PageDown: marks.findLast((mark) => mark.tick < tick)?.tick ?? first,
    PageUp: marks.find((mark) => mark.tick > tick)?.tick ?? last,
    Home: first,
    End: last,
  };
  return targets[key];
}

/** @type {(slider: HTMLElement, tick: number, first: number, last: number, names: string[]) => void} */
function describe(slider, tick, first, last, names) {
  slider.ariaValueMin = String(first);
  slider.ariaValueMax = String(last);
  slider.ariaValueNow = String(tick);
  slider.ariaValueText = [inSeconds(tick), `tick ${tick}`, ...names].join(", ");
}

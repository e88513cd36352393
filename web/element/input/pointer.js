/** @import { Look } from "./input.js" */

/** Pixels for each unit of WheelEvent.deltaMode: pixels, lines, pages. */
const wheelUnits = [1, 16, 400];
/** The wheel travel that equals spreading two fingers by a factor of e. */
export const pinchPixels = 700;
/** A trackpad's pinch arrives as a wheel with Control held, in much smaller steps. */
const trackpadPinchGain = 6;

/**
 * How far a wheel's event zooms, in pixels.
 * @param {WheelEvent} event
 */
export function wheelTravel({ ctrlKey, deltaY, deltaMode }) {
  const isPinch = ctrlKey && Math.abs(deltaY) < 50;
  return deltaY * wheelUnits[deltaMode] * (isPinch ? trackpadPinchGain : 1);
}

/**
 * Orbits the camera on a drag, and zooms it on a wheel or a pinch. An inactive game leaves all three to the page,
 * except that a mouse press activates it and starts a drag at once.
 * @param {HTMLElement} stage
 * @param {{look: Look, isActive: () => boolean}} game
 * @param {AbortSignal} signal
 */
export function watchPointer(stage, { look, isActive }, signal) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();

  const spread = () => {
    const [a, b] = pointers.values();
    return Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
  };

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0) return;
    if (event.pointerType === "mouse") stage.focus({ preventScroll: true });
    if (!isActive()) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (event.isTrusted) stage.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move({ pointerId, clientX: x, clientY: y }) {
    const last = pointers.get(pointerId);
    if (!last) return;
    if (!isActive()) return pointers.clear();
    const before = pointers.size > 1 ? spread() : 0;
    pointers.set(pointerId, { x, y });
    if (before) look(0, 0, Math.log(before / spread()) * pinchPixels);
    else look(x - last.x, y - last.y, 0);
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    look(0, 0, wheelTravel(event));
  }

  // A wheel listener that can cancel makes the page's scrolling wait for it, so it exists only while active.
  const watchWheel = () => stage.addEventListener("wheel", wheel, { passive: false, signal });
  stage.addEventListener("focus", watchWheel, { signal });
  stage.addEventListener("blur", () => stage.removeEventListener("wheel", wheel), { signal });
  if (stage.matches(":focus")) watchWheel();

  stage.addEventListener("pointerdown", press, { signal });
  stage.addEventListener("pointermove", move, { signal });
  stage.addEventListener("pointerup", ({ pointerId }) => pointers.delete(pointerId), { signal });
  stage.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId), { signal });
}

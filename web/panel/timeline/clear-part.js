/** @import { ToolContext } from "../../element/tools.js" */

/**
 * The widest part of the picture that no window covers, as its sides from 0 to 1.
 * @param {ToolContext} context
 * @param {number} [lowest] looks at that many pixels along the bottom, and not at half the picture's height
 * @returns {[number, number]}
 */
export function clearPart({ stage, layer }, lowest) {
  const { left, top, bottom, width, height } = stage.getBoundingClientRect();
  const [upper, lower] = lowest ? [bottom - lowest, bottom] : [top + height / 2, top + height / 2];
  const covered = [...layer.querySelectorAll(".window, .index")]
    .map((window) => window.getBoundingClientRect())
    .filter((box) => box.top < lower && box.bottom > upper)
    .map((box) => [(box.left - left) / width, (box.right - left) / width])
    .sort(([a], [b]) => a - b);
  let [from, best] = [0, /** @type {[number, number]} */ ([0, 0])];
  for (const [start, end] of [...covered, [1, 1]]) {
    if (start - from > best[1] - best[0]) best = [from, start];
    from = Math.max(from, end);
  }
  return best[1] - best[0] > 0.2 ? best : [0, 1];
}

/** The timeline, and two lines of the legend above it. */
const legendReach = 100;

/**
 * Moves the legend of the controls out from under the windows. The timeline's styles read the result.
 * @param {ToolContext} context
 */
export function placeLegend(context) {
  const legend = /** @type {HTMLElement | null | undefined} */ (context.stage.parentNode?.querySelector(".legend"));
  const [left, right] = clearPart(context, legendReach);
  legend?.style.setProperty("--clear-from", String(left));
  legend?.style.setProperty("--clear-to", String(right));
}

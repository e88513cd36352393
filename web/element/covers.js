/** @import { View } from "./view.js" */

/** What the element and its panel lay over the picture. */
const overlays =
  ".legend, .enter, .escape, .leave, .replay, .stick, .desk .gear, .desk .index, .desk .window, .timeline, .what-if";

/**
 * Reports which parts of the picture are covered, whenever that may have changed, so that the game's labels keep clear.
 * @param {View} view
 * @param {(parts: number[][]) => void} onChange each is [left, top, right, bottom], in CSS pixels
 * @param {AbortSignal} signal
 * @returns {() => void} reports them now
 */
export function watchCovers({ root, stage, toolLayer }, onChange, signal) {
  /** @type {Set<Element>} */
  const watched = new Set();

  function report() {
    const picture = stage.getBoundingClientRect();
    const scale = stage.clientWidth / picture.width || 1; // the page may have scaled the element
    const shown = [...watched].filter((element) => element.clientWidth && getComputedStyle(element).opacity !== "0");
    onChange(
      shown.map((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return [left - picture.x, top - picture.y, right - picture.x, bottom - picture.y].map((side) => side * scale);
      }),
    );
  }

  const resizes = new ResizeObserver(report);
  function watch() {
    const present = new Set(root.querySelectorAll(overlays));
    const gone = [...watched].filter((element) => !present.has(element));
    for (const element of gone) {
      watched.delete(element);
      resizes.unobserve(element);
    }
    for (const element of present) {
      if (!watched.has(element)) resizes.observe(element);
      watched.add(element);
    }
    if (gone.length) report();
  }

  const changes = new MutationObserver(watch);
  changes.observe(toolLayer, { childList: true, subtree: true });
  changes.observe(stage.parentNode ?? stage, { childList: true }); // a replay's badge comes and goes
  resizes.observe(stage);
  watch();
  root.addEventListener("animationend", report, { signal }); // a hint has faded
  toolLayer.addEventListener("click", report, { signal }); // a window may have been dragged
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    changes.disconnect();
  });
  return report;
}

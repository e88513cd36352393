import { make } from "../../element/dom.js";
import { format, setText } from "../format.js";
import { same } from "./values.js";

/** @import { Spread } from "../../types/panel.js" */

const samples = 120;
const height = 30;

/**
 * The lines that a value draws: a number, a vector's axes, or the ends of a mixed number's range.
 * @param {Spread} spread
 * @returns {number[]}
 */
function linesOf({ value, ranges }) {
  return ranges?.length === 1 ? ranges[0] : [value].flat().filter(Number.isFinite);
}

/**
 * A small graph of a value's recent past.
 * @param {string} label
 */
export function graph(label) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", `0 0 ${samples - 1} ${height}`);
  svg.setAttribute("preserveAspectRatio", "none");
  const paths = [0, 1, 2].map(() => svg.appendChild(document.createElementNS(namespace, "path")));
  const [top, bottom] = [make("span"), make("span")];
  const element = make("div", { class: "graph", role: "img", "aria-label": `Graph of ${label}` }, svg, top, bottom);
  /** @type {number[][]} */
  let history = [];
  let lastTick = -1;

  return {
    element,
    /**
     * Adds a sample, unless neither time nor the value has moved, so that a paused graph can be studied.
     * @type {(spread: Spread, tick: number) => void}
     */
    add(spread, tick) {
      const lines = linesOf(spread);
      if (!lines.length || (tick === lastTick && same(lines, history.at(-1)))) return;
      lastTick = tick;
      history = [...history.slice(1 - samples), lines];
      const [low, high] = [Math.min(...history.flat()), Math.max(...history.flat())];
      const y = (/** @type {number} */ value) => (low === high ? 0.5 : (high - value) / (high - low)) * height;
      const spacing = (samples - 1) / Math.max(history.length - 1, samples / 6);
      element.classList.toggle("axes", lines.length === 3);
      for (const [line, path] of paths.entries()) {
        const points = history.map(
          (sample, i) => `${(i * spacing).toFixed(1)} ${y(sample[line] ?? sample[0]).toFixed(1)}`,
        );
        path.setAttribute("d", line < lines.length ? `M${points[0]}L${points.join("L")}` : "");
      }
      setText(top, format(high, 2));
      setText(bottom, low === high ? "" : format(low, 2));
    },
  };
}

// Values as the tools show them.

/** @import { Json } from "../pitlane.js" */
/** @import { Spread } from "../types/panel.js" */

/**
 * A value in few characters.
 * @param {Json} value
 * @returns {string}
 */
export function format(value, decimals = 4) {
  if (typeof value === "number") {
    return String(
      Number(Math.abs(value) < 10 ** -decimals && decimals > 2 ? value.toPrecision(2) : value.toFixed(decimals)),
    );
  }
  if (Array.isArray(value)) return value.map((item) => format(item, decimals)).join(", ") || "empty";
  if (value === null || value === undefined || value === "") return "none";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * A running value with its unit, or the range that it has among entities.
 * @param {Spread} spread
 * @param {string} [unit]
 */
export function formatSpread({ value, mixed, ranges }, unit) {
  const withUnit = (/** @type {string} */ text) => (unit ? `${text} ${unit}` : text);
  if (!mixed) return value === null ? "none" : withUnit(format(value, 2));
  if (ranges?.length !== 1) return "mixed";
  return withUnit(`${format(ranges[0][0], 2)} to ${format(ranges[0][1], 2)}`);
}

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * Sets text only if it differs, which spares the layout and keeps a selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

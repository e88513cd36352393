// Numbers as sliders and fields take them.

/** @import { PropDescription } from "../pitlane.js" */

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = -Infinity, high = Infinity) => Math.max(low, Math.min(high, value));

/**
 * Rounds to a step that is a power of ten, by way of decimal text, so that no float noise reaches the file.
 * @param {number} value
 * @param {number} step
 */
export function snap(value, step) {
  const decimals = clamp(-Math.round(Math.log10(step)), 0, 20);
  return Number((Math.round(value / step) * step).toFixed(decimals)) + 0;
}

/**
 * The range that a slider covers, if the prop has one.
 * @param {PropDescription} prop
 * @returns {[number, number] | undefined}
 */
export function sliderRange({ slider, min, max }) {
  return slider ?? (min !== undefined && max !== undefined && min < max ? [min, max] : undefined);
}

/**
 * A power of ten that gives a slider from 100 to 1,000 stops.
 * @param {PropDescription} prop
 * @param {boolean} [isFine] ten times as many
 */
export function stepOf(prop, isFine = false) {
  const [low, high] = sliderRange(prop) ?? [0, 10];
  const step = 10 ** Math.floor(Math.log10((high - low || 1) / 100) + 1e-9);
  if (prop.type === "integer") return 1;
  return Math.min(step, prop.type === "vector" ? 0.1 : 1) / (isFine ? 10 : 1);
}

/**
 * Reads a typed number, with a point or a comma, unless the comma may as well set off thousands.
 * @param {string} text
 */
export function parseNumber(text) {
  const [, whole, rest] = /^\s*([-−+]?[1-9]\d{0,2}),(\d{3})\s*$/.exec(text) ?? [];
  if (rest) throw new Error(`“${whole},${rest}” can be read two ways. Write ${whole}${rest} or ${whole}.${rest}.`);
  const value = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
  if (!Number.isFinite(value)) throw new Error(`“${text.trim()}” is not a number.`);
  return value;
}

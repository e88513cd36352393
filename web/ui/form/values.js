/** @import { Json, PropDescription } from "../../pitlane.js" */
/** @import { Spread } from "../../types/panel.js" */

/** @typedef {PropDescription & {path: string, conditions?: string[]}} Leaf a prop that is not an object, with its dotted name */

/**
 * Words such as "primitive is box or plane".
 * @param {NonNullable<PropDescription["when"]>} when
 */
function wordCondition({ prop, values, not }) {
  if (values.length === 1 && values[0] === null) return `${prop} is ${not ? "set" : "not set"}`;
  const words = values.map((value) => (typeof value === "boolean" ? (value ? "on" : "off") : format(value)));
  return `${prop} is ${not ? "not " : ""}${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words)}`;
}

/**
 * The props that have an effect, with objects flattened.
 * @param {PropDescription[]} props
 * @returns {Leaf[]}
 */
export function leavesOf(
  props,
  prefix = "",
  defaults = /** @type {Json} */ (undefined),
  inherited = /** @type {string[]} */ ([]),
) {
  return props.flatMap((prop) => {
    const path = prefix + prop.name;
    const fallback = defaults ? defaults[prop.name] : prop.default;
    if (prop.unused) return [];
    const conditions = prop.when ? [...inherited, wordCondition(prop.when)] : inherited;
    if (prop.type === "object" && !prop.optional) return leavesOf(prop.props ?? [], `${path}.`, fallback, conditions);
    return { ...prop, path, default: fallback, conditions };
  });
}

/**
 * Turns dotted names into nested objects.
 * @param {[string, Json][]} values
 */
export function nest(values) {
  /** @type {Record<string, Json>} */
  const props = {};
  for (const [path, value] of values) {
    const names = path.split(".");
    let object = props;
    for (const name of names.slice(0, -1)) object = object[name] ??= {};
    object[names[names.length - 1]] = value;
  }
  return props;
}

/**
 * A vector with one axis changed or, without an axis, the new value itself.
 * @type {(before: Json, axis: string | undefined, value: Json) => Json}
 */
export const withAxis = (before, axis, value) => (axis ? before.with("xyz".indexOf(axis), value) : value);

/** @type {(a: Json, b: Json) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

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
 * Reads a typed number, with a point or a comma.
 * @param {string} text
 */
export function parseNumber(text) {
  const value = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
  if (!Number.isFinite(value)) throw new Error(`“${text.trim()}” is not a number.`);
  return value;
}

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

import { format } from "../format.js";

/** @import { Json, PropDescription } from "../../pitlane.js" */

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

/**
 * JSON.stringify, except that it refuses what that would quietly turn into null or drop: to the engine, null means
 * "the default". Typed arrays become lists.
 * @param {unknown} value
 * @param {number} [indent]
 */
export function strictJSON(value, indent) {
  return JSON.stringify(value, checked, indent);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function checked(key, value) {
  const type = typeof value;
  if (type === "number" && !Number.isFinite(value)) throw refusal(key, String(value));
  if (type === "function" || type === "symbol" || type === "bigint") throw refusal(key, `a ${type}`);
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    throw refusal(key, `a ${value.constructor.name}`);
  }
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Float64Array} */ (value)) : value;
}

/**
 * @param {string} key
 * @param {string} what
 */
function refusal(key, what) {
  const place = /^\d*$/.test(key) ? "" : ` for "${key}"`;
  return new TypeError(`Expected a JSON value${place}, but got ${what}.`);
}

/**
 * A method's arguments as a JSON array. Undefined ones at the end count as not given.
 * @param {unknown[]} args
 */
export function argumentsJSON(args) {
  return strictJSON(args.slice(0, args.findLastIndex((value) => value !== undefined) + 1));
}

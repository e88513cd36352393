/** @import { Description, PropDescription } from "../../pitlane.js" */

/**
 * @typedef {object} Suggestion
 * @property {string} name
 * @property {string} [value] for a key, the JSON that it starts with
 * @property {string} [literal] what to write, if not the name in quotes
 * @property {string} [detail]
 * @property {string} [help]
 */

/** @type {Suggestion[]} */
const entityKeys = [
  { name: "components", value: "{}", help: "What the entity is and does." },
  { name: "tags", value: "[]", help: "Names that components find it by." },
];

/**
 * What may be written at a place in a scene.
 * @param {Description} declared
 * @param {{path: (string | null)[], isKey: boolean, siblings: string[]}} place
 * @returns {Suggestion[]}
 */
export function suggestionsAt(declared, { path, isKey, siblings }) {
  const isSetting = declared.settings.some(({ name }) => name === path[0]) && path[1] !== "components";
  if (!path.length) return isKey && siblings.includes("entities") ? inside(declared.settings, [], true) : [];
  if (isSetting && (path.length > 1 || !isKey)) return inside(declared.settings, path, isKey);
  const [id, section, name, ...rest] = path[0] === "entities" && path[1] !== "components" ? path.slice(1) : path;
  if (id === undefined) return [];
  if (section === undefined) return isKey ? entityKeys : [];
  if (section !== "components") return [];
  if (name === undefined)
    return isKey ? declared.components.map(({ name, help }) => ({ name, help, value: "{}" })) : [];
  return inside(declared.components.find((component) => component.name === name)?.props ?? [], rest, isKey);
}

/**
 * @param {PropDescription[]} props
 * @param {(string | null)[]} path
 * @param {boolean} isKey
 * @returns {Suggestion[]}
 */
function inside(props, path, isKey) {
  /** @type {Partial<PropDescription> | undefined} */
  let prop = { props };
  let options;
  for (const key of path) {
    prop = prop?.items ?? prop?.props?.find(({ name, alias }) => key === name || key === alias);
    options = prop?.options ?? (key === null ? options : undefined);
  }
  if (isKey) return (prop?.props ?? []).filter(({ unused }) => !unused).map(asKey);
  if (prop?.type === "boolean") return ["true", "false"].map((name) => ({ name, literal: name }));
  return prop?.type === "list" ? [] : (options ?? []).map((name) => ({ name }));
}

/** @param {PropDescription} prop */
function asKey({ name, type, unit, help, default: initial }) {
  const value = type === "object" ? "{}" : JSON.stringify(initial ?? null).replace(/,(?=[-\d"])/g, ", ");
  return { name, value, help, detail: unit || type };
}

/**
 * The suggestions that hold what was typed, those that start with it first.
 * @param {Suggestion[]} suggestions
 * @param {string} typed
 */
export function matching(suggestions, typed) {
  const at = (/** @type {Suggestion} */ { name }) => name.toLowerCase().indexOf(typed.toLowerCase());
  return suggestions.filter((suggestion) => at(suggestion) >= 0).sort((a, b) => Math.sign(at(a)) - Math.sign(at(b)));
}

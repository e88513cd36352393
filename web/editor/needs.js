// What components require of one another.

/** @import { ComponentDescription } from "../pitlane.js" */

/**
 * Whether an entity's components give one that is needy what it needs. A place may come from any that gives one.
 * @type {(components: string[], needed: string, needy: string, declared: ComponentDescription[]) => boolean}
 */
export function meetsNeed(components, needed, needy, declared) {
  const find = (/** @type {string} */ wanted) => declared.find(({ name }) => name === wanted);
  const anyPlace = find(needy)?.needsPlace && find(needed)?.places;
  return components.some((name) => name === needed || (anyPlace && find(name)?.places));
}

/**
 * A component's name, after those of all that it needs.
 * @param {string} name
 * @param {ComponentDescription[]} components
 */
export function withRequired(name, components) {
  const names = new Set([name]);
  for (const needy of names) {
    for (const needed of components.find((component) => component.name === needy)?.requires ?? []) names.add(needed);
  }
  return [...names].reverse();
}

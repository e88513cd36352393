// What the gallery, the player and the garage have in common.

import { escapePath } from "../runtime/paths.js";

/**
 * @typedef {object} SceneEntry
 * @property {string} file
 * @property {number} bytes
 * @property {number} entities
 * @property {string} [title]
 * @property {string} [subtitle]
 * @property {string} [cover] The file of its picture.
 * @property {string[]} [components] The most telling first.
 *
 * @typedef {{scenes: SceneEntry[], pages: {file: string, title?: string}[], models?: {file: string}[]}} Index
 */

/** @returns {Promise<Index>} */
export async function fetchIndex() {
  const response = await fetch("scenes.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`scenes.json gave status ${response.status}`);
  return response.json();
}

/**
 * The URL of one of the user's files, relative to the page.
 * @param {string} file
 */
export function fileURL(file) {
  return `scenes/${escapePath(file)}`;
}

/**
 * A link to the page that opens one of the user's files.
 * @param {"scene" | "garage"} page
 * @param {string} file
 */
export const linkTo = (page, file) => `?${page}=${encodeURIComponent(file).replaceAll("%2F", "/")}`;

/**
 * A title for a file that has none: "levels/weapons-van.json" is "Weapons van".
 * @param {string} file
 */
export function titleFrom(file) {
  const words = file.replace(/^.*\/|(\.model)?\.[^.]*$/g, "").replace(/[-_]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * A copy of one of the page's templates.
 * @param {string} id
 */
export function fromTemplate(id) {
  return document.importNode(/** @type {HTMLTemplateElement} */ (document.getElementById(id)).content, true);
}

/**
 * The part of a template that a selector names.
 * @template {HTMLElement} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} [_type] What kind of element it is, for the type checker.
 */
export function part(parent, selector, _type) {
  return /** @type {T} */ (parent.querySelector(selector));
}

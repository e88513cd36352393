import { make } from "../element/dom.js";
import { counted } from "../ui/format.js";
import { icon, iconFrom } from "../ui/icons.js";

/** @import { IconName } from "../ui/icons.js" */

/** Outlines on a 16 × 16 grid, for what the shared icons lack. */
const paths = {
  camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
  code: "M5 4L1.5 8 5 12M11 4l3.5 4-3.5 4",
  entity: "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2",
  frame: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M8 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3",
  import: "M9 1.8H3.5v12.4h9V5.3zM8 12V7M5.8 9L8 6.8 10.2 9",
  move: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
  pool: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  rotate: "M13.5 2.5V6H10M13.1 6a5.5 5.5 0 10.2 3.5",
  size: "M2.5 8.5h5v5h-5zM2.5 5.5v-3h3M13.5 10.5v3h-3M9.5 2.5h4v4M13.5 2.5L9 7",
  snap: "M3 2.5h3.2V8a1.8 1.8 0 003.6 0V2.5H13V8A5 5 0 013 8zM3 5.2h3.2M9.8 5.2H13",
  stop: "M4 4h8v8H4z",
};

/** @typedef {IconName | keyof typeof paths} AnyIcon */

/** @param {AnyIcon} name */
export function editorIcon(name) {
  return name in paths
    ? iconFrom(paths[/** @type {keyof typeof paths} */ (name)])
    : icon(/** @type {IconName} */ (name));
}

/**
 * A button that shows only an icon.
 * @param {AnyIcon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {string} [keys] its shortcut, for the tooltip
 */
export function toolButton(name, label, onClick, keys) {
  const title = keys ? `${label} (${keys})` : label;
  const button = make("button", { type: "button", class: "icon-button", "aria-label": label, title }, editorIcon(name));
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {AnyIcon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 */
export function textButton(name, label, onClick) {
  const button = make("button", { type: "button" }, editorIcon(name), make("span", {}, label));
  button.addEventListener("click", onClick);
  return button;
}

/** @type {(count: number) => string} */
export const countEntities = (count) => counted(count, "entity", "entities");

/** @param {string} search */
export const searchWords = (search) => search.toLowerCase().split(/\s+/).filter(Boolean);

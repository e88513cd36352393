import { make } from "../element/dom.js";

/** Outlines on a 16 × 16 grid. */
const paths = {
  check: "M3 8.5l3.5 3.5L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6zM3.5 10H2.5V2.5H10v1",
  cube: "M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7",
  disk: "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5",
  dockLeft: "M2 3h12v10H2zM6.5 3v10",
  dockRight: "M2 3h12v10H2zM9.5 3v10",
  down: "M4 6l4 4 4-4",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  float: "M2 6h8.5v7H2zM5.5 6V3H14v7h-3.5",
  gear: "M6.8 1.5h2.4l.4 1.9 1.5.9 1.9-.6 1.2 2.1-1.4 1.3v1.8l1.4 1.3-1.2 2.1-1.9-.6-1.5.9-.4 1.9H6.8l-.4-1.9-1.5-.9-1.9.6-1.2-2.1 1.4-1.3V7.1L1.8 5.8 3 3.7l1.9.6 1.5-.9zM8 6a2 2 0 100 4 2 2 0 000-4",
  graph: "M1.5 9.5h2.5l2.5-6 3 9 2-5h3",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  help: "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13M6.2 6.3a1.85 1.85 0 113 1.4c-.7.5-1.2.8-1.2 1.5M8 11.5h.01",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1",
  loop: "M11 1.5l2.5 2.5L11 6.5M13.5 4h-8a3 3 0 00-3 3v.5M5 14.5L2.5 12 5 9.5M2.5 12h8a3 3 0 003-3v-.5",
  paste: "M5.5 3.5h-2V14h9V3.5h-2M5.5 2h5v3h-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3v10l8-5z",
  plus: "M8 3v10M3 8h10",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  restart: "M2.5 2.5V6H6M2.9 6a5.5 5.5 0 11-.2 3.5",
  right: "M6 4l4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M10.5 10.5L14 14",
  step: "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  up: "M4 10l4-4 4 4",
};

/** @typedef {keyof typeof paths} IconName */

/**
 * A decorative icon in the colour of its text.
 * @param {string} outline path data on a 16 × 16 grid
 */
export function iconFrom(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const attributes = {
    class: "icon",
    viewBox: "0 0 16 16",
    fill: "none",
    stroke: "currentColor",
    "stroke-width": "1.5",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "aria-hidden": "true",
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}

/** @param {IconName} name */
export const icon = (name) => iconFrom(paths[name]);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onClick
 */
export function iconButton(name, label, onClick) {
  const button = make("button", { type: "button", class: "icon-button" });
  button.addEventListener("click", onClick);
  return relabel(button, name, label);
}

/**
 * Gives an icon button another meaning.
 * @param {HTMLButtonElement} button
 * @param {IconName} name
 * @param {string} label
 */
export function relabel(button, name, label) {
  if (button.title === label) return button;
  button.title = button.ariaLabel = label;
  button.replaceChildren(icon(name));
  return button;
}

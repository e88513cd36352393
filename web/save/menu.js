import { make } from "../element/dom.js";

/** The space between the menu and its button, or the window's edge. */
const GAP = 4;

/**
 * Makes the menu that a button opens. It is a popover, so no scrolling parent clips it.
 * @param {HTMLButtonElement} button
 * @param {() => HTMLElement[]} contents made anew each time; its buttons are the items
 */
export function menuFor(button, contents) {
  const menu = make("div", { class: "save-menu card", role: "menu", popover: "auto", "aria-label": button.title });
  const items = () => [...menu.querySelectorAll("button")].filter((item) => !item.disabled);
  button.popoverTargetElement = menu;
  button.ariaHasPopup = "menu";
  button.ariaExpanded = "false";

  menu.addEventListener("beforetoggle", ({ newState }) => {
    button.ariaExpanded = String(newState === "open");
    if (newState !== "open") return;
    menu.replaceChildren(...contents());
    items()[0].autofocus = true;
    requestAnimationFrame(() => place(menu, button));
  });
  // Capturing closes it before an item opens a dialog, which then gives focus back to the button.
  menu.addEventListener(
    "click",
    ({ target }) => items().some((item) => item.contains(/** @type {Node} */ (target))) && menu.hidePopover(),
    true,
  );
  menu.addEventListener("pointermove", ({ target }) => /** @type {Element} */ (target).closest("button")?.focus());
  menu.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    if (event.key === "Tab") return menu.hidePopover();
    const all = items();
    const at = all.findIndex((item) => item.matches(":focus"));
    const to = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all.at(to)?.focus();
  });
  return menu;
}

/**
 * @param {Element} picture
 * @param {string} text
 * @param {() => unknown} onClick
 */
export function menuItem(picture, text, onClick, isEnabled = true) {
  const button = make("button", { type: "button", role: "menuitem", tabindex: "-1" }, picture, text);
  button.disabled = !isEnabled;
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {HTMLElement} menu
 * @param {HTMLElement} button
 */
function place(menu, button) {
  const { top, bottom, right } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = bottom + height + 2 * GAP <= innerHeight;
  menu.style.left = `${Math.max(GAP, Math.min(right, innerWidth - GAP) - width)}px`;
  menu.style.top = `${Math.max(GAP, fitsBelow ? bottom + GAP : top - GAP - height)}px`;
}

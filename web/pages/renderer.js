// The renderer switch of the gallery and the player. The address keeps its choice, and links pass that on.

import { part } from "./shared.js";

/** @returns {"webgl" | "ebiten"} */
export const chosenRenderer = () =>
  new URLSearchParams(location.search).get("renderer") === "ebiten" ? "ebiten" : "webgl";

/**
 * A link within the site that keeps the choice.
 * @param {string} href
 */
export function withRenderer(href) {
  const plain = href.replace(/[?&]renderer=\w*$/, "");
  return chosenRenderer() === "webgl" ? plain : `${plain}${plain.includes("?") ? "&" : "?"}renderer=ebiten`;
}

/**
 * @param {string} links selects those that pass the choice on
 * @param {() => void} onChange
 */
export function addRendererSwitch(links, onChange) {
  const select = part(document, ".renderer", HTMLSelectElement);
  const updateLinks = () => {
    for (const link of document.querySelectorAll(links)) {
      link.setAttribute("href", withRenderer(link.getAttribute("href") ?? ""));
    }
  };
  Object.assign(select, { value: chosenRenderer(), disabled: false });
  updateLinks();
  select.addEventListener("change", () => {
    const address = new URL(location.href);
    if (select.value === "webgl") address.searchParams.delete("renderer");
    else address.searchParams.set("renderer", select.value);
    history.replaceState(history.state, "", address);
    updateLinks();
    onChange();
  });
  return select;
}

/** @param {HTMLElementTagNameMap["pitlane-game"]} game the player page's */
export function switchRenderersOf(game) {
  let isByPointer = false;
  const select = addRendererSwitch(".back", () => {
    game.renderer = chosenRenderer();
    // After a pointer's choice the keys go back to the game. Someone tabbing through keeps their place.
    if (isByPointer) game.focus();
  });
  select.addEventListener("pointerdown", () => (isByPointer = true));
  select.addEventListener("keydown", () => (isByPointer = false));
  if (chosenRenderer() !== "webgl") game.renderer = chosenRenderer();
}

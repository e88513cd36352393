/** @import { ToolContext } from "../element/tools.js" */

const typedInto = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=color], [type=range])";

/**
 * Reports whether an event comes from a place where keys write text.
 * @param {Event} event
 */
export function isTyping(event) {
  const [target] = event.composedPath();
  return target instanceof Element && target.matches(typedInto);
}

/**
 * Lets the game keep the keys while the pointer works the sliders, checkboxes and buttons inside an element.
 * @param {HTMLElement} element
 * @param {Pick<ToolContext, "stage" | "signal">} context
 */
export function leaveKeysToGame(element, { stage, signal }) {
  const giveBack = () => stage.focus({ preventScroll: true });
  let byPointer = false;

  /** @param {Event} event */
  const needsFocus = (event) =>
    event.target instanceof Element && event.target.closest(`${typedInto}, select, dialog, [data-takes-focus]`);

  element.addEventListener(
    "pointerdown",
    (event) => {
      byPointer = true;
      // This comes first, so that half-typed text is entered before the next control acts.
      if (!needsFocus(event) && event.pointerType !== "touch") giveBack();
    },
    { capture: true, signal },
  );
  element.addEventListener("mousedown", (event) => needsFocus(event) || event.preventDefault(), { signal });
  element.addEventListener("change", (event) => byPointer && !isTyping(event) && giveBack(), { signal });

  // Someone who came by keyboard keeps their place, until they press a letter: no such control has a use for one.
  element.addEventListener(
    "keydown",
    (event) => {
      byPointer = false;
      const { code, key, ctrlKey, metaKey, altKey } = event;
      if (event.defaultPrevented || needsFocus(event) || ctrlKey || metaKey || altKey || !code.startsWith("Key"))
        return;
      giveBack();
      stage.dispatchEvent(new KeyboardEvent("keydown", { code, key }));
    },
    { signal },
  );
}

import { make } from "../../element/dom.js";

/**
 * A field that enters its text on Enter or on leaving, and that no update overwrites while it is half typed.
 * @param {string} label
 * @param {(text: string) => Promise<boolean>} enter reports whether the text was accepted
 * @param {"input" | "textarea"} [tag]
 */
export function textField(label, enter, tag = "input") {
  const input = make(tag, { "aria-label": label, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  let shown = "";
  const isHalfTyped = () => input.hasAttribute("data-half-typed");

  function discard() {
    input.removeAttribute("data-half-typed");
    input.ariaInvalid = null;
    if (input.value !== shown) input.value = shown;
  }

  async function commit() {
    if (!isHalfTyped()) return;
    const text = input.value;
    input.removeAttribute("data-half-typed");
    input.ariaInvalid = null;
    if (await enter(text)) return;
    if (!input.matches(":focus")) return discard();
    input.value = text;
    input.toggleAttribute("data-half-typed", true);
    input.ariaInvalid = "true";
  }

  input.addEventListener("input", () => input.toggleAttribute("data-half-typed", true));
  input.addEventListener("blur", commit);
  input.addEventListener("keydown", (event) => {
    const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter" && !shiftKey && !isComposing) void commit();
    else if (key === "Escape" && isHalfTyped()) discard();
    else return;
    event.preventDefault();
  });
  if (tag === "input") input.addEventListener("focus", () => input.select());

  return {
    input,
    discard,
    /** @type {(text: string, placeholder?: string) => void} */
    show(text, placeholder = "") {
      shown = text;
      if (input.placeholder !== placeholder) input.placeholder = placeholder;
      if (isHalfTyped() || input.value === text) return;
      const wasSelected =
        input.matches(":focus") && input.selectionStart === 0 && input.selectionEnd === input.value.length;
      input.value = text;
      if (wasSelected) input.select();
    },
  };
}

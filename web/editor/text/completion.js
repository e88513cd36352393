import { make } from "../../element/dom.js";
import { ROW_HEIGHT } from "./field.js";
import { placeAt } from "./outline.js";
import { matching, suggestionsAt } from "./suggest.js";

/** @import { Description } from "../../pitlane.js" */
/** @import { Field } from "./field.js" */

/** The list of what may be written at the caret. */
export class Completion {
  #list = make("div", { role: "listbox", tabindex: "0", id: "json-suggestions", "aria-label": "Suggestions" });
  #help = make("p", { class: "muted" });
  element = make("div", { class: "json-completion card", popover: "manual" }, this.#list, this.#help);
  /** @type {Description | undefined} */
  declared;
  /** @type {import("./suggest.js").Suggestion[]} */
  #suggestions = [];
  #word = { start: 0, end: 0, caret: 0 };
  #chosen = 0;
  #read = { text: "", levels: [] };
  #field;

  /** @param {Field} field */
  constructor(field) {
    this.#field = field;
    field.input.ariaAutoComplete = "list";
    field.input.setAttribute("aria-controls", this.#list.id);
    field.input.addEventListener("blur", () => this.close());
    field.element.addEventListener("scroll", () => this.isOpen && this.#place());
    field.addEventListener("caret", () => field.head !== this.#word.caret && this.close());
    field.addEventListener("edit", (event) => {
      const { text } = /** @type {CustomEvent} */ (event).detail;
      if (/^["a-z]$/i.test(text) || (this.isOpen && /^\w?$/.test(text))) this.open();
      else this.close();
    });
    this.element.addEventListener("mousedown", (event) => event.preventDefault()); // the text keeps the focus
  }

  get isOpen() {
    return this.#suggestions.length > 0;
  }

  open() {
    const { text, head, input } = this.#field;
    const place = placeAt(text, head, this.#read);
    if (!place || !this.declared) return this.close();
    const typed = text.slice(place.start, head).replace(/^"/, "");
    const all = suggestionsAt(this.declared, place).filter(
      ({ name }) => !place.isKey || !place.siblings.includes(name),
    );
    // Enter after a finished "true" is meant as a new line.
    this.#suggestions = matching(all, typed).filter(({ literal }) => literal !== text.slice(place.start, place.end));
    if (!this.isOpen || !input.matches(":focus")) return this.close();
    this.#word = { start: place.start, end: place.end, caret: head };
    const options = this.#suggestions.map(({ name, detail = "" }, i) => {
      const option = make(
        "div",
        { role: "option", id: `json-suggestion-${i}` },
        name,
        " ",
        make("span", { class: "muted" }, detail),
      );
      option.addEventListener("click", () => this.#accept(i));
      return option;
    });
    this.#list.replaceChildren(...options);
    this.element.togglePopover(true);
    this.#choose(0);
  }

  close() {
    this.#suggestions = [];
    if (this.element.matches(":popover-open")) this.element.hidePopover();
    this.#field.input.removeAttribute("aria-activedescendant");
  }

  /**
   * Reports whether a key was meant for the list.
   * @param {KeyboardEvent} event
   */
  takesKey({ key, ctrlKey, shiftKey }) {
    const { length } = this.#suggestions;
    if (key === " " && ctrlKey) this.open();
    else if (!length || shiftKey) return false;
    else if (key === "Escape") this.close();
    else if (key === "Enter" || key === "Tab") this.#accept(this.#chosen);
    else if (key === "ArrowDown") this.#choose((this.#chosen + 1) % length);
    else if (key === "ArrowUp") this.#choose((this.#chosen + length - 1) % length);
    else return false;
    return true;
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    const options = /** @type {HTMLElement[]} */ ([...this.#list.children]);
    for (const [i, option] of options.entries()) option.ariaSelected = String(i === index);
    const { id, offsetTop, offsetHeight } = options[index];
    const list = this.#list;
    list.scrollTop = Math.min(Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight), offsetTop);
    this.#field.input.setAttribute("aria-activedescendant", id);
    this.#help.textContent = this.#suggestions[index].help ?? "";
    this.#place();
  }

  #place() {
    const { element: scroller } = this.#field;
    const { x, y } = this.#field.placeOf(this.#word.start);
    const box = scroller.getBoundingClientRect();
    const [left, top] = [box.left + x - scroller.scrollLeft, box.top + y - scroller.scrollTop];
    if (top < box.top - ROW_HEIGHT || top > box.bottom) return this.close();
    const { style, offsetWidth, offsetHeight } = this.element;
    const fitsBelow = top + ROW_HEIGHT + offsetHeight + 6 < innerHeight;
    style.left = `${Math.max(4, Math.min(left - 4, innerWidth - offsetWidth - 4))}px`;
    style.top = `${Math.max(0, fitsBelow ? top + ROW_HEIGHT + 2 : top - offsetHeight - 2)}px`;
  }

  /**
   * A new key comes with its default value, selected, and with the comma that it needs.
   * @param {number} index
   */
  #accept(index) {
    const { name, value, literal = JSON.stringify(name) } = this.#suggestions[index];
    const { start, end } = this.#word;
    const next = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*(.)/.exec(this.#field.text.slice(end, end + 2000))?.[1];
    if (value === undefined || next === ":") return this.#field.edit({ start, end, text: literal });
    const from = start + literal.length + 2;
    const inset = /^[{["]/.test(value) ? 1 : 0;
    const text = `${literal}: ${value}${next === '"' ? "," : ""}`;
    this.#field.edit({ start, end, text }, from + inset, from + value.length - inset);
  }
}

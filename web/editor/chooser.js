import { make } from "../element/dom.js";
import { clamp } from "../ui/steps.js";
import { searchWords, toolButton } from "./controls.js";

/** @typedef {{name: string, help: string, group: string, choose: () => unknown}} Choice */

/**
 * Opens a dialog that searches a list. Typing narrows it, arrows move, and Enter or a click chooses.
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {Choice[]} choices
 */
export function openChooser(parent, title, choices) {
  if (parent.querySelector(".chooser[open]")) return; // presses pile up while the engine loads
  const search = make("input", {
    role: "combobox",
    placeholder: "Search",
    autofocus: "",
    "aria-label": "Search",
    "aria-controls": "editor-choices",
    "aria-expanded": "true",
  });
  const list = make("div", { class: "choices", id: "editor-choices", role: "listbox", "aria-label": title });
  const empty = make("p", { class: "empty muted", role: "status" });
  const close = toolButton("close", "Close", () => dialog.close());
  const header = make("div", { class: "pane-bar" }, make("h2", {}, title), search, close);
  const dialog = make("dialog", { class: "chooser", "aria-label": title }, header, list, empty);
  /** @type {HTMLElement[]} */
  let options = [];
  let current = 0;

  /** @param {number} index */
  const highlight = (index) => {
    current = clamp(index, 0, options.length - 1);
    for (const [i, option] of options.entries()) option.ariaSelected = String(i === current);
    search.setAttribute("aria-activedescendant", options[current]?.id ?? "");
  };

  const filter = () => {
    const matches = matching(choices, search.value);
    options = matches.map(({ name, help, choose }, index) => {
      const parts = [make("strong", {}, name), make("span", {}, help)];
      const option = make("div", { role: "option", id: `editor-choice-${index}`, title: help }, ...parts);
      option.addEventListener("pointermove", () => highlight(index));
      option.addEventListener("click", () => {
        dialog.close();
        choose();
      });
      return option;
    });
    /** @type {(group: string, index: number) => HTMLElement[]} */
    const heading = (group, index) =>
      search.value || group === matches[index - 1]?.group ? [] : [make("h3", { "aria-hidden": "true" }, group)];
    list.replaceChildren(...matches.flatMap(({ group }, index) => [...heading(group, index), options[index]]));
    list.hidden = options.length === 0;
    empty.textContent = list.hidden ? "Nothing matches that search." : "";
    highlight(0);
  };

  search.addEventListener("input", filter);
  search.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8 }[event.key];
    if (step) {
      highlight(current + step);
      options[current]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") options[current]?.click();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  filter();
  parent.append(dialog);
  dialog.showModal();
}

/**
 * Those whose name is or holds the search come before those whose help does.
 * @param {Choice[]} choices
 * @param {string} search
 */
function matching(choices, search) {
  const words = searchWords(search);
  const holds = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
  const rank = (/** @type {Choice} */ { name }) => Number(name.toLowerCase() === words.join(" ")) + Number(holds(name));
  return choices.filter(({ name, help }) => holds(`${name} ${help}`)).sort((a, b) => rank(b) - rank(a));
}

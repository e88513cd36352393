import { make } from "../element/dom.js";
import { icon } from "../ui/icons.js";
import { server } from "./disk.js";
import { menuFor } from "./menu.js";

/**
 * A Save button with its unsaved mark, beside a menu. Without a dev server it says Download.
 * @param {() => unknown} onSave
 * @param {() => HTMLElement[]} menuItems
 */
export function saveButton(onSave, menuItems) {
  const attributes = { type: "button", class: "save-main", "aria-keyshortcuts": "Control+S Meta+S" };
  const main = make("button", attributes, make("span", { class: "save-mark" }), server.folder ? "Save" : "Download");
  main.addEventListener("click", onSave);
  const more = make(
    "button",
    { type: "button", class: "save-more", title: "File", "aria-label": "File" },
    icon("down"),
  );
  const element = make("div", { class: "save" }, main, more, menuFor(more, menuItems));
  return {
    element,
    /**
     * @param {"saved" | "unsaved" | "clash"} state
     * @param {boolean} isSafe whether a reload of the page would lose nothing
     */
    show(state, isSafe) {
      const unsaved = isSafe ? "Unsaved edits" : "Unsaved edits, which this browser cannot keep over a reload";
      element.dataset.state = state;
      main.title = { clash: "Your edits clash with the file's", unsaved, saved: "No unsaved edits" }[state];
    },
  };
}

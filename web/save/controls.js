import { make } from "../element/dom.js";
import { showProblem } from "../element/problems.js";
import { icon, iconFrom } from "../ui/icons.js";
import { workspaceOf } from "../ui/workspace.js";
import { Actions } from "./actions.js";
import { server } from "./disk.js";
import { fileOf } from "./file.js";
import { isSaveKey } from "./keys.js";
import { menuFor } from "./menu.js";
import { styles } from "./styles.js";

/** @import { ToolContext } from "../element/tools.js" */

const outlines = {
  disk: "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1",
  cube: "M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7",
};

/**
 * A Save button with its unsaved mark, and a menu of the other ways to keep a scene. It also takes Ctrl/Cmd+S.
 * @param {ToolContext} context
 */
export function saveControls({ game, addStyles, signal }) {
  addStyles(styles);
  const file = fileOf(game);
  const workspace = workspaceOf(game);
  const actions = new Actions(game);
  const run = (/** @type {keyof Actions} */ action) => actions[action]().catch(workspace.report);

  const label = server.folder ? "Save" : "Download";
  const mark = make("span", { class: "save-mark" });
  const main = make(
    "button",
    { type: "button", class: "save-main", "aria-keyshortcuts": "Control+S Meta+S" },
    mark,
    label,
  );
  main.addEventListener("click", () => run("save"));
  const more = make(
    "button",
    { type: "button", class: "save-more", title: "File", "aria-label": "File" },
    icon("down"),
  );

  /** @type {(picture: Element, text: string, action: keyof Actions, isEnabled?: boolean) => HTMLElement} */
  const item = (picture, text, action, isEnabled = true) => {
    const button = make("button", { type: "button", role: "menuitem", tabindex: "-1" }, picture, text);
    button.disabled = !isEnabled;
    button.addEventListener("click", () => run(action));
    return button;
  };
  const menu = menuFor(more, () => [
    ...(server.folder ? [item(iconFrom(outlines.disk), "Save as…", "saveAs")] : []),
    item(icon("plus"), "New scene", "newScene"),
    make("hr"),
    item(icon("download"), "Download", "download"),
    item(icon("copy"), "Copy JSON", "copy"),
    item(iconFrom(outlines.link), "Share link", "share"),
    item(iconFrom(outlines.cube), "Export running world", "exportWorld"),
    make("hr"),
    item(icon("restart"), "Revert to saved", "revert", file.unsaved.isDirty),
  ]);
  const element = make("div", { class: "save" }, main, more, menu);

  const show = () => {
    const state = file.clashes.length ? "clash" : file.unsaved.isDirty ? "unsaved" : "saved";
    const unsaved = file.unsaved.isSafe
      ? "Unsaved edits"
      : "Unsaved edits, which this browser cannot keep over a reload";
    element.dataset.state = state;
    main.title = { clash: "Your edits clash with the file's", unsaved, saved: "No unsaved edits" }[state];
  };
  show();
  file.addEventListener("state", show, { signal });
  file.addEventListener("saved", () => workspace.dispatchEvent(new Event("saved")), { signal });
  file.addEventListener("notice", (event) => workspace.toast(/** @type {CustomEvent} */ (event).detail), { signal });
  file.unsaved.controls++;
  signal.addEventListener("abort", () => file.unsaved.controls--);
  showProblem(game, "draft", null);
  file.keepDrafts();

  // The keys are ours in the game and its tools, or when nothing has focus, but not in the rest of a page.
  const page = game.ownerDocument;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (!isSaveKey(event) || event.defaultPrevented) return;
    const path = event.composedPath();
    if (!path.includes(game) && path[0] !== page.body) return;
    event.preventDefault();
    if (event.repeat || game.shadowRoot?.querySelector(".save-dialog")) return;
    // A half-typed value is part of what the user means to save.
    const [field] = path;
    if (field instanceof HTMLElement && field.matches("input, [data-half-typed]")) {
      field.blur();
      field.focus();
    }
    setTimeout(() => run("save")); // entering it takes several calls
  };
  page.addEventListener("keydown", onKey, { capture: true, signal });
  return element;
}

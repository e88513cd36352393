import { make } from "../element/dom.js";
import { showProblem } from "../element/problems.js";
import { icon } from "../ui/icons.js";
import { isSaveKey } from "../ui/keys.js";
import { workspaceOf } from "../ui/workspace.js";
import { Actions } from "./actions.js";
import { saveButton } from "./button.js";
import { server } from "./disk.js";
import { fileOf } from "./file.js";
import { menuItem } from "./menu.js";
import { styles } from "./styles.js";

/** @import { ToolContext } from "../element/tools.js" */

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

  const { element, show: showState } = saveButton(
    () => run("save"),
    () => [
      ...(server.folder ? [menuItem(icon("disk"), "Save as…", () => run("saveAs"))] : []),
      menuItem(icon("plus"), "New scene", () => run("newScene")),
      make("hr"),
      menuItem(icon("download"), "Download", () => run("download")),
      menuItem(icon("copy"), "Copy JSON", () => run("copy")),
      menuItem(icon("link"), "Share link", () => run("share")),
      menuItem(icon("cube"), "Export running world", () => run("exportWorld")),
      make("hr"),
      menuItem(icon("restart"), "Revert to saved", () => run("revert"), file.unsaved.isDirty),
    ],
  );

  const show = () =>
    showState(file.clashes.length ? "clash" : file.unsaved.isDirty ? "unsaved" : "saved", file.unsaved.isSafe);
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

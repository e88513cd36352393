import { make } from "../element/dom.js";
import { changes } from "../element/instances.js";
import { fetchIndex, linkTo, titleFrom } from "../pages/shared.js";
import { server } from "../save/disk.js";
import { menuFor } from "../save/menu.js";
import { icon, iconButton, iconFrom } from "../ui/icons.js";

/** @import { Actions } from "./actions.js" */
/** @import { ModelFile } from "./file.js" */
/** @import { History } from "./history.js" */

const outlines = {
  back: "M10 3L5 8l5 5",
  cube: "M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7",
  disk: "M2.5 2.5h9l2 2v9h-11zM5 2.5v3h5v-3M5 13.5V9h6v4.5",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  publish: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M2.5 13.5h11",
};

/**
 * @param {Record<string, string>} attributes
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} content
 */
export function button(attributes, onClick, ...content) {
  const element = make("button", { type: "button", ...attributes }, ...content);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * The choice of model, and the buttons that act on it.
 * @param {ModelFile} file
 * @param {History} history
 * @param {(action: keyof Actions) => void} run
 */
export function bar(file, history, run) {
  const back = make("a", { class: "back", href: "./" }, iconFrom(outlines.back), make("span", {}, "Scenes"));
  const name = make("span");
  const chooser = make("button", { type: "button", class: "chooser", title: "Choose a model" }, name, icon("down"));

  const undo = iconButton("undo", "Undo", () => history.travel("undo"));
  const redo = iconButton("redo", "Redo", () => history.travel("redo"));
  const mark = make("span", { class: "save-mark" });
  const shortcut = { class: "save-main", "aria-keyshortcuts": "Control+S Meta+S" };
  const main = button(shortcut, () => run("save"), mark, server.folder ? "Save" : "Download");
  const more = make(
    "button",
    { type: "button", class: "save-more", title: "File", "aria-label": "File" },
    icon("down"),
  );
  const fileMenu = menuFor(more, () => [
    ...(server.folder ? [item(iconFrom(outlines.disk), "Save as…", () => run("saveAs"))] : []),
    item(iconFrom(outlines.download), "Download source", () => run("downloadSource")),
    Object.assign(
      item(icon("restart"), "Revert to saved", () => run("revert")),
      { disabled: !file.isEdited },
    ),
  ]);
  const save = make("div", { class: "save" }, main, more, fileMenu);
  const drives = server.folder ? "Save the model, and drive it in a new tab" : "Drive the model in a new tab";
  const actions = make(
    "div",
    { class: "actions" },
    save,
    button({ title: "Download the compiled model" }, () => run("downloadGLB"), iconFrom(outlines.download), "GLB"),
    button({}, () => run("publish"), iconFrom(outlines.publish), "Publish"),
    button({ class: "primary", title: drives }, () => run("testDrive"), icon("play"), "Test drive"),
  );

  const show = () => {
    name.textContent = file.isMissing ? `Not found: ${file.name}` : (file.name ?? "New car");
    document.title = `${file.name ? titleFrom(file.name) : "New car"} · Garage · Pitlane`;
    undo.disabled = !history.can("undo");
    redo.disabled = !history.can("redo");
    const state = file.clash !== null ? "clash" : file.isEdited || !file.exists ? "unsaved" : "saved";
    const unsaved = file.isSafe ? "Unsaved edits" : "Unsaved edits, which this browser cannot keep over a reload";
    save.dataset.state = state;
    main.title = { clash: "Your edits clash with the file's", unsaved, saved: "No unsaved edits" }[state];
  };
  show();
  file.addEventListener("state", show);

  const steps = make("div", { class: "steps" }, undo, redo);
  return make("header", {}, back, make("h1", {}, "Garage"), chooser, modelMenu(chooser, file), steps, actions);
}

/**
 * @param {HTMLButtonElement} chooser
 * @param {ModelFile} file
 */
function modelMenu(chooser, file) {
  /** @type {{file: string}[]} */
  let models = [];
  const refresh = async () => {
    models = (await fetchIndex().catch(() => ({ models }))).models ?? [];
  };
  void refresh();
  changes.addEventListener("files", refresh);
  const menu = menuFor(chooser, () => [
    item(icon("plus"), "New car", () => location.assign("?garage")),
    ...(models.length ? [make("hr")] : []),
    ...models.map((model) => {
      const picture = model.file === file.name ? icon("check") : iconFrom(outlines.cube);
      return item(picture, model.file, () => location.assign(linkTo("garage", model.file)));
    }),
  ]);
  menu.classList.add("models");
  return menu;
}

/** @type {(picture: Element, text: string, onClick: () => unknown) => HTMLButtonElement} */
const item = (picture, text, onClick) => button({ role: "menuitem", tabindex: "-1" }, onClick, picture, text);

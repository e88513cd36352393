import { make } from "../element/dom.js";
import { changes } from "../element/instances.js";
import { fetchIndex, linkTo, titleFrom } from "../pages/shared.js";
import { saveButton } from "../save/button.js";
import { server } from "../save/disk.js";
import { menuFor, menuItem } from "../save/menu.js";
import { icon, iconButton, iconFrom } from "../ui/icons.js";

/** @import { Actions } from "./actions.js" */
/** @import { ModelFile } from "./file.js" */
/** @import { History } from "./history.js" */

const outlines = {
  back: "M10 3L5 8l5 5",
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
  const save = saveButton(
    () => run("save"),
    () => [
      ...(server.folder ? [menuItem(icon("disk"), "Save as…", () => run("saveAs"))] : []),
      menuItem(icon("download"), "Download source", () => run("downloadSource")),
      menuItem(icon("restart"), "Revert to saved", () => run("revert"), file.isEdited),
    ],
  );
  const drives = server.folder ? "Save the model, and drive it in a new tab" : "Drive the model in a new tab";
  const actions = make(
    "div",
    { class: "actions" },
    save.element,
    button({ title: "Download the compiled model" }, () => run("downloadGLB"), icon("download"), "GLB"),
    button({}, () => run("publish"), iconFrom(outlines.publish), "Publish"),
    button({ class: "primary", title: drives }, () => run("testDrive"), icon("play"), "Test drive"),
  );

  const show = () => {
    name.textContent = file.isMissing ? `Not found: ${file.name}` : (file.name ?? "New car");
    document.title = `${file.name ? titleFrom(file.name) : "New car"} · Garage · Pitlane`;
    undo.disabled = !history.can("undo");
    redo.disabled = !history.can("redo");
    save.show(file.clash !== null ? "clash" : file.isEdited || !file.exists ? "unsaved" : "saved", file.isSafe);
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
    menuItem(icon("plus"), "New car", () => location.assign("?garage")),
    ...(models.length ? [make("hr")] : []),
    ...models.map((model) => {
      const picture = icon(model.file === file.name ? "check" : "cube");
      return menuItem(picture, model.file, () => location.assign(linkTo("garage", model.file)));
    }),
  ]);
  menu.classList.add("models");
  return menu;
}

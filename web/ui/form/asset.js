import { make } from "../../element/dom.js";
import { takeDrops } from "../assets/files.js";
import { notSaved } from "../assets/import.js";
import { assetIcon, chooseAsset, importOne } from "../assets/picker.js";
import { workspaceOf } from "../workspace.js";
import { textField } from "./text-field.js";

/** @import { AssetKind } from "../assets/library.js" */
/** @import { Binding, Widget } from "./widgets.js" */

/**
 * A field that takes any address, or a dropped file, beside a button that opens the picker.
 * @type {(kind: AssetKind, binding: Binding) => Widget}
 */
export function assetWidget(kind, { game, label, enter }) {
  const { report } = workspaceOf(game);
  const set = (/** @type {string | null} */ src) => src !== null && enter(() => src);
  const field = textField(label, (text) => enter(() => text));
  const name = `Pick ${label}`;
  const pick = make(
    "button",
    { type: "button", "aria-label": name, title: `Choose or import a file` },
    assetIcon(kind),
  );
  const warning = make(
    "p",
    { class: "unstored", title: notSaved, hidden: "" },
    "Not saved: gone when this page closes",
  );
  const element = make("div", { class: "control asset" }, field.input, pick, warning);
  let current = "";
  pick.addEventListener("click", () => chooseAsset(game, kind, current).then(set, report));
  takeDrops(element, (files) => files.then((dropped) => importOne(game, kind, dropped)).then(set, report));
  return {
    element,
    show({ value, mixed }) {
      current = value ?? "";
      warning.hidden = mixed || !current.startsWith("blob:");
      field.show(mixed ? "" : current, mixed ? "mixed" : "none");
    },
  };
}

import { make } from "../../element/dom.js";
import { newGesture } from "../edits.js";
import { iconButton } from "../icons.js";
import { workspaceOf } from "../workspace.js";
import { nest, same } from "./values.js";

/** @import { Json, PitlaneGame } from "../../pitlane.js" */
/** @import { Inspection, Scope } from "../../types/panel.js" */
/** @import { Leaf } from "./values.js" */
/** @import { Writer } from "./writer.js" */

/** @type {(value: Json) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A component as a scene would write it, without the values that are mixed.
 * @param {Leaf[]} leaves
 * @param {Inspection} inspection
 */
function valuesOf(leaves, { props, live }) {
  /** @type {[string, Json][]} */
  const values = [];
  for (const { path, default: fallback } of leaves) {
    const spread = props[path] ?? live[path];
    if (!spread || spread.mixed) continue;
    const followsAnother = props[path]?.differsFromDefault === false && !same(spread.value, fallback);
    values.push([path, followsAnother ? null : spread.value]);
  }
  return nest(values);
}

/**
 * Finds a component's values in text such as `{"Name": {…}}`, `"Name": {…}` or `{…}`.
 * @param {string} text
 * @param {string} component
 * @param {Leaf[]} leaves
 */
function read(text, component, leaves) {
  let parsed;
  try {
    parsed = JSON.parse(text.trim().startsWith('"') ? `{${text.trim().replace(/,$/, "")}}` : text);
  } catch {
    parsed = null;
  }
  const props = isObject(parsed?.[component]) ? parsed[component] : parsed;
  const found = leaves
    .map((leaf) => ({ leaf, value: leaf.path.split(".").reduce((object, name) => object?.[name], props) }))
    .filter(({ value }) => value !== undefined);
  if (!isObject(props) || !found.length) throw new Error(`The clipboard holds no ${component} values.`);
  return found;
}

/**
 * Copy and paste buttons, and a box that stands in for the clipboard where the browser withholds it.
 * @param {{game: PitlaneGame, scope: Scope, leaves: Leaf[], writer: Writer}} form
 */
export function clipboardControls({ game, scope, leaves, writer }) {
  const { component } = scope;
  const workspace = workspaceOf(game);
  const box = make("textarea", { "aria-label": `${component} values as JSON`, placeholder: "Paste here", hidden: "" });

  /** @param {string} text */
  function offerBox(text) {
    Object.assign(box, { hidden: false, value: text });
    box.focus();
    box.select();
  }

  async function copy() {
    const text = JSON.stringify({ [component]: valuesOf(leaves, await game.inspect(scope)) });
    try {
      await navigator.clipboard.writeText(text);
      workspace.toast(`Copied the ${component} values.`);
    } catch {
      offerBox(text);
    }
  }

  /** @param {string} text */
  async function paste(text) {
    const wanted = read(text, component, leaves);
    const gesture = newGesture();
    // Defaults are left out of the file. A default that follows another prop may then be wrong, and is written after all.
    for (const omitsDefaults of [true, false]) {
      const { props, live, spawned } = await game.inspect(scope);
      const writes = wanted.flatMap(({ leaf: { path, default: fallback, optional }, value }) => {
        /** @type {(spread?: {value: Json, mixed: boolean}) => boolean} */
        const holds = (spread) => !spread || (!spread.mixed && same(spread.value, value));
        if (holds(props[path]) && (!omitsDefaults || !spawned || holds(live[path]))) return [];
        // Here null says "none", and not "the default".
        if (value === null && optional && fallback !== null) return { path, value };
        return { path, value: value ?? fallback, unset: value === null || (omitsDefaults && same(value, fallback)) };
      });
      await writer.write(writes, gesture);
    }
    workspace.toast(`Pasted the ${component} values.`);
  }

  async function pasteFromClipboard() {
    const text = await navigator.clipboard?.readText().catch(() => undefined);
    if (text === undefined) offerBox("");
    else await paste(text);
  }

  box.addEventListener("blur", () => {
    box.hidden = true;
  });
  box.addEventListener("paste", (event) => {
    event.preventDefault();
    buttons[1].focus();
    paste(event.clipboardData?.getData("text") ?? "").catch(workspace.report);
  });
  const buttons = [
    iconButton("copy", `Copy ${component} values`, () => copy().catch(workspace.report)),
    iconButton("paste", `Paste ${component} values`, () => pasteFromClipboard().catch(workspace.report)),
  ];
  return { buttons, box };
}

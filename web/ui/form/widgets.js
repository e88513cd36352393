import { make } from "../../element/dom.js";
import { format } from "../format.js";
import { icon } from "../icons.js";
import { clamp, parseNumber, snap } from "../steps.js";
import { assetWidget } from "./asset.js";
import { listWidget } from "./list.js";
import { numberWidget, vectorWidget } from "./numbers.js";
import { textField } from "./text-field.js";
import { withAxis } from "./values.js";

/** @import { Json, PitlaneGame, PropDescription } from "../../pitlane.js" */
/** @import { Spread } from "../../types/panel.js" */

/**
 * How a widget writes. An axis narrows a write to one part of a vector.
 * @typedef {object} Binding
 * @property {PitlaneGame} game
 * @property {string} label
 * @property {(read: () => Json, axis?: string) => Promise<boolean>} enter one undo step; `read` may throw a refusal
 * @property {(value: Json, axis?: string) => void} drag one undo step, together with all others until `release`
 * @property {() => void} release
 */
/** @typedef {{element: HTMLElement, show: (spread: Spread, live?: Spread) => void}} Widget */

/** A picker lists this many names, and typing narrows them. */
const mostChoices = 200;

/** @type {(prop: PropDescription, binding: Binding) => Widget} */
export function widgetFor(prop, binding) {
  switch (prop.type) {
    case "number":
    case "integer":
      return numberWidget(prop, binding);
    case "vector":
      return vectorWidget(prop, binding);
    case "boolean":
      return toggleWidget(binding);
    case "color":
      return colorWidget(prop, binding);
    case "list":
      return listWidget(prop, binding, widgetFor);
    case "string":
      if (prop.asset) return assetWidget(prop.asset, binding);
      return prop.options ? selectWidget(prop.options, binding) : textWidget(prop, binding);
    case "object":
      return prop.optional || !prop.props ? jsonWidget(binding) : objectWidget(prop.props, binding);
    default:
      return jsonWidget(binding);
  }
}

/**
 * A list's item that has props of its own. It is written whole.
 * @type {(props: PropDescription[], binding: Binding) => Widget}
 */
function objectWidget(props, binding) {
  /** @type {Record<string, Json>} */
  let whole = {};
  const parts = props.map((prop) => {
    const now = () => (whole[prop.name] === undefined ? prop.default : whole[prop.name]);
    /** @type {(value: Json, axis?: string) => Json} */
    const withPart = (value, axis) => {
      whole = { ...whole, [prop.name]: withAxis(now(), axis, value) };
      return whole;
    };
    const widget = widgetFor(prop, {
      ...binding,
      label: `${binding.label} ${prop.name}`,
      enter: (read, axis) => binding.enter(() => withPart(read(), axis)),
      drag: (value, axis) => binding.drag(withPart(value, axis)),
    });
    return { name: make("span", { class: "muted", title: prop.help ?? "" }, prop.name), widget, now };
  });
  return {
    element: make("div", { class: "control object" }, ...parts.flatMap(({ name, widget }) => [name, widget.element])),
    show({ value }) {
      whole = value ?? {};
      for (const { widget, now } of parts) widget.show({ value: now(), mixed: false });
    },
  };
}

/** @type {(binding: Binding) => Widget} */
function toggleWidget({ label, enter }) {
  const box = make("input", { type: "checkbox", "aria-label": label });
  box.addEventListener("change", () => enter(() => box.checked));
  return {
    element: make("label", { class: "control toggle" }, box),
    show({ value, mixed }) {
      box.checked = !mixed && value === true;
      box.indeterminate = mixed || value === null;
    },
  };
}

/** @type {(options: string[], binding: Binding) => Widget} */
function selectWidget(options, { label, enter }) {
  const neither = make("option", { hidden: "", disabled: "" });
  const select = make("select", { "aria-label": label }, neither, ...options.map((name) => new Option(name, name)));
  let shown = "";
  select.addEventListener("change", () => {
    shown = "";
    void enter(() => select.value);
  });
  return {
    element: make("div", { class: "control" }, select),
    show({ value, mixed }) {
      // Setting it again would move the highlight of an open list.
      const state = JSON.stringify([value, mixed]);
      if (state === shown) return;
      shown = state;
      neither.textContent = mixed ? "mixed" : "none";
      select.selectedIndex = mixed ? 0 : options.indexOf(value) + 1;
    },
  };
}

/** @type {(prop: PropDescription, binding: Binding) => Widget} */
function textWidget({ ref }, binding) {
  const enter = (/** @type {string} */ text) => binding.enter(() => text);
  let field = textField(binding.label, enter);
  const element = make("div", { class: "control" }, field.input);
  if (ref) element.append(picker(ref, field, binding));
  return {
    element,
    show({ value, mixed }) {
      const { input } = field;
      // An input drops line breaks, and the next edit would write the text without them.
      if (input.localName === "input" && value?.includes("\n")) {
        field = textField(binding.label, enter, "textarea");
        input.replaceWith(field.input);
      }
      field.show(mixed ? "" : (value ?? ""), mixed ? "mixed" : ref && "none");
    },
  };
}

/**
 * A list of the scene's entities, tags or pools, beside a field that takes any name.
 * @param {"entity" | "tag" | "pool"} ref
 * @param {ReturnType<typeof textField>} field
 * @param {Binding} binding
 */
function picker(ref, field, { game, label, enter }) {
  const select = make("select", { "aria-label": `Pick ${label}`, title: `Pick from the scene` });
  /** @type {(text: string) => HTMLOptionElement} */
  const remark = (text) => make("option", { disabled: "" }, text);

  async function fill() {
    const outline = await game.outline().catch(() => []);
    const all = [...new Set(outline.flatMap(({ id, tags, pool }) => ({ entity: id, tag: tags, pool })[ref] ?? []))];
    const typed = field.input.value.toLowerCase();
    const isMatch = (/** @type {string} */ name) => name.toLowerCase().includes(typed);
    const names = all.length > mostChoices ? [...all.filter(isMatch), ...all.filter((name) => !isMatch(name))] : all;
    const options = names.slice(0, mostChoices).map((name) => new Option(name, name));
    if (all.length > mostChoices) options.push(remark(`${all.length - mostChoices} more: type part of a name first`));
    select.replaceChildren(
      remark(`Choose ${ref === "entity" ? "an" : "a"} ${ref}`),
      new Option("none", ""),
      ...options,
    );
    select.selectedIndex = 0;
  }

  // The answer comes in a microtask, and so before the list opens.
  for (const type of ["pointerdown", "focus"]) select.addEventListener(type, fill);
  select.addEventListener("change", () => enter(() => select.value));
  return make("span", { class: "picker" }, select, icon("down"));
}

/** @param {string} hex such as "#ff8800" */
const fromHex = (hex) => [1, 3, 5].map((at) => snap(Number.parseInt(hex.slice(at, at + 2), 16) / 255, 0.001));

/** @param {number[]} color */
const toHex = (color) =>
  `#${color
    .map((part) =>
      Math.round(clamp(part, 0, 1) * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

/** @param {string} text */
function parseColor(text) {
  const digits = /^#([\da-f]{6}|[\da-f]{3})$/i.exec(text)?.[1];
  if (digits) return fromHex(`#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`);
  const parts = text.split(/[\s,[\]]+/).filter(Boolean);
  if (parts.length !== 3) throw new Error("Write a colour as #ff8800, or as red, green and blue from 0 to 1.");
  return parts.map(parseNumber);
}

/** @type {(prop: PropDescription, binding: Binding) => Widget} */
function colorWidget({ optional }, { label, enter, drag, release }) {
  const swatch = make("input", { type: "color", "aria-label": `${label} swatch` });
  const field = textField(label, (text) => enter(() => (optional && !text.trim() ? null : parseColor(text.trim()))));
  swatch.addEventListener("input", () => {
    const color = fromHex(swatch.value);
    field.show(format(color));
    swatch.classList.remove("vague");
    drag(color);
  });
  for (const type of ["change", "blur"]) swatch.addEventListener(type, release);
  return {
    element: make("div", { class: "control color" }, swatch, field.input),
    show({ value, mixed }) {
      const isVague = mixed || value === null;
      const hex = toHex(value ?? [1, 1, 1]);
      if (swatch.value !== hex) swatch.value = hex;
      swatch.classList.toggle("vague", isVague);
      field.show(isVague ? "" : format(value), mixed ? "mixed" : "none");
    },
  };
}

/** @type {(binding: Binding) => Widget} */
function jsonWidget({ label, enter }) {
  const field = textField(label, (text) => enter(() => JSON.parse(text.trim() || "null")), "textarea");
  return {
    element: make("div", { class: "control" }, field.input),
    show: ({ value, mixed }) => field.show(mixed ? "" : JSON.stringify(value), mixed ? "mixed" : "JSON"),
  };
}

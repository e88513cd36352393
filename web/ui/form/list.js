import { make } from "../../element/dom.js";
import { onDrag } from "../drag.js";
import { icon, iconButton } from "../icons.js";
import { clamp } from "../steps.js";
import { withAxis } from "./values.js";

/** @import { Json, PropDescription } from "../../pitlane.js" */
/** @import { Binding, Widget } from "./widgets.js" */

/**
 * What a new item holds.
 * @param {PropDescription} item
 * @returns {Json}
 */
function blank({ type, options, min, max, props = [] }) {
  const zero = clamp(0, min, max);
  if (type === "object") return Object.fromEntries(props.map((prop) => [prop.name, prop.default]));
  /** @type {Record<string, Json>} */
  const blanks = {
    boolean: false,
    number: zero,
    integer: zero,
    vector: [zero, zero, zero],
    color: [1, 1, 1],
    list: [],
    map: {},
  };
  return options?.[0] ?? blanks[type] ?? "";
}

/**
 * A list whose items are edited in place, and reordered by their grips with the pointer or the arrow keys.
 * @param {PropDescription} prop
 * @param {Binding} binding
 * @param {(prop: PropDescription, binding: Binding) => Widget} widgetFor
 * @returns {Widget}
 */
export function listWidget(prop, binding, widgetFor) {
  const item = { ...prop, optional: false, ...prop.items };
  /** @type {Json[]} */
  let items = [];
  /** @type {{element: HTMLElement, grip: HTMLElement, widget: Widget}[]} */
  const rows = [];
  const list = make("ol");
  const note = make("p", { class: "muted" }, "Mixed. A change gives them all this list.");
  const add = make(
    "button",
    { type: "button", class: "quiet", "aria-label": `Add to ${binding.label}` },
    icon("plus"),
    "Add",
  );

  /** @param {Json[]} next */
  function show(next) {
    items = next;
    while (rows.length > items.length) rows.pop()?.element.remove();
    while (rows.length < items.length) rows.push(makeRow(rows.length));
    for (const [i, { widget }] of rows.entries()) widget.show({ value: items[i], mixed: false });
  }

  /** @param {Json[]} next */
  function replace(next) {
    show(next);
    void binding.enter(() => next);
  }

  /** @type {(from: Json[], index: number, to: number) => Json[]} */
  const moved = (from, index, to) => from.toSpliced(index, 1).toSpliced(to, 0, from[index]);

  /** @param {number} index */
  function makeRow(index) {
    const label = `${binding.label} ${index + 1}`;
    /** @type {(value: Json, axis?: string) => Json[]} */
    const withItem = (value, axis) => {
      items = items.with(index, withAxis(items[index], axis, value));
      return items;
    };
    const widget = widgetFor(item, {
      ...binding,
      label,
      enter: (read, axis) => binding.enter(() => withItem(read(), axis)),
      drag: (value, axis) => binding.drag(withItem(value, axis)),
    });
    const grip = iconButton("grip", `Move ${label}: drag, or press up or down`, () => {});
    grip.classList.add("grip");
    grip.addEventListener("keydown", (event) => {
      const to = { ArrowUp: index - 1, ArrowDown: index + 1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      if (!rows[to]) return;
      replace(moved(items, index, to));
      rows[to].grip.focus();
    });
    onDrag(grip, () => {
      const before = items;
      let at = index;
      const highlight = (/** @type {number} */ held) => {
        for (const [i, row] of rows.entries()) row.element.classList.toggle("held", i === held);
      };
      highlight(index);
      return {
        move({ clientY }) {
          const to = Math.max(
            0,
            rows.findLastIndex((row) => row.element.getBoundingClientRect().top <= clientY),
          );
          if (to === at) return;
          at = to;
          highlight(to);
          show(moved(before, index, to));
          binding.drag(items);
        },
        end() {
          highlight(-1);
          binding.release();
        },
      };
    });
    const remove = iconButton("close", `Remove ${label}`, (event) => {
      if (index === items.length - 1 && event.detail === 0) add.focus();
      replace(items.toSpliced(index, 1));
    });
    return { element: list.appendChild(make("li", {}, grip, widget.element, remove)), grip, widget };
  }

  add.addEventListener("click", () => {
    replace([...items, blank(item)]);
    rows.at(-1)?.element.querySelector("input")?.focus();
  });

  return {
    element: make("div", { class: "control list" }, note, list, add),
    show({ value, mixed }) {
      note.hidden = !mixed;
      show(value ?? []);
    },
  };
}

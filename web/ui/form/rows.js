import { make } from "../../element/dom.js";
import { causeOf } from "../edits.js";
import { format, formatSpread, setText } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { graph } from "./graph.js";
import { same } from "./values.js";
import { widgetFor } from "./widgets.js";

/** @import { Json, PitlaneGame, PropDescription } from "../../pitlane.js" */
/** @import { AuthoredSpread, Inspection, Spread } from "../../types/panel.js" */
/** @import { Leaf } from "./values.js" */
/** @import { Writer } from "./writer.js" */

/** @typedef {Pick<Writer, "write" | "drag" | "release" | "revert">} RowWriter */

/**
 * A row whose name opens its help, and a graph if it is a number.
 * @param {Pick<PropDescription, "name" | "type" | "help">} prop
 * @param {string} path
 * @param {string} help
 */
function namedRow({ name, type }, path, help) {
  const isNumeric = type === "number" || type === "integer" || type === "vector";
  const button = make("button", { type: "button", class: "name", title: `${path}: ${help}`, "aria-expanded": "false" });
  button.append(make("span", {}, name));
  button.ariaLabel = `${name}: ${isNumeric ? "help and graph" : "help"}`;
  const helpText = make("p", { class: "help" }, help);
  const element = make("div", { class: "row", "data-prop": path }, button);
  /** @type {ReturnType<typeof graph> | null} */
  let plot = null;
  button.addEventListener("click", () => {
    const isOpen = element.classList.toggle("open");
    button.ariaExpanded = String(isOpen);
    plot?.element.remove();
    plot = isOpen && isNumeric ? graph(path) : null;
    if (plot) element.append(plot.element);
  });
  /** @type {(spread: Spread | undefined, tick: number) => void} */
  const record = (spread, tick) => spread && plot?.add(spread, tick);
  return { element, button, helpText, record, isNumeric };
}

/**
 * A value that can only be watched.
 * @param {Pick<PropDescription, "name" | "type" | "help" | "unit">} readout
 */
export function readoutRow(readout) {
  const { element, button, helpText, record, isNumeric } = namedRow(readout, readout.name, readout.help ?? "");
  const value = make("span", { class: "value" });
  element.classList.add("readout");
  element.append(value, helpText);
  if (isNumeric) button.append(icon("graph"));
  return {
    element,
    /** @type {(spread: Spread | undefined, tick: number, text?: string) => void} */
    show(spread, tick, text) {
      // Beside a count, "none" would read as zero.
      const isUnset = spread?.value === null && !spread.mixed;
      setText(value, text ?? (isUnset ? "—" : spread ? formatSpread(spread, readout.unit) : "not in play"));
      record(spread, tick);
    },
  };
}

/**
 * A prop: its widget, how it differs from the default and the file, and what the running game has made of it.
 * @param {Leaf} prop
 * @param {{game: PitlaneGame, writer: RowWriter, actions: HTMLElement[]}} form
 */
export function propRow(prop, { game, writer, actions }) {
  const { path, unit } = prop;
  const byDefault = `${format(prop.default)}${unit && prop.default !== null ? ` ${unit}` : ""}`;
  const { element, button, helpText, record } = namedRow(
    prop,
    path,
    `${prop.help ?? ""} Default: ${byDefault}.`.trim(),
  );
  const problem = make("p", { class: "refusal", role: "alert", hidden: "" });
  const now = make("p", { class: "now", hidden: "" });

  /** @param {() => Promise<unknown>} write */
  async function attempt(write) {
    try {
      await write();
      problem.hidden = true;
    } catch (error) {
      problem.hidden = false;
      problem.textContent = causeOf(error);
    }
    return problem.hidden;
  }

  /** @type {(value: Json, axis?: string) => import("./writer.js").Write} */
  const writeOf = (value, axis) => ({
    path: axis ? `${path}.${axis}` : path,
    value,
    unset: value === null && prop.default === null, // against any other default, only a written null says "none"
  });
  let isDragging = false;
  const widget = widgetFor(prop, {
    game,
    label: path,
    enter: (read, axis) => attempt(() => writer.write([writeOf(read(), axis)])),
    drag(value, axis) {
      isDragging = true;
      writer.drag(writeOf(value, axis));
    },
    release() {
      if (isDragging) void attempt(() => writer.release());
      isDragging = false;
    },
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") problem.hidden = true;
  });

  /** @type {(label: string, write: () => Promise<unknown>) => HTMLButtonElement} */
  const resetButton = (label, write) =>
    iconButton("undo", label, (event) => {
      if (event.detail === 0) button.focus(); // this one is about to vanish
      void attempt(write);
    });
  const toDefault = resetButton(`Reset ${path} to its default, ${byDefault}`, () =>
    writer.write([{ path, value: prop.default, unset: true }]),
  );
  const toSaved = resetButton(`Reset ${path} to the saved file`, () => writer.revert(path));
  toDefault.classList.add("to-default");
  toSaved.classList.add("to-saved");
  toSaved.replaceChildren();

  if (prop.type === "vector" && unit) {
    button.append(" ", make("span", { class: "unit" }, unit));
    button.ariaLabel = `${prop.name} ${unit}: help and graph`;
  }
  element.classList.toggle("wide", prop.type === "vector" || prop.type === "list");
  element.append(widget.element, make("span", { class: "marks" }, toSaved, toDefault), now, problem);
  if (prop.spawnOnly) {
    element.classList.add("dead");
    const reason = make("p", {}, make("b", {}, "Dead while playing"), `: ${prop.spawnOnly}`);
    element.append(make("div", { class: "aside" }, reason, ...actions));
  } else if (actions.length) element.append(make("div", { class: "aside" }, ...actions));
  const idleNote = make("div", { class: "aside", hidden: "" });
  if (prop.conditions?.length) {
    idleNote.append(make("p", {}, make("b", {}, "No effect"), ` unless ${prop.conditions.join(" and ")}`));
    element.append(idleNote);
  }
  element.append(helpText);

  /** @type {{authored?: AuthoredSpread, live?: Spread}} */
  let last = {};

  /** @type {(authored: AuthoredSpread, live: Spread) => boolean} */
  function hasDrifted(authored, live) {
    if (!authored.mixed) return live.mixed || !same(live.value, authored.value);
    // Two mixtures cannot be compared, but one that moves by itself has a life of its own.
    return last.live !== undefined && same(authored, last.authored) && !same(live, last.live);
  }

  return {
    element,
    /**
     * @param {Pick<Inspection, "props" | "live" | "tick">} inspection
     * @param {boolean} isBehind whether a write is under way
     */
    show({ props, live: world, tick }, isBehind) {
      const [authored, live] = [props[path], world[path]];
      const shown = authored ?? live;
      record(live, tick);
      if (!shown) return;
      const isIdle = [authored, live].every((spread) => !spread || spread.idle);
      const isLeftOver = isIdle && authored?.written === true;
      idleNote.hidden = !element.classList.toggle("idle", isIdle);
      element.hidden = isIdle && !isLeftOver && !element.matches(":focus-within");
      element.classList.toggle(
        "custom",
        isLeftOver || (authored?.differsFromDefault ?? (live.mixed || !same(live.value, prop.default))),
      );
      element.classList.toggle("unsaved", authored?.differsFromSaved ?? false);
      // The line stays once it has come, so that rows do not jump about under the pointer.
      if (!isBehind && authored && live && hasDrifted(authored, live)) now.hidden = false;
      if (!now.hidden) setText(now, live ? `now ${formatSpread(live, unit)}` : "not in play");
      last = isBehind ? {} : { authored, live };
      if (!isBehind) widget.show(shown, now.hidden ? undefined : live);
    },
  };
}

import { make } from "../../element/dom.js";
import { travelKey } from "../../ui/keys.js";
import { editingKey } from "./keys.js";

/** @import { Diagnostic } from "../../pitlane.js" */
/** @import { Field } from "./field.js" */

const MAX_LISTED = 50;

/**
 * Gives a field its keys, a list of problems and a status line. The element fills its parent.
 * @param {Field} field
 * @param {object} options
 * @param {string} options.label
 * @param {(direction: "undo" | "redo") => void} options.travel
 * @param {(event: KeyboardEvent) => boolean} [options.takesKey] sees a key before the field does
 */
export function textSheet(field, { label, travel, takesKey }) {
  const problems = make("div", { class: "json-problems", role: "group", "aria-label": "Problems" });
  const summary = make("span", { role: "status", id: "json-summary" });
  const position = make("span");
  const status = make("div", { class: "json-status" }, summary, position);
  const element = make("div", { class: "json" }, field.element, problems, status);
  field.input.ariaLabel = label;
  field.input.setAttribute("aria-describedby", summary.id);

  /**
   * @param {Diagnostic[]} diagnostics
   * @param {string} meanwhile what goes on while there are errors
   */
  const showDiagnostics = (diagnostics, meanwhile) => {
    const marks = diagnostics.map((diagnostic) => markOf(field, diagnostic));
    field.marks = marks.filter(({ line }) => line > 0);
    marks.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    problems.replaceChildren(...marks.slice(0, MAX_LISTED).map((mark) => problemRow(field, mark)));
    const worst = ["error", "warning"].find((severity) => marks.some((mark) => mark.severity === severity));
    const count = marks.filter(({ severity }) => severity === worst).length;
    const counted = worst ? `${count} ${worst}${count > 1 ? "s" : ""}` : "No problems";
    const sentence = worst === "error" ? `${counted}. ${meanwhile}` : counted;
    if (summary.textContent !== sentence) summary.textContent = sentence;
    summary.dataset.severity = worst ?? "";
    field.input.ariaInvalid = String(worst === "error");
  };

  const showPosition = () => {
    const { rows, head } = field;
    const line = rows.lines[rows.rowAt(head)];
    position.textContent = `Line ${line}, column ${head - rows.offsetOf(line, 1) + 1}`;
  };
  field.addEventListener("caret", showPosition);
  field.addEventListener("edit", showPosition);

  field.input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const direction = travelKey(event);
    if (direction) travel(direction);
    else if (!takesKey?.(event) && !editingKey(field, event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  field.input.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
  return { element, showDiagnostics };
}

/**
 * @param {Field} field
 * @param {Diagnostic} diagnostic
 */
function markOf({ rows }, { severity, line, column, length, message, suggestion }) {
  const start = rows.offsetOf(line, column);
  const end = start + [...rows.text.slice(start, start + 2 * length)].slice(0, length).join("").length;
  return { severity, line, start, end, message: suggestion ? `${message}; ${suggestion}` : message };
}

/**
 * @param {Field} field
 * @param {ReturnType<typeof markOf>} mark
 */
function problemRow(field, { severity, line, start, end, message }) {
  const place = make("b", {}, line ? `Line ${line}` : severity);
  const row = make(
    "button",
    { type: "button", "data-severity": severity, title: severity },
    place,
    make("span", {}, message),
  );
  row.addEventListener("click", () => {
    if (!line) return;
    field.input.focus({ preventScroll: true });
    field.select(Math.min(start, field.text.length), Math.min(end, field.text.length));
    field.showCaret();
  });
  return row;
}

import { make } from "./dom.js";

/** @import { Diagnostic } from "../pitlane.js" */

/**
 * @typedef {object} Problem
 * @property {string} title
 * @property {string} [summary] a sentence or two
 * @property {string} [text] a program's output, shown with its line breaks
 * @property {Diagnostic[]} [diagnostics]
 * @property {string} [file] what the diagnostics are about
 * @property {boolean} [isBlocking] there is no game behind it, so it cannot be dismissed
 * @property {boolean} [isProgress] work is under way, and nothing is wrong
 */

const maxDiagnostics = 50;
/** The engine cuts a long line this many bytes before the place. */
const excerptLeadBytes = 40;

/** @type {WeakMap<Element, Problems>} */
const byElement = new WeakMap();

/**
 * Shows a message over a game, in place of any earlier one with the same key. null removes it.
 * @param {Element} element
 * @param {string} key
 * @param {Problem | null} problem
 */
export function showProblem(element, key, problem) {
  byElement.get(element)?.show(key, problem);
}

/** The cards that lie over a game while something is wrong. */
export class Problems {
  element = make("div", { class: "problems", part: "problems" });
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();

  /** @param {Element} host */
  constructor(host) {
    byElement.set(host, this);
  }

  /**
   * @param {string} key
   * @param {Problem | null} problem
   */
  show(key, problem) {
    this.#cards.get(key)?.remove();
    this.#cards.delete(key);
    if (!problem) return;
    const card = problemCard(problem, () => this.show(key, null));
    this.#cards.set(key, card);
    this.element.append(card);
  }
}

/**
 * @param {Problem} problem
 * @param {() => void} dismiss
 */
function problemCard({ title, summary, text, diagnostics = [], file = "scene", isBlocking, isProgress }, dismiss) {
  const header = make("div", { class: "problem-header" }, make("strong", {}, title));
  if (!isBlocking) {
    const button = make("button", { type: "button", "aria-label": "Dismiss" }, "×");
    button.addEventListener("click", dismiss);
    header.append(button);
  }
  // It scrolls, so the keyboard must be able to reach it.
  const body = make("div", { class: "problem-body", tabindex: "0" });
  if (summary) body.append(make("p", {}, summary));
  if (text) body.append(make("pre", {}, text));
  const errorsFirst = diagnostics.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  body.append(...errorsFirst.slice(0, maxDiagnostics).map((diagnostic) => diagnosticRow(diagnostic, file)));
  if (diagnostics.length > maxDiagnostics)
    body.append(make("p", {}, `And ${diagnostics.length - maxDiagnostics} more.`));

  const card = make("div", { class: "problem", role: isProgress ? "status" : "alert" }, header);
  card.classList.toggle("blocking", Boolean(isBlocking));
  if (body.hasChildNodes()) card.append(body);
  return card;
}

/**
 * @param {Diagnostic} diagnostic
 * @param {string} file
 */
function diagnosticRow(diagnostic, file) {
  const { severity, line, column, message, suggestion, excerpt } = diagnostic;
  const place = make("span", { class: "place" }, line ? `${file}:${line}:${column}` : file);
  const row = make(
    "div",
    { class: "diagnostic", "data-severity": severity },
    make("div", {}, make("span", { class: "severity" }, severity), " ", place),
    make("div", {}, message),
  );
  if (excerpt) row.append(excerptBlock(diagnostic));
  if (suggestion) row.append(make("div", { class: "suggestion" }, suggestion));
  return row;
}

/**
 * The line at fault, with the place marked.
 * @param {Diagnostic} diagnostic
 */
function excerptBlock({ excerpt = "", line, column, length }) {
  const characters = [...excerpt];
  const start = excerpt.startsWith("…") ? placeInCutLine(excerpt) : Math.min(column - 1, characters.length);
  const end = start + Math.max(length, 1);
  const before = characters.slice(0, start).join("").trimStart();
  const code = make(
    "code",
    {},
    before.length > 48 ? `…${before.slice(-40)}` : before,
    make("mark", {}, characters.slice(start, end).join("") || " "),
    characters.slice(end).join(""),
  );
  return make("pre", { class: "excerpt" }, make("span", { class: "line" }, String(line)), code);
}

/**
 * How many characters of an excerpt that starts with "…" come before the place.
 * @param {string} excerpt
 */
function placeInCutLine(excerpt) {
  const lead = excerpt.slice(1);
  const { read } = new TextEncoder().encodeInto(lead, new Uint8Array(excerptLeadBytes));
  return 1 + [...lead.slice(0, read)].length;
}

import { make } from "../element/dom.js";
import { onDrag } from "../ui/drag.js";
import { clamp } from "../ui/steps.js";
import { textButton } from "./controls.js";

/** @import { ToolContext } from "../element/tools.js" */
/** @import { Model } from "./model.js" */
/** @typedef {"entities" | "inspector" | "text"} PaneName */

/** @type {[PaneName, string][]} */
const tabs = [
  ["entities", "Entities"],
  ["inspector", "Inspector"],
  ["text", "JSON"],
];

/** Lays the panes out: around the picture where there is room, and otherwise one at a time beneath it. */
export class Panes {
  element = make("div", { class: "editor", "data-pane": "entities" });
  textToggle = textButton("code", "JSON", () => this.#showText(!this.element.hasAttribute("data-text")));
  #text = make("section", { class: "text", "aria-label": "JSON" });
  #tabs = tabs.map(([name, label]) => {
    const button = make("button", { type: "button", class: "quiet" }, label);
    button.addEventListener("click", () => this.show(name));
    return button;
  });
  /** @type {Promise<{reveal: (id: string) => unknown} | undefined> | undefined} */
  #textPane;
  #context;
  #model;

  /**
   * @param {ToolContext} context
   * @param {Model} model
   */
  constructor(context, model) {
    this.#context = context;
    this.#model = model;
    this.textToggle.classList.add("quiet", "text-toggle");
    this.#showText(false);
    this.show("entities");
    model.listen(model, "state", () => this.element.classList.toggle("stopped", model.state.stopped));
    model.listen(model.workspace, "selection", this.#revealSelection);
  }

  /** @param {Record<"toolbar" | "tree" | "viewport" | "inspector", HTMLElement>} panes */
  arrange({ toolbar, tree, viewport, inspector }) {
    this.element.append(
      toolbar,
      make("div", { class: "pane-tabs", role: "group", "aria-label": "Pane" }, ...this.#tabs),
      tree,
      this.#splitter("tree", "Width of the entity tree", () => tree.offsetWidth, [1, 0]),
      viewport,
      this.#splitter("text", "Height of the JSON pane", () => this.#text.offsetHeight, [0, -1]),
      this.#text,
      this.#splitter("inspector", "Width of the inspector", () => inspector.offsetWidth, [-1, 0]),
      inspector,
    );
  }

  /** @param {PaneName} pane the one to show where only one fits */
  show(pane) {
    this.element.dataset.pane = pane;
    for (const [i, [name]] of tabs.entries()) this.#tabs[i].ariaPressed = String(name === pane);
    if (pane === "text") this.#showText(true);
  }

  /** @param {boolean} isShown */
  #showText(isShown) {
    this.element.toggleAttribute("data-text", isShown);
    this.textToggle.ariaPressed = String(isShown);
    if (!isShown) return;
    this.#textPane ??= this.#loadText();
    void this.#revealSelection();
  }

  async #loadText() {
    try {
      const pane = (await import("./text/pane.js")).textPane(this.#context);
      this.#text.append(pane.element);
      return pane;
    } catch (error) {
      this.#textPane = undefined;
      this.#model.workspace.report(error);
    }
  }

  #revealSelection = async () => {
    const pane = await this.#textPane;
    const id = this.#model.selection.at(-1);
    if (id !== undefined && this.#text.offsetHeight > 0 && !this.#text.matches(":focus-within")) pane?.reveal(id);
  };

  /**
   * An edge that resizes a pane, by pointer or arrow keys.
   * @param {string} pane
   * @param {string} label
   * @param {() => number} measure
   * @param {[number, number]} growth the direction in which the pane grows
   */
  #splitter(pane, label, measure, [growX, growY]) {
    const [least, most, keyStep] = [140, 800, 16];
    const edge = make("div", { class: `splitter for-${pane}`, role: "separator", tabindex: "0", "aria-label": label });
    Object.assign(edge, {
      ariaOrientation: growX ? "vertical" : "horizontal",
      ariaValueMin: least,
      ariaValueMax: most,
    });
    edge.ariaValueNow = String(least);
    /** @type {(dx: number, dy: number, from?: number) => void} */
    const resize = (dx, dy, from = measure()) => {
      this.element.style.setProperty(`--${pane}-size`, `${clamp(from + dx * growX + dy * growY, least, most)}px`);
      edge.ariaValueNow = String(measure());
    };
    edge.addEventListener("focus", () => resize(0, 0));
    onDrag(edge, (press) => {
      const size = measure();
      return { move: ({ clientX, clientY }) => resize(clientX - press.clientX, clientY - press.clientY, size) };
    });
    edge.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      resize(step[0] * keyStep, step[1] * keyStep);
    });
    return edge;
  }
}

import { make } from "../../element/dom.js";
import { same } from "../../ui/form/values.js";
import { setText } from "../../ui/format.js";
import { iconButton, relabel } from "../../ui/icons.js";
import { ignoreRefusal } from "../../ui/poll.js";
import { workspaceOf } from "../../ui/workspace.js";
import { clearPart } from "./clear-part.js";
import { SideView } from "./side-view.js";
import { Tracer } from "./tracer.js";

/** @import { ToolContext } from "../../element/tools.js" */
/** @import { Timeline } from "../../pitlane.js" */

/**
 * What decides the ticks that the paths cover.
 * @param {Timeline} state
 */
const spanOf = ({ loop, tick }) => loop ?? tick;

/** The note over a rewound game's picture: what to do next, or the key to the paths, and how the work is going. */
export class WhatIf {
  #advice = make("span", { class: "advice" }, "What if? Change any value.");
  #traced = make("b");
  #key = make("span", { class: "path-key" });
  #side = make("button", { type: "button", title: "Look at the paths from the side" }, "Side view");
  #hold = iconButton("pause", "Pause the loop", () => this.#holdLoop());
  #progress = make("div", { role: "progressbar", "aria-label": "Working out the paths" });
  element = make("div", { class: "what-if chip", hidden: "" });
  /** @type {Timeline | null} */
  #state = null;
  #isPressed = false;
  #context;
  #game;
  #tracer;
  #sideView;

  /** @param {ToolContext} context */
  constructor(context) {
    const { game, layer, signal } = context;
    this.#context = context;
    this.#game = game;
    this.#tracer = new Tracer(game, signal);
    this.#sideView = new SideView(context);
    this.#key.append(this.#traced, ...["before", "after"].map((name) => make("span", { class: `path ${name}` }, name)));
    this.element.append(this.#hold, this.#advice, this.#key, this.#side, this.#progress);
    this.#side.addEventListener("click", () => {
      this.#sideView.toggle();
      this.#showPaths();
    });
    layer.addEventListener("pointerdown", () => (this.#isPressed = true), { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      game.ownerDocument.addEventListener(type, () => (this.#isPressed = false), { signal, capture: true });
    }
  }

  /** @param {Timeline | null} state null when the timeline closes */
  show(state) {
    const before = this.#state;
    this.#state = state;
    this.element.hidden = !state?.rewound;
    if (!state?.rewound) {
      this.#tracer.reset();
      return this.#sideView.follow(null);
    }
    const { working, loop, paused } = state;
    if (working !== null || !same(spanOf(state), before && spanOf(before))) this.#tracer.invalidate();
    if (working === null && this.#tracer.isDue) this.#tracer.update().then(() => this.#showPaths(), ignoreRefusal);
    this.#showPaths();
    const [left, right] = clearPart(this.#context);
    this.element.style.setProperty("--middle", String((left + right) / 2));
    this.#hold.hidden = !loop;
    relabel(this.#hold, paused ? "play" : "pause", paused ? "Run the loop" : "Pause the loop");
    this.#progress.hidden = working === null;
    this.#progress.ariaValueNow = String(Math.round((working ?? 1) * 100));
    this.#progress.style.setProperty("--done", String(working ?? 1));
  }

  #showPaths() {
    if (this.element.hidden) return;
    const { paths } = this.#tracer;
    // The editor has a free camera of its own.
    this.#side.hidden = !paths || workspaceOf(this.#game).isEditing;
    this.#sideView.follow(this.#side.hidden ? null : paths, !this.#isPressed);
    this.#side.ariaPressed = String(this.#sideView.isOn);
    this.#key.hidden = !paths?.after.length;
    this.#advice.hidden = !this.#key.hidden;
    setText(this.#traced, paths?.id ?? "");
  }

  #holdLoop() {
    const { loop, paused } = this.#state ?? {};
    if (loop) (paused ? this.#game.loop(loop) : this.#game.pause()).catch(workspaceOf(this.#game).report);
  }
}

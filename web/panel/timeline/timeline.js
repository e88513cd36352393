import { make } from "../../element/dom.js";
import { sceneName } from "../../element/source.js";
import { offerFile } from "../../ui/download.js";
import { setText } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { ignoreRefusal, pollWhileVisible } from "../../ui/poll.js";
import { workspaceOf } from "../../ui/workspace.js";
import { placeLegend } from "./clear-part.js";
import { inSeconds, Track, ticksPerSecond } from "./track.js";
import { WhatIf } from "./what-if.js";

/** @import { ToolContext } from "../../element/tools.js" */
/** @import { TickRange, Timeline } from "../../pitlane.js" */
/** @import { IconName } from "../../ui/icons.js" */

/** How far back a loop starts when the playhead is in the present. */
const usualLoop = 5 * ticksPerSecond;

/** Little moves on the strip while the game plays, so it is read only this often, in milliseconds. */
const presentInterval = 150;

/** @param {number} bytes */
const inMebibytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/**
 * Gives a button a face. Its name is said in full even where there is room for the icon alone.
 * @type {(button: HTMLElement, glyph: IconName, text: string, name: string) => HTMLElement}
 */
function label(button, glyph, text, name) {
  if (button.title === name) return button;
  button.title = button.ariaLabel = name;
  button.replaceChildren(icon(glyph), make("span", {}, text));
  return button;
}

/** The strip along the bottom of the picture. The game keeps its history for as long as this shows. */
export class TimelineStrip {
  element = make("section", { class: "timeline card", "aria-label": "Rewind", hidden: "" });
  #go = make("button", { type: "button", class: "go" });
  #loop = make("button", { type: "button", class: "quiet", "aria-pressed": "false" });
  #export = make("button", { type: "button", class: "quiet" });
  #time = make("span");
  #memory = make("small");
  #track = new Track({ seek: (tick) => this.#seek(tick), loop: (range) => this.#setLoop(range) });
  /** @type {Timeline | null} */
  #state = null;
  /** @type {(() => Promise<unknown>) | null} The latest move of a slider, which waits its turn. */
  #nextMove = null;
  /** @type {Promise<void> | null} */
  #moving = null;
  #isWanted = false;
  #isExporting = false;
  #restsUntil = 0;
  /** Whether the history is this strip's to turn off, and not the page's. */
  #isKeeper = false;
  #context;
  #whatIf;
  #refresh;

  /** @param {ToolContext} context */
  constructor(context) {
    const { game, stage, signal } = context;
    this.#context = context;
    this.#whatIf = new WhatIf(context);
    this.element.append(
      label(this.#go, "pause", "Pause", "Pause the game"),
      label(this.#loop, "loop", "Loop", "Loop a range"),
      this.#track.element,
      make("span", { class: "clock" }, this.#time, this.#memory),
      label(this.#export, "download", "Export", "Export a recording"),
      this.#whatIf.element,
    );
    this.#onClick(this.#go, (state) => (state.paused || state.rewound ? this.#resume() : game.pause()));
    this.#onClick(this.#loop, (state) => game.loop(state.loop ? null : rangeToLoop(state)));
    this.#onClick(this.#export, (state) => this.#download(state));
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && stage.focus({ preventScroll: true }));

    this.#refresh = pollWhileVisible(this.element, { interval: 50, signal }, () => this.#update());
    game.addEventListener("load", () => this.element.hidden || this.#keep(), { signal }); // the engine may be another
    signal.addEventListener("abort", () => this.#close());
  }

  /**
   * A rewound game keeps its strip until it is back in the present, since closing would throw its future away.
   * @param {boolean} isWanted
   */
  setWanted(isWanted) {
    this.#isWanted = isWanted;
    if (isWanted && this.element.hidden) {
      this.element.hidden = false;
      this.#keep();
    } else if (!isWanted && !this.element.hidden && !this.#state?.rewound) this.#close();
  }

  #keep() {
    const { game } = this.#context;
    game
      .timeline()
      .then((state) => {
        if (this.element.hidden) return;
        this.#isKeeper ||= !state.keeping;
        this.#show({ ...state, keeping: true });
        return game.keepHistory(true);
      })
      .catch(ignoreRefusal);
  }

  #close() {
    const { game, stage } = this.#context;
    if (this.element.matches(":focus-within")) stage.focus({ preventScroll: true });
    this.element.hidden = true;
    this.element.classList.remove("rewound");
    if (this.#isKeeper) game.keepHistory(false).catch(ignoreRefusal);
    this.#isKeeper = false;
    this.#state = null;
    this.#whatIf.show(null);
  }

  async #update() {
    if (!this.#state?.rewound && performance.now() < this.#restsUntil) return;
    this.#restsUntil = performance.now() + presentInterval;
    const state = await this.#context.game.timeline();
    if (this.element.hidden || this.#moving) return;
    placeLegend(this.#context);
    this.#show(state);
    this.#whatIf.show(state);
    this.setWanted(this.#isWanted);
  }

  /** @param {Timeline} state */
  #show(state) {
    this.#state = state;
    const { first, last, tick, loop, paused, bytes, limit } = state;
    const { classList } = this.element;
    const isPast = classList.toggle("rewound", state.rewound);
    const isEmpty = classList.toggle("empty", last <= first);
    classList.toggle("looping", loop !== null);
    if (isPast) classList.add("tried");

    if (isPast) label(this.#go, "play", "Resume here", "Resume here, dropping what came after");
    else if (paused) label(this.#go, "play", "Resume", "Resume the game");
    else label(this.#go, "pause", "Pause", "Pause the game");
    this.#go.classList.toggle("primary", isPast);
    this.#loop.ariaPressed = String(loop !== null);
    this.#loop.ariaDisabled = String(isEmpty);
    this.#export.ariaDisabled = String(isEmpty || this.#isExporting);
    setText(this.#time, isPast ? `−${inSeconds(last - tick)}` : state.keeping ? "Now" : "Off");
    setText(this.#memory, inMebibytes(bytes));
    this.#memory.title = `The last ${inSeconds(last - first)} take ${inMebibytes(bytes)} of at most ${inMebibytes(limit)}.`;
    this.#track.show(state);
  }

  /** @param {number} tick */
  #seek(tick) {
    this.#moveSlider({ tick, paused: true, rewound: true }, () => this.#context.game.seek(tick));
  }

  /** @param {TickRange} loop */
  #setLoop(loop) {
    this.#moveSlider({ loop }, () => this.#context.game.loop(loop));
  }

  /**
   * Shows a move at once. The game makes at most one a frame, and skips those that were overtaken meanwhile.
   * @param {Partial<Timeline>} change
   * @param {() => Promise<unknown>} call
   */
  #moveSlider(change, call) {
    if (!this.#state || this.#state.last <= this.#state.first) return;
    this.#show({ ...this.#state, ...change });
    this.#nextMove = call;
    this.#moving ??= this.#makeMoves();
  }

  async #makeMoves() {
    while (this.#nextMove) {
      const call = this.#nextMove;
      this.#nextMove = null;
      await call().catch(workspaceOf(this.#context.game).report);
      await new Promise(requestAnimationFrame);
    }
    this.#moving = null;
  }

  /**
   * @param {HTMLElement} button
   * @param {(state: Timeline) => Promise<unknown>} action
   */
  #onClick(button, action) {
    const { game } = this.#context;
    button.addEventListener("click", () => {
      if (button.ariaDisabled === "true") return;
      Promise.resolve(this.#moving)
        .then(() => game.timeline())
        .then(action)
        .then(() => {
          this.#restsUntil = 0;
          return this.#refresh();
        }, workspaceOf(game).report);
    });
  }

  /** Whoever resumes is about to play, so the game gets the keys, and on a phone its stick. */
  async #resume() {
    const { game, stage } = this.#context;
    await game.resume();
    stage.focus({ preventScroll: true });
  }

  /** @param {Timeline} state */
  async #download({ loop, first, last }) {
    const { game } = this.#context;
    // A minute takes seconds to simulate again, which would otherwise invite a second press.
    this.#isExporting = true;
    this.#export.ariaDisabled = "true";
    label(this.#export, "download", "Exporting…", "Exporting a recording");
    const recording = await (loop ? game.recording(loop) : game.recording()).finally(() => {
      this.#isExporting = false;
      label(this.#export, "download", "Export", "Export a recording");
    });
    const name = `${sceneName(game.sceneURL).replace(/\.[^.]*$/, "")}.recording.json`;
    offerFile(new Blob([JSON.stringify(recording)], { type: "application/json" }), name);
    workspaceOf(game).toast(`Downloaded ${name}: ${inSeconds(loop ? loop.to - loop.from : last - first)} of play.`);
  }
}

/**
 * From the playhead on, or else the last moments.
 * @param {Timeline} state
 */
function rangeToLoop({ first, last, tick }) {
  return { from: tick < last ? tick : Math.max(first, last - usualLoop), to: last };
}

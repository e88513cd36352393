// Says over the picture that a recording is playing, and how it went. Only a page that replays loads this.

import { adoptStyles, make } from "./dom.js";

/** @import { ReplayStatus } from "../pitlane.js" */
/** @import { View } from "./view.js" */

const styles = /* css */ `
.replay {
  position: absolute;
  top: 10px;
  left: 10px;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 8px;
  max-width: calc(100% - 70px);
  font-variant-numeric: tabular-nums;
}
.replay strong { font-weight: 600; }
.replay strong::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 50%; background: var(--accent); }
.replay[data-verdict="same"] strong::before { background: #8fe0ac; }
.replay[data-verdict="diverged"] strong::before { background: #ff8585; }
.replay span { color: #c5cad6; }
.replay button { padding: 3px 10px; border: 0; border-radius: 6px; background: #3a3f4d; color: inherit; font: inherit; cursor: pointer; pointer-events: auto; }
.replay button:hover { background: #4b5163; }
.replay button:focus-visible { outline: 2px solid var(--accent); }
.frame:has(.replay) :is(.hints, .legend, .stick) { display: none; }
[data-touch][data-active] .replay { top: 60px; }
.frame:has(.replay) .problems { padding-top: 56px; }
`;

/** @param {number} ticks */
function clock(ticks) {
  const seconds = Math.round(ticks / 60);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class ReplayBadge {
  #title = make("strong", { role: "status" });
  #time = make("span");
  #again = make("button", { type: "button" }, "Watch again");
  #playOn = make("button", { type: "button" }, "Play from here");
  #element = make("div", { class: "replay chip", part: "replay" }, this.#title, this.#time, this.#again, this.#playOn);
  /** @type {string | undefined} */
  #shownDivergence;
  #view;

  /**
   * @param {View} view
   * @param {{again: () => unknown, playOn: () => unknown}} actions
   */
  constructor(view, { again, playOn }) {
    this.#view = view;
    adoptStyles(view.root, styles);
    this.#again.addEventListener("click", again);
    this.#playOn.addEventListener("click", () => {
      view.stage.focus({ preventScroll: true });
      playOn();
    });
  }

  /** @param {ReplayStatus | null} status */
  show(status) {
    const { divergence } = status ?? {};
    if (divergence?.message !== this.#shownDivergence) {
      const summary = divergence?.message.replace(/^./, (first) => first.toUpperCase());
      this.#view.problems.show("replay", summary ? { title: "This is not the run that was recorded", summary } : null);
    }
    this.#shownDivergence = divergence?.message;
    if (!status) return this.#element.remove();

    const { state, from, to, tick } = status;
    const hasEnded = state === "ended";
    const title = hasEnded ? "Replay ended" : "Replay";
    if (this.#title.textContent !== title) this.#title.textContent = title;
    const progress = hasEnded ? "" : `${clock(tick - from)} / ${clock(to - from)}`;
    const verdict = divergence ? `diverged by ${clock(divergence.tick - from)}` : hasEnded ? "as recorded" : "";
    this.#time.textContent = [progress, verdict].filter(Boolean).join(" · ");
    this.#element.dataset.verdict = divergence ? "diverged" : hasEnded ? "same" : "";
    this.#again.hidden = this.#playOn.hidden = !hasEnded;
    if (!this.#element.isConnected) this.#view.leaveButton.after(this.#element);
  }
}

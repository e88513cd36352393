import { make } from "../element/dom.js";
import { setText } from "../ui/format.js";
import { ignoreRefusal, pollWhileVisible } from "../ui/poll.js";

/** @import { PitlaneGame } from "../pitlane.js" */

/** Browsers blur their clock, so each figure is a running mean over about this many ticks. */
const memory = 120;

/** @param {number} milliseconds */
const duration = (milliseconds) => `${milliseconds.toFixed(3)} ms`;

/**
 * The time that each system in use takes in a tick. The engine is timed only while this can be seen.
 * @param {PitlaneGame} game
 * @param {AbortSignal} signal
 */
export function systemTimes(game, signal) {
  const total = make("p", { class: "muted" }, "Play or step to measure.");
  const list = make("ol");
  const element = make("div", { class: "systems" }, total, list);
  /** @type {Map<string, number>} */
  const means = new Map();
  let measured = 0;

  const onHidden = () => game.profile(false).catch(ignoreRefusal);
  pollWhileVisible(element, { interval: 500, signal, onHidden }, async () => {
    const [{ ticks, systems }, { components }] = await Promise.all([game.profile(true), game.inspect()]);
    if (!ticks) return;
    for (const { name, milliseconds } of systems) {
      means.set(name, ((means.get(name) ?? 0) * measured + milliseconds) / (measured + ticks));
    }
    measured = Math.min(memory, measured + ticks);
    const sum = [...means.values()].reduce((a, b) => a + b, 0);
    setText(total, `${duration(sum)} a tick, in running order`);
    const shown = [...means].filter(([name, mean]) => mean >= 0.05 || components.some((used) => used.name === name));
    shown.push(["All others", Math.max(0, sum - shown.reduce((part, [, mean]) => part + mean, 0))]);
    list.replaceChildren(
      ...shown.map(([name, mean]) => {
        const row = make("li", {}, make("span", {}, name), make("span", {}, duration(mean)));
        row.style.setProperty("--share", String(sum ? mean / sum : 0));
        return row;
      }),
    );
  });
  return element;
}

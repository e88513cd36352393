import { make } from "../element/dom.js";
import { setText } from "../ui/format.js";
import { iconButton, relabel } from "../ui/icons.js";
import { pollWhileVisible } from "../ui/poll.js";
import { workspaceOf } from "../ui/workspace.js";

/** @import { ToolContext } from "../element/tools.js" */

const speeds = [0.1, 0.25, 0.5, 1, 2, 4];

/**
 * Pause, step, restart, speed, undo and redo.
 * @param {ToolContext} context
 */
export function transport({ game, signal }) {
  const workspace = workspaceOf(game);
  /** @param {() => Promise<unknown>} call */
  const run = (call) => () => call().then(() => refresh(), workspace.report);

  const pause = iconButton(
    "pause",
    "Pause",
    run(async () => ((await game.stats()).paused ? game.resume() : game.pause())),
  );
  const step = iconButton(
    "step",
    "Step one tick",
    run(() => game.pause().then(() => game.step(1))),
  );
  const restart = iconButton(
    "restart",
    "Restart",
    run(() => game.restart()),
  );
  const undo = iconButton(
    "undo",
    "Undo",
    run(() => game.undo()),
  );
  const redo = iconButton(
    "redo",
    "Redo",
    run(() => game.redo()),
  );
  const speed = make(
    "select",
    { "aria-label": "Speed", title: "Speed" },
    ...speeds.map((x) => new Option(`${x}×`, `${x}`)),
  );
  speed.addEventListener(
    "change",
    run(() => game.setTimeScale(Number(speed.value))),
  );
  const tick = make("span", { class: "tick muted" });
  const element = make("div", { class: "transport" }, pause, step, restart, speed, tick, undo, redo);

  let shownScale = -1;
  const refresh = pollWhileVisible(element, { interval: 200, signal }, async () => {
    const stats = await game.stats();
    relabel(pause, stats.paused ? "play" : "pause", stats.paused ? "Resume" : "Pause");
    pause.classList.toggle("paused", stats.paused);
    setText(tick, `tick ${stats.tick}`);
    // Not `disabled`, which would drop the focus of someone who has just undone the last step.
    undo.ariaDisabled = String(!stats.canUndo);
    redo.ariaDisabled = String(!stats.canRedo);
    if (stats.timeScale === shownScale) return;
    shownScale = stats.timeScale;
    speed.length = speeds.length;
    if (!speeds.includes(shownScale)) speed.add(new Option(`${shownScale}×`, `${shownScale}`));
    speed.value = `${shownScale}`;
  });
  return element;
}

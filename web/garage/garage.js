// The garage page: a model's operations beside a turntable.

import { Field } from "../editor/text/field.js";
import { textSheet } from "../editor/text/sheet.js";
import { styles as textStyles } from "../editor/text/styles.js";
import { adoptStyles, make } from "../element/dom.js";
import { changes } from "../element/instances.js";
import { styles as saveStyles } from "../save/styles.js";
import { iconFrom } from "../ui/icons.js";
import { isSaveKey, travelKey } from "../ui/keys.js";
import { workspaceOf } from "../ui/workspace.js";
import { Actions } from "./actions.js";
import { bar, button } from "./bar.js";
import { Builder } from "./builder.js";
import { ModelFile } from "./file.js";
import { gauges } from "./gauges.js";
import { History } from "./history.js";
import { styles } from "./styles.js";
import { Turntable, viewpoints } from "./turntable.js";

const moon = "M13.5 9.5A6 6 0 016.5 2.5a6 6 0 107 7";
const orbit = "M11 4.3c2.1.5 3.5 1.5 3.5 2.7 0 1.7-2.9 3-6.5 3S1.5 8.7 1.5 7C1.5 5.8 2.9 4.8 5 4.3M6.5 8l2 2-2 2";

/** Fills the page with the model that its address names, or else with a new car. */
export async function showGarage() {
  const turntable = new Turntable((error) => workspace.report(error));
  const { game } = turntable;
  const workspace = workspaceOf(game);
  const field = new Field();
  const history = new History(field);
  const file = new ModelFile(new URLSearchParams(location.search).get("garage") || null, history);
  const sheet = textSheet(field, { label: "Operations", travel: (direction) => history.travel(direction) });
  const measures = gauges(turntable);
  const waiting = make("p", { class: "waiting", role: "status" }, "Building the model…");

  const builder = new Builder(game.model, history, ({ text, built, diagnostics }) => {
    if (built) {
      turntable.show(built);
      measures.show(built);
    }
    waiting.hidden = builder.lastGood !== null;
    waiting.textContent = "There is no model to show yet.";
    if (text !== history.text) return;
    const shown = built ? "The turntable shows a draft." : "The turntable shows the last good model.";
    sheet.showDiagnostics(diagnostics, builder.lastGood ? shown : "");
    sheet.element.ariaBusy = "false";
  });
  history.addEventListener("change", () => {
    sheet.element.ariaBusy = "true";
    builder.schedule();
  });

  const actions = new Actions(game, file, builder);
  // Until the file has been read there is nothing to act on, and one action may be waiting for an answer.
  let isBusy = true;
  const run = async (/** @type {keyof Actions} */ action) => {
    if (isBusy) return;
    isBusy = true;
    await actions[action]().catch(workspace.report);
    isBusy = false;
  };
  document.addEventListener("keydown", (event) => {
    const direction = travelKey(event);
    if (direction) history.travel(direction);
    else if (isSaveKey(event)) void run("save");
    else return;
    event.preventDefault();
  });
  file.addEventListener("notice", (event) => workspace.toast(/** @type {CustomEvent} */ (event).detail));

  const picture = make("div", { class: "picture" }, game, waiting, viewControls(turntable));
  const main = make("main", {}, picture, measures.element, sheet.element);
  const layer = make("div", { class: "garage" }, bar(file, history, run), main);
  // A root of its own keeps the gallery's styles and the tools' apart.
  const root = document.body.appendChild(make("div")).attachShadow({ mode: "open" });
  const addStyles = (/** @type {string} */ css) => adoptStyles(root, css);
  workspace.dress({ layer, addStyles, signal: new AbortController().signal });
  for (const css of [textStyles, saveStyles, styles]) addStyles(css);
  root.append(layer);
  new ResizeObserver(() => field.refresh()).observe(field.element);

  field.input.disabled = true;
  try {
    await file.open();
  } catch (error) {
    waiting.textContent = `${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`;
    return;
  }
  field.input.disabled = isBusy = false;
  changes.addEventListener("files", () => file.look());
  await builder.now();
}

/** @param {Turntable} turntable */
function viewControls(turntable) {
  /** @type {(outline: string, label: string, isOn: boolean, set: (isOn: boolean) => void) => HTMLElement} */
  const toggle = (outline, label, isOn, set) => {
    const flip = () => {
      element.ariaPressed = String(element.ariaPressed !== "true");
      set(element.ariaPressed === "true");
    };
    const element = button({ "aria-pressed": String(isOn) }, flip, iconFrom(outline), label);
    set(isOn);
    return element;
  };
  const turns = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const turn = toggle(orbit, "Turn", turns, (isOn) => turntable.setTurning(isOn));
  const night = toggle(moon, "Night", false, (isOn) => turntable.setNight(isOn));
  // Whoever asks for a view wants it to hold still.
  turntable.addEventListener("aim", () => turn.ariaPressed === "true" && turn.click());
  const views = Object.entries(viewpoints).map(([name, angles]) => button({}, () => turntable.lookFrom(angles), name));
  return make(
    "div",
    { class: "views" },
    make("div", { role: "group", "aria-label": "View" }, ...views),
    make("div", {}, turn, night),
  );
}

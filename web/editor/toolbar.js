import { make } from "../element/dom.js";
import { editorIcon, textButton, toolButton } from "./controls.js";
import { sizeHandles } from "./transforms.js";

/** @import { Commands } from "./commands.js" */
/** @import { Mode, Model } from "./model.js" */

/** @type {{mode: Mode, label: string, key: string, unit: string}[]} */
export const modes = [
  { mode: "move", label: "Move", key: "W", unit: "m" },
  { mode: "rotate", label: "Rotate", key: "E", unit: "°" },
  { mode: "size", label: "Size", key: "R", unit: "m" },
];

/** @type {(label: string, ...controls: HTMLElement[]) => HTMLElement} */
export const group = (label, ...controls) =>
  make("div", { class: "group", role: "group", "aria-label": label }, ...controls);

/**
 * Play, stop and step.
 * @param {Model} model
 * @param {Commands} commands
 * @param {() => void} giveKeys
 */
export function playControls(model, commands, giveKeys) {
  const play = textButton("play", "Play", async (event) => {
    await (model.state.paused ? commands.play() : commands.pause());
    if (event.detail > 0) giveKeys(); // someone who came by Tab keeps their place
  });
  const stop = textButton("stop", "Stop", () => commands.stop());
  play.classList.add("play");
  stop.title = "Back to tick 0, with your edits kept";
  model.listen(model, "state", () => {
    const { paused, stopped } = model.state;
    play.replaceChildren(editorIcon(paused ? "play" : "pause"), make("span", {}, paused ? "Play" : "Pause"));
    play.classList.toggle("primary", paused);
    stop.ariaPressed = String(stopped);
  });
  return group("Time", play, stop, toolButton("step", "Step one tick", commands.step));
}

/** @type {(model: Model, commands: Commands) => HTMLElement} */
export function historyControls(model, commands) {
  const undo = toolButton("undo", "Undo", commands.undo, "Ctrl+Z");
  const redo = toolButton("redo", "Redo", commands.redo, "Ctrl+Shift+Z");
  // Not disabled outright, which would throw the focus away at the end of the history.
  model.listen(model, "state", () => {
    undo.ariaDisabled = String(!model.state.canUndo);
    redo.ariaDisabled = String(!model.state.canRedo);
  });
  return group("History", undo, redo);
}

/**
 * The gizmo's mode and snapping.
 * @param {Model} model
 */
export function gizmoControls(model) {
  const { tool } = model;
  const buttons = modes.map(({ mode, label, key }) => toolButton(mode, label, () => model.setTool({ mode }), key));
  const snap = toolButton("snap", "Snap", () => model.setTool({ snaps: !tool.snaps }), "or hold Ctrl");
  const step = make("input", {
    type: "number",
    min: "0.001",
    step: "any",
    "aria-label": "Snap step",
    title: "Snap step",
  });
  const unit = make("span", { class: "muted" });
  const sized = make("select", { "aria-label": "Size of", title: "Whose size the gizmo changes" });
  step.addEventListener("change", () => {
    const isValid = step.validity.valid && step.valueAsNumber > 0;
    model.setTool(isValid ? { steps: { ...tool.steps, [tool.mode]: step.valueAsNumber } } : {});
  });
  sized.addEventListener("change", () => model.setTool({ sized: sized.value }));

  const showSized = () => {
    const entity = model.view?.selection[0];
    const names = entity?.handles.filter(({ size }) => size.some(Boolean)).map(({ component }) => component) ?? [];
    sized.hidden = tool.mode !== "size" || names.length < 2;
    if (sized.hidden || !entity) return;
    if (sized.textContent !== names.join("")) sized.replaceChildren(...names.map((name) => new Option(name)));
    sized.value = sizeHandles(entity, tool.sized).component;
  };
  const show = () => {
    for (const [i, { mode }] of modes.entries()) buttons[i].ariaPressed = String(mode === tool.mode);
    snap.ariaPressed = String(tool.snaps);
    step.value = String(tool.steps[tool.mode]);
    unit.textContent = modes.find(({ mode }) => mode === tool.mode)?.unit ?? "";
    showSized();
  };
  model.listen(model, "tool", show);
  model.listen(model, "view", showSized);
  show();
  return group("Gizmo", ...buttons, sized, snap, make("span", { class: "snap-step" }, step, unit));
}

/** @type {(model: Model, commands: Commands) => HTMLElement} */
export function cameraControls(model, commands) {
  const free = toolButton("camera", "Free camera", () => model.look(model.view?.free ? null : model.camera), "C");
  model.listen(model, "view", () => {
    free.ariaPressed = String(model.view?.free);
  });
  const frame = toolButton("frame", "Frame the selection", () => commands.frameSelection(), "F");
  return group("Camera", free, frame);
}

import { make } from "../../element/dom.js";
import { onDrag } from "../drag.js";
import { format } from "../format.js";
import { clamp, parseNumber, sliderRange, snap, stepOf } from "../steps.js";
import { textField } from "./text-field.js";

/** @import { PropDescription } from "../../pitlane.js" */
/** @import { Binding, Widget } from "./widgets.js" */

/** @type {Record<string, number>} */
const stepsByKey = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 };

/**
 * A typed number that the up and down keys step.
 * @param {PropDescription} prop
 * @param {Binding} binding
 */
function numberField(prop, binding) {
  let value = 0;
  const field = textField(binding.label, (text) =>
    binding.enter(() => (prop.optional && !text.trim() ? null : parseNumber(text))),
  );
  const input = /** @type {HTMLElement} */ (field.input);
  if ((prop.min ?? -1) >= 0) input.inputMode = "decimal"; // that keypad may have no minus

  /** @param {number} next */
  function dragTo(next) {
    value = clamp(next, prop.min, prop.max);
    field.show(format(value));
    field.discard();
    binding.drag(value);
    return value;
  }

  function typedOrShown() {
    try {
      return input.hasAttribute("data-half-typed") ? parseNumber(field.input.value) : value;
    } catch {
      return value;
    }
  }

  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const step = stepOf(prop, event.shiftKey);
    dragTo(snap(typedOrShown() + stepsByKey[event.key] * step, step));
  });
  for (const type of ["keyup", "blur"]) input.addEventListener(type, binding.release);

  return {
    input,
    dragTo,
    value: () => value,
    /** @type {(now: number | null, mixed: boolean) => void} */
    show(now, mixed) {
      value = now ?? 0;
      field.show(mixed || now === null ? "" : format(now), mixed ? "mixed" : now === null ? "none" : "");
    },
  };
}

/** @type {(prop: PropDescription, binding: Binding) => Widget} */
export function numberWidget(prop, binding) {
  const range = sliderRange(prop);
  const field = numberField(prop, { ...binding, drag });
  const box = make("label", { class: "field" }, field.input, make("span", { class: "unit" }, prop.unit ?? ""));
  const slider = make("div", { class: "slider", role: "slider", tabindex: "0", "aria-label": binding.label });
  const [low, high] = range ?? [0, 1];
  const share = (/** @type {number} */ value) => String(clamp((value - low) / (high - low), 0, 1));

  /** @type {(value: number | null, mixed: boolean) => void} */
  function place(value, mixed) {
    const text = mixed ? "mixed" : `${format(value)} ${prop.unit ?? ""}`.trim();
    if (slider.ariaValueText === text) return;
    slider.ariaValueText = text;
    slider.ariaValueMin = String(Math.min(low, value ?? low));
    slider.ariaValueMax = String(Math.max(high, value ?? high));
    slider.ariaValueNow = String(value ?? low);
    slider.classList.toggle("vague", mixed || value === null);
    slider.style.setProperty("--at", share(value ?? low));
  }

  /** @param {number} value */
  function drag(value) {
    place(value, false);
    binding.drag(value);
  }

  onDrag(slider, (press) => {
    const { left, width } = slider.getBoundingClientRect();
    /** @param {PointerEvent} event */
    const move = ({ clientX, shiftKey }) =>
      field.dragTo(clamp(snap(low + ((clientX - left) / width) * (high - low), stepOf(prop, shiftKey)), low, high));
    // A finger may only be scrolling past, which the browser says by cancelling it.
    let isDragging = press.pointerType !== "touch";
    if (isDragging) move(press);
    return {
      move(event) {
        isDragging ||= Math.abs(event.clientX - press.clientX) > 6;
        if (isDragging) move(event);
      },
      end(event) {
        if (!isDragging && event.type === "pointerup") move(event);
        binding.release();
      },
    };
  });
  slider.addEventListener("keydown", (event) => {
    const step = stepOf(prop, event.shiftKey);
    const from = field.value();
    const to = { Home: low, End: high }[event.key] ?? snap(from + stepsByKey[event.key] * step, step);
    if (Number.isNaN(to) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.dragTo(clamp(to, Math.min(low, from), Math.max(high, from)));
  });
  for (const type of ["keyup", "blur"]) slider.addEventListener(type, binding.release);

  return {
    element: make("div", { class: "control number" }, ...(range ? [slider, box] : [box])),
    show({ value, mixed }, live) {
      field.show(value, mixed);
      place(value, mixed);
      const hasMarker = typeof live?.value === "number" && !live.mixed;
      slider.classList.toggle("has-live", hasMarker);
      if (hasMarker) slider.style.setProperty("--live", share(live.value));
    },
  };
}

/** @type {(prop: PropDescription, binding: Binding) => Widget} */
export function vectorWidget(prop, binding) {
  let whole = [0, 0, 0];
  const axes = ["x", "y", "z"].map((axis, i) => {
    // An optional vector may have no other axes to keep, so it is written whole.
    const part = prop.optional ? undefined : axis;
    const toWrite = (/** @type {number} */ value) => (part ? value : whole.with(i, value));
    const field = numberField(
      { ...prop, optional: false },
      {
        ...binding,
        label: `${binding.label} ${axis}`,
        enter: (read) => binding.enter(() => toWrite(read()), part),
        drag: (value) => binding.drag(toWrite(value), part),
      },
    );
    const grip = make("span", { class: `axis ${axis}`, title: "Drag to change", "aria-hidden": "true" }, axis);
    onDrag(grip, (press) => {
      let [exact, lastX] = [field.value(), press.clientX];
      return {
        move({ clientX, shiftKey }) {
          if (clientX === lastX) return;
          const step = stepOf(prop, shiftKey);
          exact = clamp(exact + (clientX - lastX) * step, prop.min, prop.max);
          lastX = clientX;
          field.dragTo(snap(exact, step));
        },
        end: binding.release,
      };
    });
    return { field, box: make("div", { class: "field" }, grip, field.input) };
  });
  return {
    element: make("div", { class: "control vector" }, ...axes.map(({ box }) => box)),
    show({ value, mixed, ranges }) {
      whole = value ?? [0, 0, 0];
      for (const [i, { field }] of axes.entries()) {
        const isSameAxis = !prop.optional && ranges && ranges[i][0] === ranges[i][1];
        field.show(value?.[i] ?? null, mixed && !isSameAxis);
      }
    },
  };
}

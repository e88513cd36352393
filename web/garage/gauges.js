import { make } from "../element/dom.js";
import { sizeOf } from "../model/stage.js";
import * as words from "./words.js";

/** @import { Built } from "./builder.js" */
/** @import { Turntable } from "./turntable.js" */

/**
 * The sliders that pose the wheels, and what was measured of the model on the turntable.
 * @param {Turntable} turntable
 */
export function gauges(turntable) {
  /** @type {Built["wheels"][number] | undefined} The wheel whose angle the slider reads out. */
  let front;
  const pose = () => turntable.setPose({ steer: steering.value(), travel: suspension.value() });
  const steering = slider("Steering", (angle) => words.steering(shownAngle(angle, front?.visual)), pose);
  const suspension = slider("Suspension", words.travel, pose);
  const [verdict, detail] = [make("b"), make("span")];
  const showMe = make("button", { type: "button", title: "Pose the wheels where the gap is smallest" }, "Show me");
  const clearance = make("div", { class: "clearance" }, make("p", { role: "status" }, verdict, " ", detail), showMe);
  const facts = make("dl", { class: "facts" });
  const sliders = make("div", { class: "sliders" }, steering.element, suspension.element);
  const element = make("section", { class: "gauges", "aria-label": "Wheels and size", hidden: "" });
  element.append(sliders, clearance, facts);

  /** @param {Built} built */
  function show({ report, bounds, glb, wheels }) {
    element.hidden = false;
    front = wheels.find(({ connection }) => connection === "wheel_front_left");
    const [left, , , right] = report.motion;
    steering.limit(left?.steer ?? 0, right?.steer ?? 0);
    suspension.limit(right?.suspension ?? 0, left?.suspension ?? 0);
    pose();

    const said = left ? words.clearance(report.clearance) : withoutWheels(wheels.length);
    clearance.dataset.tone = said.tone;
    // A status is read out whenever it is written.
    if (verdict.textContent !== said.verdict) verdict.textContent = said.verdict;
    if (detail.textContent !== said.detail) detail.textContent = said.detail;
    const [tightest] = report.clearance;
    showMe.hidden = !left || !tightest?.against;
    showMe.onclick = () => {
      // The report has the angle that is shown, and the slider the one that the driver asks for.
      const gain = wheels.find(({ connection }) => connection === tightest.connection)?.visual?.steer_gain;
      steering.set(tightest.steer / (gain || 1));
      suspension.set(tightest.travel);
      pose();
      const ahead = tightest.connection.includes("front") ? 0.35 : -0.35;
      turntable.lookFrom({ alpha: tightest.connection.endsWith("left") ? ahead : Math.PI - ahead, beta: 1.48 });
    };

    const [width, height, length] = sizeOf(bounds).map((metres) => Number(metres.toPrecision(3)));
    const rows = {
      Triangles: report.counts.triangles.toLocaleString("en"),
      "Length × width × height": `${length} × ${width} × ${height} m`,
      Lights: String(report.counts.lights),
      GLB: words.bytes(glb.length),
    };
    const fact = (/** @type {string[]} */ [name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, value));
    facts.replaceChildren(...Object.entries(rows).map(fact));
  }
  return { element, show };
}

/**
 * For the reading only, which should agree with the clearance line. The game poses the wheels by itself.
 * @param {number} angle
 * @param {Built["wheels"][number]["visual"]} visual
 */
function shownAngle(angle, visual) {
  return visual ? Math.sign(angle) * Math.min(Math.abs(angle) * visual.steer_gain, visual.steer_max) : angle;
}

/** @param {number} bound how many wheels have a binding */
function withoutWheels(bound) {
  if (bound) return { tone: "warning", verdict: "The wheels are unfinished.", detail: "Mend the errors to move them." };
  return { tone: "", verdict: "No wheels are bound.", detail: "Bind four with “vehicle_wheel” to see them steer." };
}

/**
 * A slider whose middle is 0, however unequal its two sides.
 * @param {string} name
 * @param {(value: number) => string} describe
 * @param {() => void} onInput
 */
function slider(name, describe, onInput) {
  const STEPS = 20;
  const input = make("input", { type: "range", min: `${-STEPS}`, max: `${STEPS}`, value: "0", "aria-label": name });
  const reading = make("span", { class: "reading", "aria-hidden": "true" });
  let [least, most] = [0, 0];
  const value = () => (Math.abs(input.valueAsNumber) / STEPS) * (input.valueAsNumber < 0 ? least : most);
  const read = () => {
    reading.textContent = input.ariaValueText = describe(value());
  };
  /** @param {number} wanted */
  const set = (wanted) => {
    input.valueAsNumber = Math.round((STEPS * wanted) / Math.abs((wanted < 0 ? least : most) || 1));
    read();
  };
  input.addEventListener("input", () => {
    read();
    onInput();
  });
  input.addEventListener("dblclick", () => {
    set(0);
    onInput();
  });
  return {
    element: make("label", {}, make("span", {}, name), reading, input),
    value,
    set,
    /** @type {(low: number, high: number) => void} */
    limit(low, high) {
      [least, most] = [low, high];
      input.disabled = low === high;
      read();
    },
  };
}

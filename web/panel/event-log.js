import { make } from "../element/dom.js";
import { format } from "../ui/format.js";
import { iconButton } from "../ui/icons.js";
import { ignoreRefusal, pollWhileVisible } from "../ui/poll.js";
import { workspaceOf } from "../ui/workspace.js";

/** @import { Json, PitlaneGame } from "../pitlane.js" */
/** @typedef {{name: string, tick: number, data: Json}} Entry */

const mostKept = 1000;
const mostShown = 100;

/**
 * An event passes if it holds any of the plain words, and none of those that start with a minus.
 * @param {string} query
 * @returns {(entry: Entry) => boolean}
 */
function filterFor(query) {
  const words = query.toLowerCase().replaceAll("*", "").split(/\s+/).filter(Boolean);
  const wanted = words.filter((word) => !word.startsWith("-"));
  const unwanted = words.filter((word) => /^-./.test(word)).map((word) => word.slice(1));
  if (!words.length) return () => true;
  return ({ name, data }) => {
    const text = `${name} ${JSON.stringify(data)}`.toLowerCase();
    const holds = (/** @type {string} */ word) => text.includes(word);
    return (!wanted.length || wanted.some(holds)) && !unwanted.some(holds);
  };
}

/** @param {Entry} entry */
function line({ name, tick, data }) {
  const isRecord = data?.constructor === Object;
  const fields = isRecord ? Object.entries(data).map(([key, value]) => `${key}: ${format(value, 2)}`) : [format(data)];
  const detail = make("span", { class: "muted" }, fields.join(" · "));
  return make("li", {}, make("span", { class: "muted" }, String(tick)), make("b", {}, name), detail);
}

/**
 * The game's events as they happen, newest last, and a form to emit one.
 * @param {PitlaneGame} game
 * @param {AbortSignal} signal
 */
export function eventLog(game, signal) {
  /** @type {Entry[]} */
  let kept = [];
  /** @type {Entry[]} */
  let fresh = [];
  let passes = filterFor("");
  const list = make("ol");
  const scroller = make("div", { class: "lines", role: "group", "aria-label": "Events heard", tabindex: "0" }, list);
  const filter = make("input", { type: "search", "aria-label": "Filter events", placeholder: "Filter: van -keyboard" });
  const hold = iconButton("pause", "Hold the log", () => {
    hold.ariaPressed = String(hold.ariaPressed !== "true");
  });
  hold.ariaPressed = "false";
  const clear = iconButton("trash", "Clear the log", () => {
    kept = [];
    rebuild();
  });

  function flush() {
    if (!fresh.length) return;
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 20;
    list.append(...fresh.slice(-mostShown).map(line));
    fresh = [];
    while (list.children.length > mostShown) list.firstChild?.remove();
    if (isAtEnd) scroller.scrollTop = scroller.scrollHeight;
  }

  function rebuild() {
    passes = filterFor(filter.value);
    fresh = kept.filter(passes);
    list.replaceChildren();
    flush();
  }

  const stop = game.on("*", (data, name, tick) => {
    if (hold.ariaPressed === "true") return;
    const entry = { name, tick, data };
    if (kept.push(entry) > 2 * mostKept) kept = kept.slice(-mostKept);
    if (passes(entry) && fresh.push(entry) > 2 * mostShown) fresh = fresh.slice(-mostShown);
  });
  signal.addEventListener("abort", stop);
  filter.addEventListener("input", rebuild);
  pollWhileVisible(scroller, { interval: 120, signal }, async () => flush());
  return make("div", { class: "log" }, make("div", { class: "across" }, filter, hold, clear), scroller, emitForm(game));
}

/** @param {PitlaneGame} game */
function emitForm(game) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const known = make("datalist", { id: "panel-event-names" });
  const name = make("input", { ...plain, "aria-label": "Event name", placeholder: "Event name", list: known.id });
  const payload = make("input", {
    ...plain,
    class: "payload",
    "aria-label": "Event data, as JSON",
    placeholder: "{ }",
  });
  const button = make("button", { type: "button" }, "Emit");
  const problem = make("p", { class: "refusal", role: "alert", hidden: "" });

  async function emit() {
    try {
      if (!name.value.trim()) throw new Error("Name the event to emit.");
      await game.emit(name.value.trim(), JSON.parse(payload.value.trim() || "{}"));
      problem.hidden = true;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      problem.textContent = error instanceof SyntaxError ? `The data is not JSON: ${message}` : message;
      problem.hidden = false;
    }
  }

  let template = "";
  workspaceOf(game)
    .declarations()
    .then(({ events }) => {
      known.append(...events.map((event) => new Option(event.name)));
      name.addEventListener("input", () => {
        const fields = events.find((event) => event.name === name.value)?.fields;
        if (!fields || (payload.value && payload.value !== template)) return; // never over what was typed
        template = JSON.stringify(Object.fromEntries(fields.map((field) => [field.name, field.default])));
        payload.value = template;
      });
    }, ignoreRefusal);
  button.addEventListener("click", emit);
  for (const field of [name, payload]) field.addEventListener("keydown", ({ key }) => key === "Enter" && emit());
  return make("div", { class: "emit" }, name, known, make("div", { class: "across" }, payload, button), problem);
}

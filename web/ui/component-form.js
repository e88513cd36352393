import { make } from "../element/dom.js";
import { clipboardControls } from "./form/clipboard.js";
import { propRow, readoutRow } from "./form/rows.js";
import { leavesOf } from "./form/values.js";
import { Writer } from "./form/writer.js";
import { counted, setText } from "./format.js";
import { iconButton } from "./icons.js";
import { ignoreRefusal, pollWhileVisible } from "./poll.js";
import { workspaceOf } from "./workspace.js";

export { formStyles } from "./form/styles.js";

/** @import { ComponentDescription, PitlaneGame } from "../pitlane.js" */
/** @import { Inspection, Scope } from "../types/panel.js" */

/** A form lists this many pools. */
const mostPools = 20;

/**
 * The controls for one component, made from its declaration. It keeps itself up to date while it can be seen.
 * The shadow root needs `formStyles`.
 * @param {object} options
 * @param {PitlaneGame} options.game
 * @param {string} options.component
 * @param {string[] | null} options.ids null for every entity that has the component
 * @param {AbortSignal} options.signal
 * @returns {{element: HTMLElement, refresh: () => Promise<void>}}
 */
export function componentForm({ game, component, ids, signal }) {
  const workspace = workspaceOf(game);
  const scope = { component, ids };
  const element = make("div", { class: "form", "data-component": component });
  const writer = new Writer(game, scope, () => refresh());
  /** @type {((inspection: Inspection) => void) | undefined} */
  let show;

  async function update() {
    const { components } = await workspace.declarations();
    const declared = components.find(({ name }) => name === component);
    if (!declared) return setText(element, `This engine has no ${component} component.`);
    const inspection = await game.inspect(scope);
    show ??= build(element, declared, { game, scope, writer });
    show(inspection);
  }

  const refresh = pollWhileVisible(element, { interval: 100, signal }, update);
  // During a drag, the poll is often enough.
  for (const type of ["document", "saved"])
    workspace.addEventListener(type, () => writer.isBusy || refresh({ ifCheap: true }), { signal });
  signal.addEventListener("abort", () => writer.release().catch(ignoreRefusal));
  update().catch(ignoreRefusal);
  return { element, refresh };
}

/**
 * Says who a change goes to.
 * @param {Inspection} inspection
 * @param {Scope} scope
 */
function describeReach({ authored, spawned, pools }, { ids }) {
  const slots = pools.reduce((sum, pool) => sum + pool.live, 0);
  const entities = authored - pools.length;
  const parts = [
    entities && counted(entities, ids ? "selected entity" : "entity", ids ? "selected entities" : "entities"),
    pools.length && counted(pools.length, "blueprint"),
    slots && counted(slots, "live slot"),
    spawned && `${spawned.toLocaleString("en")} spawned (not saved)`,
  ].filter(Boolean);
  return parts.length ? `Writes to ${parts.join(", ")}` : `No ${ids ? "selected " : ""}entity has it now`;
}

/**
 * Fills a form, and returns the way to bring it up to date.
 * @param {HTMLElement} element
 * @param {ComponentDescription} declared
 * @param {{game: PitlaneGame, scope: Scope, writer: Writer}} form
 */
function build(element, declared, { game, scope, writer }) {
  const workspace = workspaceOf(game);
  const leaves = leavesOf(declared.props);
  const reach = make("p", { class: "reach" });
  const clipboard = clipboardControls({ game, scope, leaves, writer });
  const helpButton = iconButton("help", `Show ${declared.name} help`, () => {
    helpButton.ariaPressed = String(element.classList.toggle("helping"));
  });
  helpButton.ariaPressed = "false";

  /** @param {(prop: string | undefined) => boolean} standsBeside */
  const actionsFor = (standsBeside) =>
    declared.actions
      .filter(({ prop }) => standsBeside(prop))
      .map(({ label, help, event }) => {
        const button = make("button", { type: "button", title: help }, label);
        /** @param {number} count */
        const tell = (count) => workspace.toast(`${label}: sent to ${counted(count, "entity", "entities")}.`);
        button.addEventListener("click", () => writer.act(event).then(tell, workspace.report));
        return button;
      });

  const body = make("div", { class: "rows" });
  /** @type {{name: string, heading: HTMLElement, rows: HTMLElement[]}[]} */
  const groups = [];
  const rows = leaves.map((leaf) => {
    const row = propRow(leaf, { game, writer, actions: actionsFor((prop) => prop === leaf.path) });
    const parent = leaf.path.slice(0, -leaf.name.length - 1);
    if (parent !== (groups.at(-1)?.name ?? "")) {
      groups.push({ name: parent, heading: body.appendChild(make("p", { class: "heading" }, parent)), rows: [] });
    }
    groups.at(-1)?.rows.push(row.element);
    body.append(row.element);
    return row;
  });
  const actions = actionsFor((prop) => !leaves.some(({ path }) => path === prop));
  if (actions.length) body.append(make("div", { class: "actions" }, ...actions));

  const readouts = declared.readouts.map((readout) => ({ name: readout.name, row: readoutRow(readout) }));
  const state = make("div", {}, make("p", { class: "heading" }, "Live"), ...readouts.map(({ row }) => row.element));
  /** @type {Map<string, ReturnType<typeof readoutRow>>} */
  const poolRows = new Map();
  body.append(state);
  element.replaceChildren(
    make("div", { class: "form-bar" }, reach, helpButton, ...clipboard.buttons),
    clipboard.box,
    make("p", { class: "help" }, declared.help),
    body,
  );

  /** @param {Inspection} inspection */
  function showPools({ pools: all, tick }) {
    const pools = all.slice(0, mostPools);
    for (const [name, row] of poolRows) {
      if (pools.some((pool) => pool.name === name)) continue;
      row.element.remove();
      poolRows.delete(name);
    }
    for (const { name, live, size } of pools) {
      const row = poolRows.get(name) ?? readoutRow({ name, type: "integer", help: "This pool's entities in play." });
      if (!poolRows.has(name)) state.append(row.element);
      poolRows.set(name, row);
      row.show({ value: live, mixed: false }, tick, `${live} of ${size} live`);
    }
  }

  return (/** @type {Inspection} */ inspection) => {
    setText(reach, describeReach(inspection, scope));
    body.hidden = inspection.authored + inspection.active === 0;
    state.hidden = readouts.length + inspection.pools.length === 0;
    for (const row of rows) row.show(inspection, writer.isBusy);
    for (const group of groups) group.heading.hidden = group.rows.every((row) => row.hidden);
    for (const { name, row } of readouts) row.show(inspection.readouts[name], inspection.tick);
    showPools(inspection);
  };
}

import { make } from "../element/dom.js";
import { componentForm } from "../ui/component-form.js";
import { leavesOf } from "../ui/form/values.js";
import { workspaceOf } from "../ui/workspace.js";
import { eventLog } from "./event-log.js";
import { assignKeys, keyName } from "./hotkeys.js";
import { Layouts } from "./layouts.js";
import { systemTimes } from "./systems.js";
import { PanelWindow } from "./window.js";

/** @import { ToolContext } from "../element/tools.js" */
/** @import { PitlaneGame } from "../pitlane.js" */
/** @import { PanelRequest } from "../types/panel.js" */
/** @import { Desk } from "./desk.js" */

/**
 * A panel that can be opened.
 * @typedef {object} Entry
 * @property {string} id a component's name, or a word with a space in it, which no component's panel shares
 * @property {string} title
 * @property {string} help
 * @property {string[]} terms what a search finds it by, besides its title
 * @property {(game: PitlaneGame, signal: AbortSignal) => HTMLElement} fill
 * @property {number} [count] of entities, for a component's panel
 * @property {PanelRequest} [request]
 */

/** @type {Entry[]} */
const builtIn = [
  { id: "event log", title: "Events", help: "Watch and emit events.", terms: ["log", "emit"], fill: eventLog },
  { id: "system times", title: "Systems", help: "Time per system.", terms: ["time", "profile"], fill: systemTimes },
];

/**
 * A component's form, which follows the selection.
 * @param {string} component
 * @param {PitlaneGame} game
 * @param {AbortSignal} signal
 */
function componentPanel(component, game, signal) {
  const workspace = workspaceOf(game);
  const element = make("div");
  let life = new AbortController();
  function build() {
    life.abort();
    life = new AbortController();
    const ids = workspace.selection.length ? workspace.selection : null;
    element.replaceChildren(componentForm({ game, component, ids, signal: life.signal }).element);
    if (!ids) return;
    const widen = make("button", { type: "button", class: "widen" }, "Clear the selection to tune all");
    widen.addEventListener("click", () => workspace.select([]));
    element.append(widen);
  }
  workspace.addEventListener("selection", build, { signal });
  signal.addEventListener("abort", () => life.abort());
  build();
  return element;
}

/** The scene's panels: which there are, their keys, and which are open. It dispatches "change" when any of that does. */
export class Panels extends EventTarget {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<string, string>} key codes by id */
  keys = new Map();
  layouts = new Layouts("");
  /** @type {Map<string, {window: PanelWindow, life: AbortController}>} */
  #open = new Map();
  /** @type {Set<string>} those that wait for the editor to close */
  #shelved = new Set();
  /** @type {string | null} */
  #scene = null;
  #context;
  #desk;

  /**
   * @param {ToolContext} context
   * @param {Desk} desk
   */
  constructor(context, desk) {
    super();
    this.#context = context;
    this.#desk = desk;
    context.signal.addEventListener("abort", () => this.#closeAll());
    workspaceOf(context.game).addEventListener("editing", this.#followEditor, { signal: context.signal });
  }

  /** The editor leaves a small picture and has an inspector, so panels make way for it, and come back afterwards. */
  #followEditor = () => {
    if (workspaceOf(this.#context.game).isEditing) {
      this.#shelved = new Set(this.#open.keys());
      this.#closeAll();
    } else {
      for (const entry of this.entries) if (this.#shelved.has(entry.id)) this.#show(entry);
      this.#shelved.clear();
    }
    this.#announce();
  };

  /** Catches up with the scene. For another scene it dispatches "scene", and opens the panels that were open there. */
  async refresh() {
    const { game, signal } = this.#context;
    const [{ components }, scene] = await Promise.all([workspaceOf(game).declarations(), game.inspect()]);
    if (signal.aborted) return;
    const name = game.sceneURL ? new URL(game.sceneURL).pathname : `${location.pathname}#${scene.name}`;
    if (name !== this.#scene) {
      this.#closeAll();
      this.#shelved.clear();
      [this.#scene, this.layouts, this.entries, this.keys] = [name, new Layouts(name), [], new Map()];
      this.dispatchEvent(new Event("scene"));
    }

    const before = this.entries;
    const used = components.flatMap(({ name: id, help, props, hotkey }) => {
      const use = scene.components.find((component) => component.name === id);
      const request = scene.panels.find(({ component }) => component === id)?.props;
      if (!use && !request && !this.isOpen(id)) return [];
      const terms = leavesOf(props).map(({ path }) => path);
      const count = Math.max(use?.authored ?? 0, use?.active ?? 0);
      return { id, title: id, help, terms, count, request, hotkey, fill: componentPanel.bind(null, id) };
    });
    used.sort((a, b) => a.title.localeCompare(b.title, "en"));
    this.entries = [...used, ...builtIn];
    const askingFirst = used.toSorted((a, b) => Number(!a.request) - Number(!b.request));
    this.keys = assignKeys(
      askingFirst.map(({ id, request, hotkey }) => ({
        name: id,
        asksFor: request?.activationKey ?? "",
        mayBeGiven: hotkey,
      })),
      this.keys,
    );
    for (const entry of this.entries)
      this.#follow(
        entry,
        before.find(({ id }) => id === entry.id),
      );
    this.#announce();
  }

  /** @param {string} id */
  isOpen(id) {
    return this.#open.has(id);
  }

  /** @param {string} id */
  windowOf(id) {
    return this.#open.get(id)?.window;
  }

  /**
   * @param {string} id
   * @param {boolean} [shouldOpen]
   */
  toggle(id, shouldOpen = !this.isOpen(id)) {
    const entry = this.entries.find((candidate) => candidate.id === id);
    if (!entry) return;
    this.#shelved.delete(id);
    this.layouts.update(layoutID(entry), { open: shouldOpen });
    if (shouldOpen) this.#show(entry);
    else this.#hide(id);
    this.#announce();
  }

  /**
   * Acts on a panel that is new, or whose `<Name>Debugger` has been edited.
   * @param {Entry} entry
   * @param {Entry | undefined} before
   */
  #follow(entry, before) {
    const { id, request } = entry;
    const layout = this.layouts.get(layoutID(entry));
    let shouldOpen = before ? this.isOpen(id) : layout.open;
    if (request && request.visible !== (before?.request?.visible ?? false)) shouldOpen = request.visible;
    if (request && request.position !== (before?.request?.position ?? layout.corner)) {
      this.layouts.update(layoutID(entry), { corner: request.position, dock: "", right: undefined, top: undefined });
      this.#hide(id);
    }
    if (shouldOpen && !before && workspaceOf(this.#context.game).isEditing) this.#shelved.add(id);
    else if (shouldOpen) this.#show(entry);
    else this.#hide(id);
  }

  /** @param {Entry} entry */
  #show(entry) {
    if (this.isOpen(entry.id)) return;
    const life = new AbortController();
    const { layouts } = this;
    const layout = layouts.get(layoutID(entry));
    const window = new PanelWindow(this.#desk, {
      title: entry.title,
      content: entry.fill(this.#context.game, life.signal),
      layout: { ...layout, corner: entry.request?.position ?? layout.corner },
      onLayout: (changed) => layouts.update(layoutID(entry), changed),
      onClose: () => this.toggle(entry.id, false),
    });
    this.#open.set(entry.id, { window, life });
  }

  /** @param {string} id */
  #hide(id) {
    const open = this.#open.get(id);
    if (!open) return;
    if (open.window.element.matches(":focus-within")) this.#context.stage.focus({ preventScroll: true });
    open.life.abort();
    open.window.element.remove();
    this.#open.delete(id);
  }

  #closeAll() {
    for (const id of this.#open.keys()) this.#hide(id);
  }

  #announce() {
    for (const [id, { window }] of this.#open) {
      window.key.textContent = keyName(this.keys.get(id) ?? "");
      window.key.hidden = !this.keys.has(id);
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Entry} entry */
const layoutID = ({ id, request }) => request?.panelId || id;

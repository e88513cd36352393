import { make } from "../element/dom.js";
import { saveControls } from "../save/controls.js";
import { setText } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { pollWhileVisible } from "../ui/poll.js";
import { themes, workspaceOf } from "../ui/workspace.js";
import { frameRate } from "./frame-rate.js";
import { keyName } from "./hotkeys.js";
import { transport } from "./transport.js";

/** @import { ToolContext } from "../element/tools.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Entry, Panels } from "./panels.js" */

const layoutID = "panel index";

/** @param {ToolContext} context */
function themeChooser({ game, signal }) {
  const workspace = workspaceOf(game);
  const labels = { auto: "Auto theme", light: "Light", dark: "Dark" };
  const select = make("select", { "aria-label": "Theme" }, ...themes.map((name) => new Option(labels[name], name)));
  const show = () => {
    select.value = workspace.theme;
  };
  select.addEventListener("change", () => {
    workspace.theme = themes[select.selectedIndex];
  });
  workspace.addEventListener("theme", show, { signal });
  show();
  return select;
}

/**
 * @param {Entry} entry
 * @param {(shouldOpen: boolean) => void} toggle
 */
function entryRow({ title, help, count }, toggle) {
  const box = make("input", { type: "checkbox", "aria-label": title });
  box.addEventListener("change", () => toggle(box.checked));
  const [found, amount, key] = [make("small"), make("span", { class: "count" }), make("kbd")];
  const label = make("label", { title: help }, box, make("span", { class: "entry" }, title, found), amount, key);
  return { element: make("li", { class: count === undefined ? "built-in" : "" }, label), box, found, amount, key };
}

/**
 * The gear with its frame rate, and the list of panels that it opens.
 * @param {ToolContext} context
 * @param {Panels} panels
 * @param {Desk} desk
 * @param {() => void} onToggle the list has been shown or hidden
 */
export function panelIndex(context, panels, desk, onToggle) {
  const { signal } = context;
  const gear = make("button", { type: "button", class: "gear card", "aria-expanded": "false" });
  gear.title = "Tuning panels. Open them first to rewind what you play";
  gear.append(make("span", { class: "spoken" }, "Tuning panels, "), frameRate(signal), icon("gear"));
  const search = make("input", {
    type: "search",
    "aria-label": "Search panels and props",
    placeholder: "Search panels and props",
  });
  const list = make("ul");
  const nothing = make("p", { class: "nothing muted", hidden: "" }, "No panel or prop has that name.");
  const element = make(
    "section",
    { class: "index card", "aria-label": "Panel index", hidden: "" },
    transport(context),
    make("div", { class: "search" }, icon("search"), search),
    make("div", { class: "entries" }, list, nothing),
    make("div", { class: "index-foot" }, themeChooser(context), saveControls(context)),
  );
  /** @type {Map<string, ReturnType<typeof entryRow>>} */
  const rows = new Map();

  /** @param {boolean} isOpen */
  function show(isOpen) {
    element.hidden = !isOpen;
    gear.ariaExpanded = String(isOpen);
    onToggle();
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    show(isOpen);
    panels.layouts.update(layoutID, { open: isOpen });
  }

  /** @type {(id: string, shouldOpen: boolean) => void} */
  function toggle(id, shouldOpen) {
    // The index would cover the panel, or with it the whole game. It goes first, so that the panel takes its place.
    const givesWay = shouldOpen && !desk.hasRoomBesideIndex;
    const hadFocus = element.matches(":focus-within");
    if (givesWay) setOpen(false);
    panels.toggle(id, shouldOpen);
    if (!givesWay) return;
    const frame = panels.windowOf(id);
    if (hadFocus) frame?.handle.focus();
    requestAnimationFrame(() => desk.floating.scrollTo({ top: frame?.element.offsetTop })); // once it is filled
  }

  /** @param {string} text */
  const isSought = (text) => text.toLowerCase().includes(search.value.trim().toLowerCase());

  function render() {
    for (const [id, row] of rows) {
      if (panels.entries.some((entry) => entry.id === id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    for (const [place, entry] of panels.entries.entries()) {
      const row = rows.get(entry.id) ?? entryRow(entry, (shouldOpen) => toggle(entry.id, shouldOpen));
      if (!rows.has(entry.id)) list.insertBefore(row.element, list.children[place] ?? null);
      rows.set(entry.id, row);
      const terms = isSought(entry.title) ? [] : entry.terms.filter(isSought);
      row.element.hidden = !isSought(entry.title) && !terms.length;
      row.box.checked = panels.isOpen(entry.id);
      setText(row.found, terms.join(", "));
      setText(row.amount, entry.count === undefined ? "" : `×${entry.count.toLocaleString("en")}`);
      setText(row.key, keyName(panels.keys.get(entry.id) ?? ""));
    }
    nothing.hidden = [...rows.values()].some((row) => !row.element.hidden);
  }

  /** Opens the first match, and goes to the prop that was sought. */
  function openFirst() {
    const entry = panels.entries.find(({ id }) => rows.get(id)?.element.hidden === false);
    if (!entry) return;
    const path = isSought(entry.title) ? undefined : entry.terms.find(isSought);
    toggle(entry.id, true);
    requestAnimationFrame(() => {
      const frame = panels.windowOf(entry.id);
      const row = path ? frame?.element.querySelector(`[data-prop="${CSS.escape(path)}"]`) : null;
      row?.removeAttribute("hidden"); // a prop without effect shows, and says why, while it has the focus
      const field = row?.querySelector("input, select, textarea");
      (field instanceof HTMLElement ? field : frame?.handle)?.focus();
    });
  }

  gear.addEventListener("click", () => setOpen(Boolean(element.hidden)));
  search.addEventListener("input", render);
  search.addEventListener("keydown", ({ key }) => key === "Enter" && openFirst());
  element.addEventListener("keydown", (event) => {
    const isForAnother =
      event.target === search
        ? search.value !== ""
        : event.target instanceof Element && event.target.closest("dialog, [popover], [role=menu]");
    if (event.key !== "Escape" || event.defaultPrevented) return;
    if (isForAnother) return event.stopPropagation();
    event.preventDefault();
    gear.focus();
    setOpen(false);
  });
  panels.addEventListener("change", render);
  const workspace = workspaceOf(context.game);
  const isWanted = () => Boolean(panels.layouts.get(layoutID).open) && !workspace.isEditing;
  panels.addEventListener("scene", () => isWanted() && show(true));
  workspace.addEventListener("editing", () => show(isWanted()), { signal });
  // What the page spawns brings panels too, and announces nothing.
  pollWhileVisible(element, { interval: 1000, signal }, () => panels.refresh());
  return [gear, element];
}

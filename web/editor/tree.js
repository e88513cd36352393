import { make } from "../element/dom.js";
import { clamp } from "../ui/steps.js";
import { countEntities, editorIcon, searchWords, textButton, toolButton } from "./controls.js";

/** @import { ComponentDescription, OutlineEntry } from "../pitlane.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Model } from "./model.js" */

const rowHeight = matchMedia("(pointer: coarse)").matches ? 36 : 26;
/** Rows kept beyond each edge, so that a scroll shows no gap. */
const spareRows = 6;

/** The document's entities. Only the rows in sight exist, so its cost does not grow with the scene. */
export class Tree {
  search = make("input", { type: "search", placeholder: "Search", "aria-label": "Search entities" });
  list = make("div", { class: "entities", role: "listbox", tabindex: "0", "aria-label": "Entities" });
  #rows = make("div", { class: "rows", role: "presentation" });
  #empty = make("p", { class: "empty muted" });
  #count = make("span", { class: "count muted", role: "status" });
  /** @type {OutlineEntry[]} those that match the search */
  #shown = [];
  /** @type {WeakMap<OutlineEntry, string>} */
  #searchText = new WeakMap();
  /** @type {Map<OutlineEntry, HTMLElement>} */
  #made = new Map();
  /** @type {Map<string, number>} how many entities have each component */
  #uses = new Map();
  /** @type {Set<string>} */
  #selected = new Set();
  /** The row that keys act on, and the one that a range grows from. */
  #current = -1;
  #anchor = -1;
  #isChoosing = false;
  #model;

  /**
   * @param {Model} model
   * @param {Commands} commands
   * @param {() => void} openPalette
   * @param {() => void} importFiles
   */
  constructor(model, commands, openPalette, importFiles) {
    this.#model = model;
    const add = textButton("plus", "Add", openPalette);
    const bring = toolButton("import", "Import a model or an image", importFiles, "I");
    const duplicate = toolButton("copy", "Duplicate", () => commands.duplicate(), "Ctrl+D");
    const remove = toolButton("trash", "Delete", () => commands.remove(), "Del");
    Object.assign(add, { ariaLabel: "Add entity", title: "Add an entity (A)" });
    this.list.ariaMultiSelectable = "true";
    this.list.append(this.#rows);
    this.list.style.setProperty("--row", `${rowHeight}px`);
    this.element = make(
      "section",
      { class: "tree", "aria-label": "Entity tree" },
      make("div", { class: "pane-bar" }, this.search, bring, add),
      this.#empty,
      this.list,
      make("div", { class: "pane-bar" }, this.#count, duplicate, remove),
    );

    const showSelection = () => {
      this.#selected = new Set(model.selection);
      duplicate.disabled = remove.disabled = this.#selected.size === 0;
      if (!this.#isChoosing) this.#reveal(this.#findSelected());
      this.#draw();
    };
    showSelection();
    model.listen(model.workspace, "selection", showSelection);
    model.listen(model, "outline", () => {
      this.#uses.clear();
      for (const { components } of model.entities.values()) {
        for (const name of components) this.#uses.set(name, (this.#uses.get(name) ?? 0) + 1);
      }
      this.#filter();
    });
    model.listen(this.search, "input", this.#filter);
    model.listen(this.search, "keydown", this.#onSearchKey);
    model.listen(this.list, "scroll", this.#draw, { passive: true });
    model.listen(this.list, "click", this.#onClick);
    model.listen(this.list, "dblclick", () => commands.frameSelection());
    model.listen(this.list, "keydown", this.#onKey);
    const resizes = new ResizeObserver(this.#draw);
    resizes.observe(this.list);
    model.signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** Selects all that the search shows. */
  selectAll() {
    this.#select(this.#shown.map(({ id }) => id));
  }

  #findSelected() {
    const last = this.#model.selection.at(-1);
    this.#current = this.#anchor = this.#shown.findIndex(({ id }) => id === last);
    return this.#current;
  }

  #filter = () => {
    const words = searchWords(this.search.value);
    const all = [...this.#model.entities.values()];
    this.#shown = all.filter((entity) => words.every((word) => this.#textOf(entity).includes(word)));
    this.#rows.style.height = `${this.#shown.length * rowHeight}px`;
    this.list.hidden = this.#shown.length === 0;
    this.#empty.hidden = !this.list.hidden;
    this.#empty.textContent = all.length ? "Nothing matches that search." : "The scene is empty. Add its first entity.";
    this.#findSelected();
    this.#draw();
  };

  /** @param {OutlineEntry} entity */
  #textOf(entity) {
    const { id, tags, components } = entity;
    const text =
      this.#searchText.get(entity) ?? [id, ...tags.map((tag) => `#${tag}`), ...components].join(" ").toLowerCase();
    this.#searchText.set(entity, text);
    return text;
  }

  #draw = () => {
    const { scrollTop, clientHeight } = this.list;
    const first = Math.max(0, Math.floor(scrollTop / rowHeight) - spareRows);
    const inSight = this.#shown.slice(first, Math.ceil((scrollTop + clientHeight) / rowHeight) + spareRows);
    // A row that stays keeps its element, so that it can be clicked twice.
    const made = new Map(
      inSight.map((entity) => [entity, this.#made.get(entity) ?? rowOf(entity, this.#uses, this.#model.declared)]),
    );
    for (const [entity, row] of this.#made) if (!made.has(entity)) row.remove();
    this.#made = made;
    this.list.removeAttribute("aria-activedescendant");
    for (const [offset, [entity, row]] of [...made].entries()) {
      const index = first + offset;
      if (this.#rows.children[offset] !== row) this.#rows.insertBefore(row, this.#rows.children[offset] ?? null);
      row.id = `entity-row-${index}`;
      row.style.top = `${index * rowHeight}px`;
      row.ariaSelected = String(this.#selected.has(entity.id));
      row.ariaPosInSet = String(index + 1);
      row.ariaSetSize = String(this.#shown.length);
      if (row.classList.toggle("current", index === this.#current))
        this.list.setAttribute("aria-activedescendant", row.id);
    }
    const total = this.#model.entities.size;
    const part = this.#selected.size > 1 ? this.#selected.size : this.#shown.length;
    const count = (part === total ? "" : `${part.toLocaleString("en")} of `) + countEntities(total);
    if (this.#count.textContent !== count) this.#count.textContent = count;
  };

  /** @param {number} index */
  #reveal(index) {
    const { list } = this;
    if (index >= 0)
      list.scrollTop = clamp(list.scrollTop, (index + 1) * rowHeight - list.clientHeight, index * rowHeight);
  }

  /** @param {string[]} ids */
  #select(ids) {
    this.#isChoosing = true;
    this.#model.workspace.select(ids);
    this.#isChoosing = false;
  }

  /**
   * @param {number} index
   * @param {"only" | "range" | "toggle" | "visit"} how
   */
  #choose(index, how) {
    const id = this.#shown[index]?.id;
    if (id === undefined) return;
    const { selection } = this.#model;
    this.#current = index;
    if (how !== "range" || this.#anchor < 0) this.#anchor = index;
    if (how === "toggle") {
      this.#select(this.#selected.has(id) ? selection.filter((other) => other !== id) : [...selection, id]);
    } else if (how !== "visit") {
      const range = this.#shown.slice(Math.min(index, this.#anchor), Math.max(index, this.#anchor) + 1);
      this.#select(range.map((entity) => entity.id));
    }
    this.#reveal(index);
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #onClick = ({ target, shiftKey, ctrlKey, metaKey }) => {
    const row = /** @type {Element} */ (target).closest("[role=option]");
    if (!row) this.#select([]);
    else this.#choose(Number(row.ariaPosInSet) - 1, shiftKey ? "range" : ctrlKey || metaKey ? "toggle" : "only");
  };

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const [page, all] = [Math.floor(this.list.clientHeight / rowHeight), this.#shown.length];
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -all, End: all }[key];
    if (step) {
      this.#choose(clamp(this.#current + step, 0, all - 1), shiftKey ? "range" : ctrlKey || metaKey ? "visit" : "only");
    } else if (key === " ") this.#choose(Math.max(0, this.#current), "toggle");
    else if (key === "Escape") this.#select([]);
    else return;
    event.preventDefault();
  };

  /** @param {KeyboardEvent} event */
  #onSearchKey = (event) => {
    if ((event.key !== "ArrowDown" && event.key !== "Enter") || this.list.hidden) return;
    event.preventDefault();
    this.#choose(0, "only");
    this.list.focus();
  };
}

/**
 * The component that says most about what an entity is for. One that most of the scene has says nothing, and one
 * that is there for another's sake says less than that other. Of the rest, it is the one with the most to tune.
 * @param {string[]} components
 * @param {Map<string, number>} uses
 * @param {ComponentDescription[]} declared
 */
function mostTelling(components, uses, declared) {
  const own = components.flatMap((name) => declared.find((each) => each.name === name && !each.panelFor) ?? []);
  const common = Math.max(2, Math.max(...uses.values()) / 2);
  const telling = own.filter(
    ({ name }) => (uses.get(name) ?? 0) <= common && !own.some(({ requires }) => requires.includes(name)),
  );
  return telling.sort((a, b) => b.props.length - a.props.length)[0]?.name ?? "";
}

/**
 * @param {OutlineEntry} entity
 * @param {Map<string, number>} uses
 * @param {ComponentDescription[]} declared
 */
function rowOf({ id, tags, components, pool }, uses, declared) {
  const facts = [...tags.map((tag) => `#${tag}`), ...components];
  const detail = pool === null ? mostTelling(components, uses, declared) : "blueprint";
  return make(
    "div",
    { role: "option", title: `${id}\n${facts.join("  ")}` },
    editorIcon(pool === null ? "entity" : "pool"),
    make("span", { class: "id" }, id),
    make("span", { class: "detail" }, detail),
  );
}

import { make } from "../element/dom.js";
import { componentForm } from "../ui/component-form.js";
import { countEntities, editorIcon, textButton, toolButton } from "./controls.js";
import { meetsNeed, withRequired } from "./needs.js";
import { chooseComponent } from "./palette.js";
import { settingsForm } from "./settings.js";
import { cheatSheet } from "./shortcuts.js";

/** @import { OutlineEntry } from "../pitlane.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Model } from "./model.js" */

/** The selection's name, tags and components or, with nothing selected, the scene's settings. */
export class Inspector {
  name = make("input", { class: "name", "aria-label": "Entity name", spellcheck: "false", autocomplete: "off" });
  #heading = make("h2");
  #note = make("p", { class: "note muted" });
  #tags = make("ul", { "aria-label": "Tags" });
  #newTag = make("input", { placeholder: "Add a tag", "aria-label": "Add a tag", spellcheck: "false" });
  #jumps = make("nav", { class: "jumps", "aria-label": "Components" });
  #components = make("div");
  #body = make("div");
  #scene = make("div");
  element = make("section", { class: "inspector", "aria-label": "Inspector", tabindex: "0" }, this.#scene, this.#body);
  /** @type {Map<string, {key: string, element: HTMLElement, needs: HTMLElement, life: AbortController}>} by component */
  #sections = new Map();
  /** @type {Set<string>} */
  #folded = new Set();
  /** The id that the name field stands for, which the selection may have left by the time that it is entered. */
  #named = "";
  #model;
  #commands;

  /**
   * @param {Model} model
   * @param {Commands} commands
   * @param {HTMLElement} layer where dialogs go
   */
  constructor(model, commands, layer) {
    this.#model = model;
    this.#commands = commands;
    this.addButton = textButton("plus", "Add component", () => {
      chooseComponent(layer, model, commands, (added) => {
        // Its form is filled in by the next frame, and until then there is nothing to scroll to.
        requestAnimationFrame(() => this.#goTo(added, false));
      }).catch(model.workspace.report);
    });
    this.#scene.append(make("header", {}, make("h2", {}, "Scene")), settingsForm(model), helpSheet());
    this.#body.append(
      make(
        "header",
        {},
        this.name,
        this.#heading,
        make("div", { class: "tags" }, this.#tags, this.#newTag),
        this.#note,
        this.#jumps,
      ),
      this.#components,
      make("footer", {}, this.addButton),
    );
    model.listen(model.workspace, "selection", this.#show);
    model.listen(model, "outline", this.#show);
    model.listen(model, "view", this.#showNote);
    model.listen(this.name, "change", this.#rename);
    model.listen(this.name, "keydown", (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape") this.name.value = this.#named;
    });
    model.listen(this.#newTag, "change", this.#addTags);
    model.signal.addEventListener("abort", () => this.#showComponents([]));
    this.#show();
  }

  #show = () => {
    const entities = this.#model.selection.flatMap((id) => this.#model.entities.get(id) ?? []);
    if (entities.length < this.#model.selection.length) return; // a new id, which the next outline has
    this.#scene.hidden = entities.length > 0;
    this.#body.hidden = entities.length === 0;
    this.name.hidden = entities.length !== 1;
    this.#heading.classList.toggle("unseen", entities.length < 2); // the components' headings still need one above them
    this.#heading.textContent = countEntities(entities.length);
    const id = entities[0]?.id ?? "";
    if (id !== this.#named) this.name.value = this.#named = id;
    this.#showTags(entities);
    this.#showComponents(entities);
    this.#showNote();
  };

  #showNote = () => {
    const { selection, entities, view } = this.#model;
    const pool = entities.get(selection[0])?.pool;
    let note = "";
    if (selection.length === 1 && pool) {
      note = `The blueprint of the pool ${pool}.${view?.stopped ? "" : " Stop the game to see and move it."}`;
    }
    if (this.#note.textContent !== note) this.#note.textContent = note;
  };

  #rename = async () => {
    const [id, to] = [this.#named, this.name.value.trim()];
    if (to === id || !(await this.#commands.rename(id, to))) this.name.value = this.#named;
  };

  #addTags = () => {
    const added = this.#newTag.value.split(",").flatMap((tag) => tag.trim() || []);
    this.#newTag.value = "";
    if (added.length) void this.#commands.retag((tags) => [...new Set([...tags, ...added])]);
  };

  /** @param {OutlineEntry[]} entities */
  #showTags(entities) {
    const chips = [...owners(entities, "tags")].map(([tag, ids]) => {
      const remove = toolButton("close", `Remove the tag ${tag}`, ({ detail }) => {
        if (detail === 0) this.#newTag.focus(); // the button is about to go
        void this.#commands.retag((tags) => tags.filter((other) => other !== tag));
      });
      return make("li", {}, make("span", {}, tag), ...share(ids, entities), remove);
    });
    this.#tags.replaceChildren(...chips);
  }

  /**
   * Keeps each section that still stands for the same entities, with its focus and its half-typed text.
   * @param {OutlineEntry[]} entities
   */
  #showComponents(entities) {
    const wanted = owners(entities, "components");
    const keyOf = (/** @type {string} */ component) => JSON.stringify([entities.length, wanted.get(component)]);
    for (const [component, { key, element, life }] of this.#sections) {
      if (key === keyOf(component)) continue;
      life.abort();
      element.remove();
      this.#sections.delete(component);
    }
    for (const [index, [component, ids]] of [...wanted].entries()) {
      const section = this.#sections.get(component) ?? {
        key: keyOf(component),
        ...this.#section(component, ids, entities),
      };
      this.#sections.set(component, section);
      section.needs.replaceChildren(...this.#unmetNeeds(component, ids));
      const there = this.#components.children[index] ?? null;
      if (there !== section.element) this.#components.insertBefore(section.element, there);
    }
    this.#jumps.hidden = wanted.size < 2;
    this.#jumps.replaceChildren(
      ...[...wanted.keys()].map((component) => {
        const button = make("button", { type: "button", "aria-label": `Go to ${component}` }, component);
        button.addEventListener("click", ({ detail }) => this.#goTo(component, detail === 0));
        return button;
      }),
    );
  }

  /**
   * A notice, with a way to mend it, for each component that this one requires and some of its entities lack.
   * @type {(component: string, ids: string[]) => HTMLElement[]}
   */
  #unmetNeeds(component, ids) {
    const { declared, entities } = this.#model;
    return (declared.find(({ name }) => name === component)?.requires ?? []).flatMap((needed) => {
      const lacking = ids.filter((id) => !meetsNeed(entities.get(id)?.components ?? [], needed, component, declared));
      if (!lacking.length) return [];
      const add = textButton("plus", `Add ${needed}`, () => {
        if (add.matches(":focus")) this.#goTo(component, true); // the button is about to go
        void this.#commands.addComponents(withRequired(needed, declared), lacking);
      });
      const where = lacking.length < ids.length ? ` on ${countEntities(lacking.length)}` : "";
      const notice = make("p", {}, make("b", {}, "Does nothing"), `${where} without ${needed}`);
      return make("div", { class: "need" }, notice, add);
    });
  }

  /** @type {(component: string, focuses: boolean) => void} */
  #goTo(component, focuses) {
    const section = this.#sections.get(component)?.element;
    if (!section) return;
    if (focuses) section.querySelector("button")?.focus({ preventScroll: true });
    this.element.scrollTop = section.offsetTop;
  }

  /** @type {(component: string, ids: string[], entities: OutlineEntry[]) => {element: HTMLElement, needs: HTMLElement, life: AbortController}} */
  #section(component, ids, entities) {
    const life = new AbortController();
    const form = componentForm({ game: this.#model.game, component, ids, signal: life.signal });
    const fold = make("button", { type: "button", class: "fold quiet" }, editorIcon("down"), component);
    const showFold = () => {
      form.element.hidden = this.#folded.has(component);
      fold.ariaExpanded = String(!form.element.hidden);
    };
    fold.addEventListener("click", () => {
      if (!this.#folded.delete(component)) this.#folded.add(component);
      showFold();
      void form.refresh();
    });
    showFold();
    const remove = toolButton("trash", `Remove ${component}`, ({ detail }) => {
      if (detail === 0) this.addButton.focus();
      void this.#commands.removeComponent(component);
    });
    const bar = make("div", { class: "component-bar" }, make("h3", {}, fold), ...share(ids, entities), remove);
    const needs = make("div");
    return { element: make("div", { role: "group", "aria-label": component }, bar, needs, form.element), needs, life };
  }
}

/**
 * The ids of the entities that have each tag, or each component.
 * @param {OutlineEntry[]} entities
 * @param {"tags" | "components"} what
 */
function owners(entities, what) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  for (const entity of entities) {
    for (const name of entity[what]) {
      if (!found.has(name)) found.set(name, []);
      found.get(name)?.push(entity.id);
    }
  }
  return found;
}

/** @type {(some: unknown[], all: unknown[]) => HTMLElement[]} */
const share = (some, all) =>
  some.length < all.length ? [make("span", { class: "share muted" }, `${some.length} of ${all.length}`)] : [];

function helpSheet() {
  const rows = cheatSheet.flatMap(([keys, meaning]) => [
    make("dt", {}, ...keys.split(" ").map((key) => make("kbd", {}, key))),
    make("dd", {}, meaning),
  ]);
  const advice = make("p", { class: "muted" }, "Pick an entity in the list or in the picture.");
  return make("div", { class: "cheat-sheet" }, make("h2", {}, "Nothing is selected"), advice, make("dl", {}, ...rows));
}

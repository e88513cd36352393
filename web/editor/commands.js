import { causeOf, newGesture } from "../ui/edits.js";
import { frame } from "./camera.js";
import { countEntities } from "./controls.js";
import { add } from "./math.js";
import { meetsNeed } from "./needs.js";
import { propAt } from "./transforms.js";

/** @import { Camera, Edit, EntityDefinition } from "../pitlane.js" */
/** @import { Model } from "./model.js" */

/** What the toolbar, the tree, the inspector and the keys do. Each edit is one undo step, and a refusal is shown. */
export class Commands {
  #model;
  #game;
  /** @type {Camera | null} where the last stop was looked at from */
  #editingCamera = null;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#game = model.game;
    model.listen(model.game, "load", () => {
      this.#editingCamera = null;
      void model.look(null);
    });
  }

  async play() {
    const { state, view } = this.#model;
    if (state.stopped) {
      this.#editingCamera = view?.free ? view.camera : null;
      void this.#model.look(null);
    }
    await this.#run(this.#game.resume());
  }

  pause = () => this.#run(this.#game.pause());
  step = () => this.#run(this.#game.pause().then(() => this.#game.step()));
  undo = () => this.#run(this.#game.undo());
  redo = () => this.#run(this.#game.redo());

  async stop() {
    if (this.#editingCamera && !this.#model.view?.free) void this.#model.look(this.#editingCamera);
    await this.#run(this.#game.stop());
  }

  /**
   * Adds an entity under the middle of the picture, and selects it. Resolves to its id, or to null if it was refused.
   * @param {string} name
   * @param {EntityDefinition} entity
   */
  async add(name, entity) {
    const [id] = this.#freeIds([name]);
    const gesture = newGesture();
    const { camera, view } = this.#model;
    if (!(await this.#edit([{ op: "add", id, entity }], [id], gesture))) return null;
    const { selection } = await this.#game.view({ brief: true });
    const handles = selection[0]?.placed && selection[0].handles.find(({ position }) => position);
    const [x, , z] = view?.free && camera ? camera.target.map(Math.round) : [];
    if (!handles || !(x || z)) return id;
    const { component, position: prop } = handles;
    const value = add(propAt(handles.props, prop), [x, 0, z]);
    await this.#edit([{ op: "set", id, component, prop, value }], [id], gesture);
    return id;
  }

  /**
   * Adds entities as they are, and selects them.
   * @param {{name: string, entity: EntityDefinition}[]} named
   */
  addAll(named) {
    const ids = this.#freeIds(named.map(({ name }) => name));
    return this.#edit(
      named.map(({ entity }, i) => ({ op: "add", id: ids[i], entity })),
      ids,
    );
  }

  /**
   * Lays an image on primitives, and selects them. Their colours go, since one would hide it and the other tint it.
   * @param {string[]} ids
   * @param {string} src
   */
  texture(ids, src) {
    const component = "MeshPrimitive";
    /** @type {(id: string) => Edit[]} */
    const edits = (id) => [
      { op: "set", id, component, prop: "material.albedoTexture", value: src },
      { op: "unset", id, component, prop: "material.diffuseColor" },
      { op: "unset", id, component, prop: "color" },
    ];
    return this.#edit(ids.flatMap(edits), ids);
  }

  duplicate() {
    const { selection } = this.#model;
    const copies = this.#freeIds(selection);
    return this.#edit(
      selection.map((id, i) => ({ op: "duplicate", id, to: copies[i] })),
      copies,
    );
  }

  async remove() {
    const ids = this.#model.selection;
    const what = ids.length === 1 ? ids[0] : countEntities(ids.length);
    if (await this.#editEach(ids, (id) => ({ op: "remove", id }))) this.#model.workspace.toast(`Deleted ${what}`);
  }

  /**
   * @param {string} id
   * @param {string} to
   */
  async rename(id, to) {
    const renamed = this.#game.edit([{ op: "rename", id, to }]);
    const { workspace } = this.#model;
    return this.#run(renamed.then(() => workspace.select(workspace.selection.map((old) => (old === id ? to : old)))));
  }

  /** @param {(tags: string[]) => string[]} change */
  retag(change) {
    const { selection, entities } = this.#model;
    return this.#editEach(selection, (id) => ({ op: "setTags", id, tags: change(entities.get(id)?.tags ?? []) }));
  }

  /** @param {string[]} names each is added to those of the entities that lack it */
  addComponents(names, ids = this.#model.selection) {
    const { declared, entities } = this.#model;
    /** The last is the one that was chosen, and the others are there for its sake. */
    const lacks = (/** @type {string} */ id, /** @type {string} */ name) =>
      name === names.at(-1)
        ? !this.#has(id, name)
        : !meetsNeed(entities.get(id)?.components ?? [], name, names.at(-1) ?? "", declared);
    return this.#edit(
      ids.flatMap((id) =>
        names.filter((name) => lacks(id, name)).map((component) => ({ op: "addComponent", id, component })),
      ),
    );
  }

  /** @param {string} component */
  removeComponent(component) {
    const owners = this.#model.selection.filter((id) => this.#has(id, component));
    return this.#editEach(owners, (id) => ({ op: "removeComponent", id, component }));
  }

  /** Fits the selection in the picture, or everything if none of it has a place. */
  async frameSelection() {
    const view = await this.#game.view().catch(this.#model.workspace.report);
    if (!view) return;
    const boxes = view.selection.flatMap(({ bounds, placed, position, handles }) => {
      const own = handles.find((handle) => handle.position);
      const point = placed ? position : own && propAt(own.props, own.position);
      return bounds ?? (point ? { min: point, max: point } : []);
    });
    if (!boxes.length) boxes.push(view.bounds ?? { min: [-4, 0, -4], max: [4, 0, 4] });
    await this.#model.look(frame(view.camera, boxes, view.aspect));
  }

  /** @type {(id: string, component: string) => boolean} */
  #has = (id, component) => this.#model.entities.get(id)?.components.includes(component) ?? false;

  /**
   * Box gives Box, Box2, Box3 and so on. No hyphen, which is how pools name their entities.
   * @param {string[]} names
   */
  #freeIds(names) {
    const given = new Set();
    /** @type {Map<string, number>} */
    const counts = new Map();
    return names.map((name) => {
      const stem = name.replace(/-?\d+$/, "");
      let [id, count] = [name, counts.get(stem) ?? 1];
      while (this.#model.entities.has(id) || given.has(id)) id = `${stem}${++count}`;
      counts.set(stem, count);
      given.add(id);
      return id;
    });
  }

  /** @type {(ids: string[], edit: (id: string) => Edit) => Promise<boolean>} */
  #editEach = (ids, edit) => this.#edit(ids.map(edit));

  /**
   * @param {Edit[]} edits
   * @param {string[]} [selection] what to select afterwards
   * @param {string} [gesture]
   */
  async #edit(edits, selection, gesture) {
    const isDone = edits.length > 0 && (await this.#run(this.#game.edit(edits, { gesture })));
    if (isDone && selection) this.#model.workspace.select(selection);
    return isDone;
  }

  /** @param {Promise<unknown>} call */
  async #run(call) {
    try {
      await call;
      await this.#model.sync();
      return true;
    } catch (error) {
      const message = causeOf(error);
      this.#model.workspace.report(message.charAt(0).toUpperCase() + message.slice(1));
      return false;
    }
  }
}

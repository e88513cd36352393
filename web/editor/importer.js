import { chooseFiles, takeDrops } from "../ui/assets/files.js";
import { importFiles } from "../ui/assets/import.js";
import { announce, modelSuffixes } from "../ui/assets/picker.js";
import { Lens } from "./lens.js";
import { add, length, subtract } from "./math.js";

/** @import { Vector } from "../pitlane.js" */
/** @import { Dropped } from "../ui/assets/import.js" */
/** @import { Commands } from "./commands.js" */
/** @import { Point } from "./lens.js" */
/** @import { Model } from "./model.js" */

/** Metres between models that come together, which stand in rows. */
const spacing = 4;
const rowLength = 6;
/** Near the horizon the ground is too far off to see a model on. This many times the camera's distance is the limit. */
const farthest = 8;

/** Turns files that are dropped on the editor, or chosen, into Mesh entities and textures. */
export class Importer {
  #model;
  #commands;
  #picture;

  /**
   * @param {Model} model
   * @param {Commands} commands
   * @param {HTMLElement} picture
   */
  constructor(model, commands, picture) {
    this.#model = model;
    this.#commands = commands;
    this.#picture = picture;
  }

  /** @param {HTMLElement} tools holds the editor and the panels over it; a drop that nothing takes would leave the page */
  watch(tools) {
    const { workspace, signal } = this.#model;
    /** @type {(files: Promise<Dropped[]>, event: DragEvent) => void} */
    const onDrop = (files, { clientX, clientY }) => {
      const { left, top, width, height } = this.#picture.getBoundingClientRect();
      const [x, y] = [clientX - left, clientY - top];
      this.#import(files, x > 0 && x < width && y > 0 && y < height ? { x, y } : null).catch(workspace.report);
    };
    takeDrops(tools, onDrop, signal);
  }

  choose = () => this.#import(chooseFiles(modelSuffixes), null).catch(this.#model.workspace.report);

  /**
   * @param {Promise<Dropped[]>} coming
   * @param {Point | null} pointer without one, a model goes to the middle of the picture and an image to the selection
   */
  async #import(coming, pointer) {
    const { game, workspace, entities } = this.#model;
    const { clientWidth: width, clientHeight: height } = this.#picture;
    // Aim first: the camera may move while the files are stored.
    const picked = pointer && (await game.pick(pointer.x / width, pointer.y / height));
    const place = await this.#placeAt(pointer ?? { x: width / 2, y: height / 2 }, picked);
    const files = await coming;
    if (!files.length) return;
    workspace.toast("Importing…", { stays: true });
    const result = await importFiles(game, files);
    const [first] = result.imported;
    const targets = pointer ? (picked ? [picked] : []) : workspace.selection;
    const shapes = targets.filter((id) => entities.get(id)?.components.includes("MeshPrimitive"));
    const isIdle = first?.kind === "image" && !shapes.length;
    announce(game, result, isIdle ? "To show it, drop it on a shape, or pick it as a texture." : "");
    if (!first || isIdle) return;
    this.#picture.focus({ preventScroll: true }); // for Ctrl+Z
    if (first.kind === "image") return this.#commands.texture(shapes, first.src);
    const meshes = result.imported.map(({ name, src }, i) => {
      const position = add(place, [(i % rowLength) * spacing, 0, Math.floor(i / rowLength) * spacing]);
      const rounded = position.map((metres) => Math.round(metres * 100) / 100 + 0);
      return {
        name: name.replace(/\.\w+$/, "") || "Mesh",
        entity: { components: { Mesh: { src, position: rounded } } },
      };
    });
    return this.#commands.addAll(meshes);
  }

  /**
   * The point under the pointer: on top of what was picked, or else on the ground, or else in the air.
   * @type {(pointer: Point, picked: string | null) => Promise<Vector>}
   */
  async #placeAt(pointer, picked) {
    const { game } = this.#model;
    if (picked) await game.select([picked]);
    const { camera, selection } = await game.view({ brief: true });
    if (picked) await game.select(this.#model.selection);
    const lens = new Lens(camera, this.#picture.clientWidth, this.#picture.clientHeight);
    const box = picked ? selection[0]?.bounds : null;
    const onTop = box && lens.onPlane(pointer, box.max, [0, 1, 0]);
    if (onTop && [0, 2].every((axis) => box.min[axis] <= onTop[axis] && onTop[axis] <= box.max[axis])) return onTop;
    const onGround = lens.onPlane(pointer, [0, 0, 0], [0, 1, 0]);
    const reach = farthest * length(subtract(camera.target, camera.eye));
    if (onGround && length(subtract(onGround, camera.eye)) < reach) return onGround;
    return lens.onPlane(pointer, camera.target, lens.forward) ?? camera.target;
  }
}

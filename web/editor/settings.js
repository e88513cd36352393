import { make } from "../element/dom.js";
import { newGesture } from "../ui/edits.js";
import { propRow } from "../ui/form/rows.js";
import { leavesOf, same } from "../ui/form/values.js";
import { pollWhileVisible } from "../ui/poll.js";

/** @import { Json } from "../pitlane.js" */
/** @import { Leaf } from "../ui/form/values.js" */
/** @import { Write } from "../ui/form/writer.js" */
/** @import { Model } from "./model.js" */

/** Settings change only with the document, which says so. The poll is for a form that has just come into sight. */
const interval = 60_000;
/** It is declared as a list, because it may have a fourth number. The colour control keeps that. */
const background = "clearColor";

/**
 * The controls for what a scene has besides its entities, made from their declarations.
 * @param {Model} model
 */
export function settingsForm(model) {
  const { game, workspace, signal } = model;
  const element = make("div", { class: "form" });
  /** @type {Record<string, Json>} */
  let settings = {};
  /** @type {Record<string, Json>} */
  let saved = {};
  /** @type {{gesture: string, last?: Promise<unknown>} | null} */
  let drag = null;

  /** @type {(name: string, value: Json, gesture?: string) => Promise<unknown>} */
  const set = (name, value, gesture) =>
    game.edit([{ op: "setting", name, value }], { gesture }).finally(() => drag || refresh());
  /** @type {(write: Write, gesture?: string) => Promise<unknown>} */
  const apply = ({ path, value, unset }, gesture) => {
    if (unset || value === "") return set(path, null, gesture);
    return set(path, path === background ? [...value, ...(settings[path]?.slice(3) ?? [])] : value, gesture);
  };
  /** @type {import("../ui/form/rows.js").RowWriter} */
  const writer = {
    write: async ([write]) => void (await apply(write)),
    revert: async (name) => void (await set(name, saved[name] ?? null)),
    drag(write) {
      drag ??= { gesture: newGesture() };
      drag.last = apply(write, drag.gesture);
      drag.last.catch(() => {}); // a refused value is reported if the drag ends on it
    },
    async release() {
      const last = drag?.last;
      drag = null;
      await last?.finally(refresh);
    },
  };
  /** @type {{leaf: Leaf, row: ReturnType<typeof propRow>}[] | undefined} */
  let rows;

  const refresh = pollWhileVisible(element, { interval, signal }, async () => {
    const [declared, scene] = await Promise.all([workspace.declarations(), game.inspect(null, { revert: true })]);
    [settings, saved] = [scene.settings, scene.savedSettings ?? {}];
    rows ??= leavesOf(declared.settings).map((declaration) => {
      const leaf = declaration.name === background ? asColor(declaration) : declaration;
      const row = propRow(leaf, { game, writer, actions: [] });
      element.append(row.element);
      return { leaf, row };
    });
    for (const { leaf, row } of rows) {
      const written = settings[leaf.name];
      const spread = {
        value: leaf.type === "color" ? (written?.slice(0, 3) ?? null) : (written ?? leaf.default),
        mixed: false,
        differsFromDefault: written !== undefined,
        differsFromSaved: !same(written, saved[leaf.name]),
      };
      row.show({ props: { [leaf.path]: spread }, live: {}, tick: 0 }, drag !== null);
    }
  });
  for (const type of ["document", "saved"]) model.listen(workspace, type, () => drag || refresh());
  return element;
}

/** @type {(leaf: Leaf) => Leaf} */
const asColor = (leaf) => ({ ...leaf, type: "color", optional: true, default: null });

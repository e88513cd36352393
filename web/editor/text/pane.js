import { workspaceOf } from "../../ui/workspace.js";
import { Completion } from "./completion.js";
import { Field } from "./field.js";
import { findEntity } from "./outline.js";
import { textSheet } from "./sheet.js";
import { styles } from "./styles.js";
import { Sync } from "./sync.js";

/**
 * The scene's text, which applies as it is typed. The element fills its parent.
 * @param {import("../../element/tools.js").ToolContext} context
 */
export function textPane({ game, addStyles, signal }) {
  addStyles(styles);
  const workspace = workspaceOf(game);
  const field = new Field();
  const completion = new Completion(field);
  const { element, showDiagnostics } = textSheet(field, {
    label: "Scene JSON",
    travel(direction) {
      completion.close();
      sync.travel(direction).catch(workspace.report);
    },
    takesKey: (event) => completion.takesKey(event),
  });
  element.append(completion.element);
  const sync = new Sync(game, field, (found) => showDiagnostics(found, "The last good scene is running."), signal);
  field.input.addEventListener("focus", async () => {
    completion.declared = await workspace.declarations().catch(() => undefined);
  });

  /** @type {string | undefined} An entity to show, once the pane can be seen. */
  let wanted;
  const update = async () => {
    if (!field.element.clientHeight) return;
    await sync.catchUp();
    const key = wanted === undefined ? undefined : findEntity(field.text, wanted);
    wanted = undefined;
    if (key && !field.input.matches(":focus")) {
      field.select(key.start, key.end);
      field.showAtTop(key.start);
    }
    field.refresh();
  };
  const sizes = new ResizeObserver(update);
  sizes.observe(field.element);
  signal.addEventListener("abort", () => sizes.disconnect());

  return {
    element,
    /**
     * Scrolls to an entity, unless the user is typing.
     * @param {string} id
     */
    reveal(id) {
      wanted = id;
      void update();
    },
  };
}

import { chooseAsset } from "../ui/assets/picker.js";
import { openChooser } from "./chooser.js";
import { withRequired } from "./needs.js";
import { readyMade } from "./ready-made.js";

/** @import { ComponentDescription } from "../pitlane.js" */
/** @import { Commands } from "./commands.js" */
/** @import { ReadyMade } from "./ready-made.js" */
/** @import { Model } from "./model.js" */

/** @param {ComponentDescription} component */
const isPanel = (component) => Boolean(component.panelFor);

/**
 * Offers the ready-made entities, and one for each declared component with whatever that needs.
 * @type {(parent: HTMLElement, model: Model, commands: Commands) => Promise<void>}
 */
export async function chooseEntity(parent, model, commands) {
  const { components } = await model.workspace.declarations();
  const known = new Set(components.map(({ name }) => name));
  const entries = [
    ...readyMade.filter(({ entity }) => Object.keys(entity.components).every((name) => known.has(name))),
    { name: "Empty", help: "An entity with no components.", group: "From a component", entity: { components: {} } },
    ...components
      .filter((component) => !isPanel(component) && !readyMade.some(({ name }) => name === component.name))
      .map(({ name, help }) => {
        const entity = { components: Object.fromEntries(withRequired(name, components).map((each) => [each, {}])) };
        return { name, help, group: "From a component", entity };
      }),
  ];
  /** @param {ReadyMade} entry */
  const add = async ({ name, entity, asksFor }) => {
    const id = await commands.add(name, entity);
    if (!id || !asksFor) return;
    const src = await chooseAsset(model.game, "model");
    if (src) await model.game.set(id, asksFor.component, asksFor.prop, src).catch(model.workspace.report);
  };
  const choices = entries.map((entry) => ({ ...entry, choose: () => add(entry) }));
  openChooser(parent, "Add an entity", choices);
}

/**
 * Offers the components that some of the selection lacks.
 * @type {(parent: HTMLElement, model: Model, commands: Commands, onAdded: (name: string) => void) => Promise<void>}
 */
export async function chooseComponent(parent, model, commands, onAdded) {
  const { components } = await model.workspace.declarations();
  const choices = components
    .filter(({ name }) => model.selection.some((id) => !model.entities.get(id)?.components.includes(name)))
    .sort((a, b) => Number(isPanel(a)) - Number(isPanel(b)) || a.name.localeCompare(b.name))
    .map((component) => ({
      name: component.name,
      help: component.help,
      group: isPanel(component) ? "Tuning panels" : "Components",
      choose: async () =>
        (await commands.addComponents(withRequired(component.name, components))) && onAdded(component.name),
    }));
  openChooser(parent, "Add a component", choices);
}

// Data only: entities as a scene writes them. The palette leaves out any whose components the engine lacks.

/** @import { EntityDefinition, Props } from "../pitlane.js" */

/** @type {(name: string, help: string, props: Props) => ReadyMade} */
const shape = (name, help, props) => ({
  name,
  help,
  group: "Shapes",
  entity: { components: { MeshPrimitive: { primitive: name.toLowerCase(), ...props } } },
});

/**
 * @typedef {object} ReadyMade
 * @property {string} name
 * @property {string} help
 * @property {string} group
 * @property {EntityDefinition} entity
 * @property {{component: string, prop: string}} [asksFor] a model that it shows nothing without, for the picker to fill
 */

/** @type {ReadyMade[]} */
export const readyMade = [
  shape("Box", "A cube, one metre each way.", { position: [0, 0.5, 0] }),
  shape("Sphere", "A ball, one metre across.", { diameter: 1 }),
  shape("Cylinder", "A post, or a cone once its top is narrowed.", { height: 2, position: [0, 1, 0] }),
  shape("Capsule", "A post with round ends.", { height: 2, position: [0, 1, 0] }),
  shape("Torus", "A ring that lies flat.", { diameter: 2, thickness: 0.5 }),
  shape("Ground", "A flat floor.", {
    width: 100,
    depth: 100,
    material: { diffuseColor: [0.36, 0.42, 0.38], specularColor: [0, 0, 0] },
  }),
  {
    name: "Mesh",
    help: "A model from the folder, or one that you import.",
    group: "Shapes",
    entity: { components: { Mesh: {} } },
    asksFor: { component: "Mesh", prop: "src" },
  },
  {
    name: "Vehicle",
    help: "Has suspension and tires, and takes a model. It needs a Floor.",
    group: "Game pieces",
    entity: { tags: ["player"], components: { Vehicle: {} } },
  },
  {
    name: "Floor",
    help: "Solid ground, which bodies land on and wheels grip.",
    group: "Game pieces",
    entity: {
      components: {
        MeshPrimitive: {
          width: 200,
          height: 1,
          depth: 200,
          position: [0, -0.5, 0],
          material: { diffuseColor: [0.36, 0.38, 0.42], specularColor: [0, 0, 0] },
        },
        Physics: { motionType: "static" },
      },
    },
  },
  {
    name: "Car",
    help: "Drives with WASD or the arrow keys, and the camera follows it.",
    group: "Game pieces",
    entity: {
      tags: ["player"],
      components: {
        MeshPrimitive: { width: 1.8, height: 1, depth: 4, position: [0, 0.5, 0], color: [0.95, 0.25, 0.15] },
        CarDrive: {},
      },
    },
  },
  {
    name: "Van",
    help: "Takes the player's car in, arms it and lets it go.",
    group: "Game pieces",
    entity: {
      components: {
        MeshPrimitive: { width: 2.4, height: 2.6, depth: 6, position: [0, 1.3, 20], color: [0.2, 0.45, 0.95] },
        WeaponsVan: {},
      },
    },
  },
  {
    name: "Mouth",
    help: "One end of a wormhole. Duplicate it for the other.",
    group: "Game pieces",
    entity: {
      tags: ["wormhole"],
      components: {
        MeshPrimitive: {
          primitive: "sphere",
          diameter: 1,
          material: { diffuseColor: [0, 0, 0], specularColor: [0, 0, 0] },
        },
        Wormhole: { link: "jump" },
      },
    },
  },
];

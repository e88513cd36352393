import { movingBoxes } from "./scenes.js";

/**
 * A peer is a module in page/ that exports `start(sceneURL, parent)`. It must play the scene with
 * requestAnimationFrame, one tick a frame, on a canvas that fills `parent`.
 * @typedef {{label: string, module: string}} Peer
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} label
 * @property {() => object} scene
 * @property {(Peer & {target?: number})[]} peers target is how many times faster Pitlane should be
 */

/** Files under node_modules, by the name that a peer loads them as. */
export const peerScripts = { "babylonjs.js": "babylonjs/babylon.js" };

/** @type {Peer} */
export const pitlane = { label: "Pitlane", module: "pitlane" };

/** @type {Row[]} */
export const rows = [
  {
    name: "boxes",
    label: "10,000 moving boxes",
    scene: () => movingBoxes(10_000),
    peers: [{ label: "Babylon.js, a mesh per entity", module: "babylon", target: 10 }],
  },
];

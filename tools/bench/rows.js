import { movingBoxes } from "./scenes.js";

/**
 * A peer is a module in page/ that exports `start(sceneURL, parent)`. It must play the scene with
 * requestAnimationFrame, one tick a frame, on a canvas that fills `parent`. If that canvas is in another document,
 * `start` returns its context.
 * @typedef {{label: string, module: string}} Peer
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} label
 * @property {() => object} scene
 * @property {Peer} [subject] what the peers are compared with, if not Pitlane's default renderer
 * @property {number} [pictureScale] shrinks pictures before they are compared, where edges are smoothed in different ways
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
  {
    name: "ebiten",
    label: "1,000 moving boxes",
    scene: () => movingBoxes(1000),
    subject: { label: "Pitlane, Ebitengine", module: "ebiten" },
    pictureScale: 1 / 3,
    peers: [
      { label: "Pitlane, WebGL", module: "pitlane" },
      { label: "Babylon.js, a mesh per entity", module: "babylon", target: 1 },
    ],
  },
];

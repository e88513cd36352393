/** @import { PitlaneGame } from "../pitlane.js" */

/**
 * The elements that are in a document, shadow roots included.
 * @type {Set<PitlaneGame>}
 */
export const instances = new Set();

/**
 * Its events are "connect" (the detail is an element that has joined `instances`), "files" (something has changed in
 * the served folder) and "assets" (see refreshFiles).
 */
export const changes = new EventTarget();

/**
 * Has every game fetch some of its files again.
 * @param {(url: string) => boolean} hasChanged
 */
export function refreshFiles(hasChanged) {
  changes.dispatchEvent(new CustomEvent("assets", { detail: { hasChanged } }));
}

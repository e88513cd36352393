/** @import { PitlaneGame } from "../pitlane.js" */

/**
 * The elements that are in a document, shadow roots included.
 * @type {Set<PitlaneGame>}
 */
export const instances = new Set();

/** Fires "connect" and "disconnect" as `instances` changes. An event's detail is the element. */
export const changes = new EventTarget();

/**
 * Has every game fetch some of its files again.
 * @param {(url: string) => boolean} hasChanged
 */
export function refreshFiles(hasChanged) {
  changes.dispatchEvent(new CustomEvent("assets", { detail: { hasChanged } }));
}

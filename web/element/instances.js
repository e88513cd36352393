/** @import { PitlaneGame } from "../pitlane.js" */

/**
 * The elements that are in a document, shadow roots included.
 * @type {Set<PitlaneGame>}
 */
export const instances = new Set();

/** Fires "connect" and "disconnect" as `instances` changes. An event's detail is the element. */
export const changes = new EventTarget();

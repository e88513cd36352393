// The player page's address names its scene. Only that page uses this module: the element leaves addresses alone.

import { make } from "../element/dom.js";
import { inlineFolders } from "../element/files.js";
import { showProblem } from "../element/problems.js";
import { escapePath } from "../runtime/paths.js";
import { blankScene } from "./blank.js";
import { fileOf } from "./file.js";
import { LINK_START, sceneIn } from "./link.js";

/** @import { PitlaneGame } from "../pitlane.js" */

const isShared = () => location.hash.startsWith(LINK_START);

/** Whether the address has ?scene=NAME, ?new or a share link's fragment. */
export function addressHasScene() {
  const query = new URLSearchParams(location.search);
  return Boolean(query.get("scene")) || query.has("new") || isShared();
}

// A link pasted over the address of the same page changes only the fragment.
globalThis.addEventListener?.("hashchange", () => isShared() && location.reload());

/**
 * Gives a game that is not yet in the document the scene that the address names, with any unsaved edits.
 * The address then follows Save as and New scene.
 * @param {PitlaneGame} game
 * @param {(scene: {file: string | null, title: string}) => void} onScene called now, and when the file is another
 */
export async function openFromAddress(game, onScene) {
  const name = isShared() ? null : new URLSearchParams(location.search).get("scene");
  onScene({ file: name, title: name ?? (isShared() ? "Shared scene" : "New scene") });
  if (name) game.src = `scenes/${escapePath(name)}`;
  else {
    inlineFolders.set(game, new URL("scenes/", document.baseURI).href);
    try {
      game.append(make("script", { type: "application/json" }, isShared() ? await sceneIn(location.hash) : blankScene));
    } catch (error) {
      const problem = { title: "The link cannot be opened", summary: /** @type {Error} */ (error).message };
      showProblem(game, "link", problem);
    }
  }

  const file = fileOf(game);
  file.keepDrafts();
  const follow = (/** @type {string | null} */ name) => {
    const address = new URL(location.href);
    address.hash = "";
    address.searchParams.delete(name ? "new" : "scene");
    address.searchParams.set(name ? "scene" : "new", name ?? "");
    history.replaceState(history.state, "", address);
    showProblem(game, "link", null);
    onScene({ file: name, title: name ?? "New scene" });
  };
  file.addEventListener("moved", () => follow(file.name));
}

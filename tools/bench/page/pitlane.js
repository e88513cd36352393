import "/pitlane.js";

/** The element, just as a page would use it. */
export async function start(sceneURL, parent) {
  const game = document.createElement("pitlane-game");
  game.src = sceneURL;
  parent.append(game);
  await game.ready;
}

import "/pitlane.js";

/** The element with its second renderer. The driver cannot see into the frame, so this hands it the context. */
export async function start(sceneURL, parent) {
  const game = document.createElement("pitlane-game");
  game.setAttribute("renderer", "ebiten");
  game.src = sceneURL;
  parent.append(game);
  await game.ready;
  return game.shadowRoot.querySelector("iframe").contentDocument.querySelector("canvas").getContext("webgl2");
}

import "/pitlane.js";

/** The element, just as a page would use it. */
export async function embed(parent, attributes) {
  const game = document.createElement("pitlane-game");
  for (const [name, value] of Object.entries(attributes)) game.setAttribute(name, value);
  parent.append(game);
  await game.ready;
  return game;
}

import { fetchIndex, fileURL, fromTemplate, part, titleFrom } from "./shared.js";

/**
 * Fills the page with one scene.
 * @param {string} file The scene's path inside scenes/.
 */
export function showPlayer(file) {
  const { body } = document;
  body.className = "player";
  body.append(fromTemplate("player"));
  const url = fileURL(file);
  Object.assign(part(body, ".file"), { href: url, textContent: file });

  /** @param {string} title */
  const setTitle = (title) => {
    part(body, "h1").textContent = title;
    document.title = `${title} · Pitlane`;
  };
  setTitle(titleFrom(file));
  fetchIndex().then(
    (index) => setTitle(index.scenes.find((scene) => scene.file === file)?.title || titleFrom(file)),
    () => {}, // the file's name will do
  );

  const game = document.createElement("pitlane-game");
  game.setAttribute("src", url);
  addControls(game);
  part(body, ".stage").append(game);
}

/** @param {HTMLElementTagNameMap["pitlane-game"]} game */
function addControls(game) {
  const pause = part(document, ".pause", HTMLButtonElement);
  const restart = part(document, ".restart", HTMLButtonElement);

  const showState = async () => {
    const { paused } = await game.stats();
    pause.classList.toggle("is-paused", paused);
    part(pause, "span").textContent = paused ? "Resume" : "Pause";
  };
  game.on("world.paused", showState);
  game.on("world.resumed", showState);
  // A failing system pauses the game too. A game that never started has no state to show.
  game.addEventListener("error", () => showState().catch(() => {}));

  /**
   * @param {HTMLElement} button
   * @param {() => unknown} action
   */
  const onClick = (button, action) =>
    button.addEventListener("click", (event) => {
      // After a pointer's click the keys go back to the game. Someone tabbing through keeps their place.
      if (event.detail > 0) game.focus();
      action();
    });
  onClick(pause, () => (pause.classList.contains("is-paused") ? game.resume() : game.pause()));
  onClick(restart, () => game.restart());

  game.addEventListener("load", () => {
    pause.disabled = restart.disabled = false;
    if (document.activeElement === document.body) game.focus();
  });
}

import { openFromAddress } from "../save/address.js";
import { fetchIndex, fileURL, fromTemplate, part, titleFrom } from "./shared.js";

/** Fills the page with the scene that its address names. */
export async function showPlayer() {
  const { body } = document;
  body.className = "player";
  body.append(fromTemplate("player"));
  const game = document.createElement("pitlane-game");
  addControls(game);
  let renderers;
  const addSwitch = () => (renderers ??= import("./renderer.js").then((module) => module.switchRenderersOf(game)));
  if (new URLSearchParams(location.search).has("renderer")) await addSwitch();
  game.addEventListener("error", addSwitch);
  addEditorToggle(game);
  // The panel's files, and the renderer switch's, are fetched after the first frame, which is the one that follows the load.
  const addPanel = () =>
    requestAnimationFrame(() => {
      game.setAttribute("panel", "");
      void addSwitch();
    });
  game.addEventListener("load", () => requestAnimationFrame(addPanel), { once: true });
  await openFromAddress(game, showScene);
  part(body, ".stage").append(game);
}

/** @param {{file: string | null, title: string}} scene The file is its path inside scenes/. */
function showScene({ file, title }) {
  const link = part(document, ".file");
  Object.assign(link, { href: fileURL(file ?? ""), textContent: file, hidden: !file });

  /** @param {string} title */
  const setTitle = (title) => {
    part(document, "h1").textContent = title;
    document.title = `${title} · Pitlane`;
  };
  setTitle(file ? titleFrom(file) : title);
  if (!file) return;
  fetchIndex().then(
    ({ scenes }) =>
      link.textContent === file && setTitle(scenes.find((scene) => scene.file === file)?.title || titleFrom(file)),
    () => {}, // the file's name will do
  );
}

/**
 * The address says whether the editor is open, so that a reload keeps it.
 * @param {HTMLElementTagNameMap["pitlane-game"]} game
 */
function addEditorToggle(game) {
  const toggle = part(document, ".edit");
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    game.toggleAttribute("editor", isOpen);
    toggle.ariaPressed = String(isOpen);
  };
  const query = new URLSearchParams(location.search);
  show(query.has("editor"));
  // A new scene is there to be built, and nothing should fly off meanwhile.
  if (query.has("new")) game.addEventListener("load", () => game.editor && game.stop(), { once: true });
  toggle.addEventListener("click", ({ detail }) => {
    show(!game.editor);
    const address = new URL(location.href);
    if (game.editor) address.searchParams.set("editor", "");
    else address.searchParams.delete("editor");
    history.replaceState(history.state, "", address);
    if (detail > 0) game.focus();
  });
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

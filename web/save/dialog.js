import { adoptStyles, make } from "../element/dom.js";
import { theme } from "../ui/theme.js";
import { workspaceOf } from "../ui/workspace.js";
import { styles } from "./styles.js";

/** @import { PitlaneGame } from "../pitlane.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {(Node | string)[]} body a string is a paragraph
 * @property {string} [cancel] the label of the button that gives no answer
 * @property {string[]} answers the labels of the other buttons; the last is the main one
 * @property {(answer: string) => unknown} [onAnswer] if it throws, the dialog stays open and shows why
 * @property {AbortSignal} [signal] closes the dialog
 */

/**
 * Asks in a modal dialog, which needs no tool to be open. Resolves to the answer, or to "" for none.
 * @param {PitlaneGame} game
 * @param {Question} question
 * @returns {Promise<string>}
 */
export function ask(game, { title, body, cancel = "Cancel", answers, onAnswer, signal }) {
  const problem = make("p", { class: "save-error", role: "alert" });
  const cancelButton = make("button", { type: "button" }, cancel);
  const buttons = answers.map((answer) => make("button", { type: "button" }, answer));
  buttons.at(-1)?.classList.add("primary");
  const paragraphs = body.map((part) => (typeof part === "string" ? make("p", {}, part) : part));
  const footer = make("footer", {}, cancelButton, ...buttons);
  // Enter submits a form of several fields only if it has a submit button.
  const submit = make("button", { hidden: "" });
  const form = make("form", {}, make("h2", {}, title), ...paragraphs, problem, footer, submit);
  const look = { class: "ui save-dialog", "aria-label": title, "data-theme": workspaceOf(game).theme };
  const dialog = make("dialog", look, form);

  return new Promise((resolve) => {
    let isBusy = false;
    const give = async (/** @type {string} */ answer) => {
      if (isBusy) return;
      isBusy = true;
      try {
        await onAnswer?.(answer);
        dialog.close(answer);
      } catch (error) {
        problem.textContent = /** @type {Error} */ (error).message;
      }
      isBusy = false;
    };
    for (const [i, button] of buttons.entries()) button.addEventListener("click", () => give(answers[i]));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      buttons.at(-1)?.click();
    });
    cancelButton.addEventListener("click", () => dialog.close());
    signal?.addEventListener("abort", () => isBusy || dialog.close());
    // Tools' hotkeys must not act behind a dialog.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });

    const root = /** @type {ShadowRoot} */ (game.shadowRoot);
    for (const css of [theme, styles]) adoptStyles(root, css);
    (root.querySelector(".tools") ?? root).append(dialog);
    dialog.showModal();
  });
}

/**
 * Says why a file was not saved. Resolves to "Download", "Try again" or "".
 * @param {PitlaneGame} game
 * @param {string} name
 * @param {unknown} error
 * @param {boolean} isSafe whether a reload of the page would lose nothing
 */
export function askAfterFailure(game, name, error, isSafe) {
  const kept = isSafe ? "Your edits are kept in this browser." : "Your edits are only in this page.";
  const body = [/** @type {Error} */ (error).message, kept];
  return ask(game, { title: `${name} was not saved`, body, cancel: "Close", answers: ["Download", "Try again"] });
}

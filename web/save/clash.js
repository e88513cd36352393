import { make } from "../element/dom.js";
import { ask } from "./dialog.js";

/** @import { Clash, PitlaneGame, Side } from "../pitlane.js" */
/** @import { SceneFile } from "./file.js" */

const MAX_ROWS = 200;
const MAX_VALUE_LENGTH = 160;

/** @type {WeakMap<Clash[], Promise<boolean>>} The open dialogs, so that asking twice opens one. */
const asking = new WeakMap();

/**
 * Lets the user choose a side for each of a file's clashes. Resolves to whether that ended them.
 * @param {PitlaneGame} game
 * @param {SceneFile} file
 */
export function askAboutClashes(game, file) {
  const { clashes } = file;
  if (!clashes.length) return Promise.resolve(true);
  const answer = asking.get(clashes) ?? open(game, file, clashes).finally(() => asking.delete(clashes));
  asking.set(clashes, answer);
  return answer;
}

/**
 * @param {PitlaneGame} game
 * @param {SceneFile} file
 * @param {Clash[]} clashes
 */
async function open(game, file, clashes) {
  const outdated = new AbortController();
  const { signal } = outdated;
  file.addEventListener("state", () => file.clashes !== clashes && outdated.abort(), { signal });
  /** @type {Side[]} */
  const sides = clashes.map(() => "ours");
  const rows = clashes.slice(0, MAX_ROWS).map((clash, i) =>
    row(clash, i, (side) => {
      sides[i] = side;
    }),
  );
  const unlisted = clashes.length - rows.length;
  let isEnded = false;
  await ask(game, {
    title: `${file.name ?? "The scene's file"} changed under your edits`,
    body: [
      clashes[0].reason
        ? `The two versions cannot be merged: ${clashes[0].reason}. Choose one.`
        : `Choose what to keep where both changed the same thing. Everything else is merged.`,
      make("div", { class: "clashes" }, ...rows),
      unlisted ? `There are ${unlisted} more, for which Merge keeps yours.` : "",
    ],
    cancel: "Decide later",
    answers: clashes.length > 1 ? ["Use the file's", "Merge"] : ["Merge"],
    onAnswer: async (answer) => {
      isEnded = await file.resolve(clashes, answer === "Merge" ? sides : sides.map(() => "theirs"));
    },
    signal,
  });
  outdated.abort();
  return isEnded;
}

/**
 * @param {Clash} clash
 * @param {number} index
 * @param {(side: Side) => void} onChoice
 */
function row(clash, index, onChoice) {
  const choice = (/** @type {Side} */ side, /** @type {string} */ label) => {
    const radio = make("input", { type: "radio", name: `clash-${index}` });
    radio.checked = side === "ours";
    radio.addEventListener("change", () => onChoice(side));
    const json = clash[side];
    const value = json
      ? make("code", {}, json.length > MAX_VALUE_LENGTH ? `${json.slice(0, MAX_VALUE_LENGTH)}…` : json)
      : make("i", {}, clash.reason ? "as it is" : "removed");
    return make("label", {}, radio, make("span", { class: "muted" }, label), value);
  };
  const place = [clash.id, clash.component, clash.prop].filter(Boolean).join(" › ") || "The whole scene";
  return make("fieldset", {}, make("legend", {}, place), choice("ours", "Yours"), choice("theirs", "The file's"));
}

import { make } from "../element/dom.js";
import { ask } from "./dialog.js";
import { readFile, urlInFolder } from "./disk.js";

/** @import { Seen } from "./disk.js" */

/**
 * Asks for a file's name in the served folder, and writes it. Resolves to the name, or to "" if the user gave up.
 * @param {import("../pitlane.js").PitlaneGame} game
 * @param {object} options
 * @param {string} options.suggested
 * @param {string} options.suffix is added to a name that does not end in .json
 * @param {(url: string) => Promise<string>} [options.cautionFor] what to hear before saving there, or ""
 * @param {(name: string, url: string, seen: Seen) => Promise<boolean>} options.write false if the file has changed
 */
export async function saveUnderName(game, { suggested, suffix, cautionFor, write }) {
  const input = make("input", { type: "text", spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
  input.value = suggested;
  input.setSelectionRange(0, suggested.length - suffix.length);
  /** @type {{url: string, version: string} | undefined} */
  let warned;
  let saved = "";
  const onAnswer = async () => {
    const name = checkedName(input.value, suffix);
    const url = urlInFolder(name);
    const seen = await readFile(url);
    const caution = (await cautionFor?.(url)) ?? "";
    if ((seen.text !== null || caution) && (warned?.url !== url || warned.version !== seen.version)) {
      warned = { url, version: seen.version };
      const choice = seen.text === null ? "Save again to go on" : `${name} exists. Save again to replace it`;
      throw new Error(`${caution}\n${choice}, or choose another name.`.trim());
    }
    if (!(await write(name, url, seen))) throw new Error(`${name} has just changed on disk.`);
    saved = name;
  };
  const field = make("label", { class: "save-field" }, "File name, in the served folder", input);
  await ask(game, { title: "Save as", body: [field], answers: ["Save"], onAnswer });
  return saved;
}

/**
 * A URL would resolve dots and drop an empty part, and so name another file than was typed.
 * @param {string} typed
 * @param {string} suffix
 */
function checkedName(typed, suffix) {
  const name = typed.trim().replaceAll("\\", "/");
  if (name.split("/").some((part) => !part || part.startsWith("."))) {
    const example = `levels/one${suffix}`;
    throw new Error(`Give a name inside the served folder, such as ${example}. No part may start with a dot.`);
  }
  return /\.json$/i.test(name) ? name : name + suffix;
}

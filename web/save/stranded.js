// A scene names its files from its own folder, and Save as changes no name.

import { tokens } from "../editor/text/tokens.js";
import { readIndex } from "../ui/assets/library.js";
import { nameInFolder } from "./disk.js";

const MOST_LISTED = 3;
/** A longer string is a data: URL or prose. */
const LONGEST_NAME = 4096;

/**
 * Warns of the files that a scene finds from one URL and would not find from another. It is "" if there are none.
 * @param {string} text
 * @param {string} from
 * @param {string} to
 */
export async function strandedFilesWarning(text, from, to) {
  if (new URL(".", from).href === new URL(".", to).href) return "";
  const { models = [], assets = [] } = await readIndex();
  const files = new Set([...models, ...assets].map(({ file }) => file));
  const isFound = (/** @type {string} */ name, /** @type {string} */ base) => files.has(fileNamed(name, base) ?? "");
  const names = [...fileNamesIn(text)].filter((name) => isFound(name, from) && !isFound(name, to));
  if (!names.length) return "";
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  const list = names.slice(0, MOST_LISTED).join(", ") + more;
  return `From that folder the scene will not find ${list}. After saving, pick each file again or copy it there.`;
}

/**
 * The strings of a scene that end like a file's name.
 * @param {string} text
 */
function fileNamesIn(text) {
  /** @type {Set<string>} */
  const names = new Set();
  for (const { kind, start, end } of tokens(text, 0)) {
    const written = kind === "string" && end - start < LONGEST_NAME ? text.slice(start, end) : "";
    if (/\.\w+["?#]/.test(written)) names.add(JSON.parse(written));
  }
  return names;
}

/**
 * As for the engine, a file's name may stand for its URL.
 * @param {string} name
 * @param {string} base
 */
function fileNamed(name, base) {
  const escaped = name.replace(/%(?![\da-f]{2})|#(?=[^?]*\.)/gi, encodeURIComponent);
  return URL.canParse(escaped, base) ? nameInFolder(new URL(escaped, base).href) : null;
}

// Where things are in a scene's text, which need not be valid.

import { tokens } from "./tokens.js";

/**
 * An object or a list that is open at some place.
 * @typedef {object} Level
 * @property {boolean} isList
 * @property {string[]} keys those ahead of the place
 * @property {boolean} expectsKey
 */

/** The next edit is likely within this many characters of the last. */
const NEAR = 2000;

/** @param {string} literal */
function unquoted(literal) {
  try {
    return literal.includes("\\") ? JSON.parse(literal) : literal.slice(1, -1);
  } catch {
    return "";
  }
}

/**
 * Yields each token with the levels that are open ahead of it. They change as it goes on.
 * @param {string} text
 * @param {number} [from]
 * @param {Level[]} [levels]
 */
function* walk(text, from = 0, levels = []) {
  for (const token of tokens(text, from)) {
    yield { token, levels };
    const level = levels.at(-1);
    const mark = text[token.start];
    if (token.kind === "string" && level?.expectsKey) level.keys.push(unquoted(text.slice(token.start, token.end)));
    else if (mark === "{" || mark === "[") levels.push({ isList: mark === "[", keys: [], expectsKey: mark === "{" });
    else if (mark === "}" || mark === "]") levels.pop();
    else if (level && token.kind === "mark") level.expectsKey = mark === "," && !level.isList;
  }
}

/** @param {Level[]} levels */
const copied = (levels) => levels.map((level) => ({ ...level, keys: [...level.keys] }));

/**
 * What is being written at the caret: the keys down to it (null for a list), and the word that it is in.
 * @param {string} text
 * @param {number} caret
 * @param {{text: string, levels: Level[]}} read a start of the text that was read before; it is moved on
 */
export function placeAt(text, caret, read) {
  const isKnown = read.text.length < caret && text.slice(0, read.text.length) === read.text;
  const levels = isKnown ? copied(read.levels) : [];
  let word = { start: caret, end: caret };
  let isNear = false;
  for (const { token } of walk(text, isKnown ? read.text.length : 0, levels)) {
    if (token.start >= caret) break;
    if (!isNear && token.end > caret - NEAR) {
      Object.assign(read, { text: text.slice(0, token.start), levels: copied(levels) });
      isNear = true;
    }
    if (token.end < caret || token.kind === "mark") continue;
    const literal = text.slice(token.start, token.end);
    const isClosed = token.kind === "string" && literal.length > 1 && literal.endsWith('"');
    if (token.kind === "comment" || token.kind === "number" || (isClosed && token.end === caret)) return null;
    // A quote that was just opened pairs with whichever is next on the line.
    word = { start: token.start, end: /^"?[\w-]*"?$/.test(literal) ? token.end : caret };
    break;
  }
  const level = levels.at(-1);
  if (!level) return null;
  const isKey = level.expectsKey;
  const path = levels.slice(0, isKey ? -1 : undefined).map(({ isList, keys }) => (isList ? null : (keys.at(-1) ?? "")));
  const rest = [level];
  if (isKey) for (const _ of walk(text, word.end, rest)) if (!rest.length) break;
  return { ...word, isKey, path, siblings: level.keys };
}

/**
 * The offsets of an entity's key.
 * @param {string} text
 * @param {string} id
 */
export function findEntity(text, id) {
  let bare;
  for (const { token, levels } of walk(text)) {
    if (levels.length > 2 || token.kind !== "string" || !levels.at(-1)?.expectsKey) continue;
    if (unquoted(text.slice(token.start, token.end)) !== id) continue;
    if (levels.length === 1) bare = token;
    else if (levels[0].keys.at(-1) === "entities") return token;
  }
  return bare;
}

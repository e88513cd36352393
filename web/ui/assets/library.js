// The files that an asset prop can name, and how a scene spells them.

import { baseOf } from "../../element/files.js";
import { publishedAliases } from "../../model/store.js";
import { escapePath } from "../../runtime/paths.js";

/** @import { PitlaneGame } from "../../pitlane.js" */
/** @typedef {"model" | "image" | "sound"} AssetKind */
/** @typedef {{kind: AssetKind, name: string, src: string, url?: string, note: string}} Asset `url` is for a preview */

const sourceSuffix = ".model.json";
const folder = new URL("../../scenes/", import.meta.url);

/** @type {Asset[]} Imports that had no server to go to. */
export const unsavedAssets = [];

/** @param {string} name of a file in the folder */
export const urlOf = (name) => new URL(escapePath(name), folder);

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * How a game's scene refers to a file in the folder: by a relative path, so that the two can move together.
 * @param {PitlaneGame} game
 * @param {string} name
 */
export function srcOf(game, name) {
  const [from, to] = [new URL(baseOf(game)), urlOf(name)];
  if (from.origin !== to.origin || from.protocol !== to.protocol) return to.href;
  const [up, down] = [from.pathname.split("/").slice(0, -1), to.pathname.split("/")];
  while (up.length && up[0] === down[0]) {
    up.shift();
    down.shift();
  }
  return "../".repeat(up.length) + down.join("/");
}

/**
 * The folder's index, which a dev server and a built site both have. Any other host gives an empty one.
 * @returns {Promise<{models?: {file: string}[], assets?: {file: string, kind: AssetKind}[]}>}
 */
export async function readIndex() {
  try {
    return (await (await fetch(new URL("../scenes.json", folder), { cache: "no-cache" })).json()) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {PitlaneGame} game
 * @param {AssetKind} kind
 * @returns {Promise<Asset[]>}
 */
export async function listAssets(game, kind) {
  const { models = [], assets = [] } = await readIndex();
  /** @type {(file: string, kind: AssetKind) => Asset} */
  const inFolder = (file, kind) => {
    const note = file.slice(0, file.lastIndexOf("/") + 1);
    return { kind, name: baseName(file), src: srcOf(game, file), url: urlOf(file).href, note };
  };
  /** @type {(alias: string, note: string) => Asset} */
  const published = (alias, note) => ({ kind: "model", name: baseName(alias), src: `model:${alias}`, note });
  const inMemory = publishedAliases();
  const sources = models.flatMap(({ file }) => {
    if (!file.endsWith(sourceSuffix)) return inFolder(file, "model");
    const alias = file.slice(0, -sourceSuffix.length);
    return inMemory.includes(alias) ? [] : published(alias, `model:${alias}`);
  });
  return [
    ...unsavedAssets,
    ...inMemory.map((alias) => published(alias, "not saved")),
    ...assets.map(({ file, kind }) => inFolder(file, kind)),
    ...sources,
  ].filter((asset) => asset.kind === kind);
}

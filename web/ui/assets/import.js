// Brings a user's files into the served folder or, without a dev server, into this page's memory.

import { unescapePath } from "../../runtime/paths.js";
import { askServer, nameInFolder, server } from "../../save/disk.js";
import { openModel } from "./gltf.js";
import { baseName, readIndex, srcOf, unsavedAssets, urlOf } from "./library.js";

/** @import { PitlaneGame } from "../../pitlane.js" */
/** @import { AssetKind } from "./library.js" */
/** @typedef {{file: File, path: string}} Dropped `path` includes any folders that were dropped with it */
/** @typedef {{kind: AssetKind, name: string, src: string, outcome: string}} Imported `outcome` is for the user */
/** @typedef {{uri: string, file?: File}} Companion a file that a model names, if it came too */

const maxBytes = 128 << 20;
const maxSide = 8192;
const mostAttempts = 100;

/** What can be imported, and the folder that it goes to. */
export const importable = {
  model: { home: "models/", suffixes: [".glb", ".gltf"] },
  image: { home: "textures/", suffixes: [".png", ".jpg", ".jpeg", ".webp"] },
};

export const notSaved =
  "It lasts until this page closes, and a saved or shared scene will not have it. " +
  "To keep it, put the file beside the scene and give its path, or import it under pitlane serve.";

/** @type {(name: string, kind: keyof typeof importable) => boolean} */
const isOf = (name, kind) => importable[kind].suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));

/**
 * Imports the models among some files, each with those of the rest that it names. Without a model it imports the images.
 * @param {PitlaneGame} game
 * @param {Dropped[]} files
 * @param {AssetKind} [only]
 * @returns {Promise<{imported: Imported[], problems: string[]}>}
 */
export async function importFiles(game, files, only) {
  const hasModel = files.some(({ path }) => isOf(path, "model"));
  const kind = only === "model" || (hasModel && only !== "image") ? "model" : "image";
  if (only === "sound")
    return { imported: [], problems: ["Sounds cannot be imported. Copy the file into the folder."] };
  const wanted = files.filter(({ path }) => isOf(path, kind));
  const [imported, problems] = [/** @type {Imported[]} */ ([]), /** @type {string[]} */ ([])];
  if (!wanted.length) {
    const accepted = [only !== "image" && "a GLB or glTF model", only !== "model" && "a PNG, JPEG or WebP image"];
    problems.push(`${files[0]?.file.name ?? "An empty folder"} is not ${accepted.filter(Boolean).join(", or ")}.`);
  }
  for (const dropped of wanted) {
    try {
      imported.push({ kind, name: dropped.file.name, ...(await importFile(game, kind, dropped, files)) });
    } catch (error) {
      problems.push(`${dropped.file.name} was not imported. ${/** @type {Error} */ (error).message}`);
    }
  }
  return { imported, problems };
}

/**
 * @param {PitlaneGame} game
 * @param {keyof typeof importable} kind
 * @param {Dropped} dropped
 * @param {Dropped[]} others
 */
async function importFile(game, kind, { file, path }, others) {
  if (file.size > maxBytes) throw new Error("It is over the size limit of 128 MiB.");
  const model = kind === "model" ? await openModel(file) : null;
  const companions = (model?.references ?? []).map(({ uri }) => ({ uri, file: findFile(uri, path, others) }));
  if (server.folder) {
    const { name, isNew } = await store(file, companions, importable[kind].home);
    return { src: srcOf(game, name), outcome: isNew ? `Stored as ${name}.` : `The folder already has it, as ${name}.` };
  }
  if (!model) await checkImage(file);
  if (companions.some(({ file }) => !file)) throw lacks(companions);
  for (const [i, reference] of model?.references.entries() ?? []) {
    reference.uri = URL.createObjectURL(/** @type {File} */ (companions[i].file));
  }
  // The fragment only tells a reader of the scene which file this was.
  const src = `${URL.createObjectURL(model && companions.length ? model.rebuild() : file)}#${encodeURIComponent(file.name)}`;
  unsavedAssets.push({ kind, name: file.name, src, url: src, note: "not saved" });
  return { src, outcome: `${file.name} is not stored. ${notSaved}` };
}

/**
 * Throws unless a file is an image within the limit. An `Image` reads only the header until it is drawn.
 * @param {File} file
 */
async function checkImage(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((settle) => Object.assign(image, { onload: settle, onerror: settle }));
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (Math.max(width, height) > maxSide)
    throw new Error(`It is ${width} by ${height} pixels, over the limit of ${maxSide} a side.`);
  const bitmap = width > 0 && (await createImageBitmap(file).catch(() => null));
  if (!bitmap) throw new Error("It is not an image.");
  bitmap.close();
}

/**
 * The dropped file that a model means: the one at that path, or else one of that name.
 * @type {(uri: string, modelPath: string, files: Dropped[]) => File | undefined}
 */
function findFile(uri, modelPath, files) {
  const path = unescapePath(new URL(uri, urlOf(modelPath)).pathname);
  const exact = files.find((other) => unescapePath(urlOf(other.path).pathname) === path);
  return (exact ?? files.find(({ file }) => file.name.toLowerCase() === baseName(path).toLowerCase()))?.file;
}

/** @param {Companion[]} companions */
function lacks(companions) {
  const names = new Set(companions.filter(({ file }) => !file).map(({ uri }) => unescapePath(uri)));
  return new Error(`It needs ${[...names].join(", ")}. Import them together, or drop the folder that holds them.`);
}

/**
 * Stores a file and its companions at the first place where they would replace nothing. A model that names other
 * files cannot rename them, so it moves to a folder of its own.
 * @param {File} file
 * @param {Companion[]} companions
 * @param {string} home
 */
async function store(file, companions, home) {
  const [, stem, suffix] = /^\.*(.*)(\.\w+)$/.exec(file.name.replace(/\.json(?=\.glb$)/i, "")) ?? [];
  const own = (stem || "imported").replace(/[\\:]/g, "-");
  const { assets = [] } = await readIndex();
  const places = assets.map((asset) => asset.file).filter((name) => baseName(name) === own + suffix);
  const namesakes = places.length;
  places.push(home + own + suffix);
  for (let count = 1; count < mostAttempts; count++) {
    const numbered = count > 1 ? `${own}-${count}` : own;
    places.push(companions.length ? `${home}${numbered}/${own}${suffix}` : home + numbered + suffix);
  }
  for (const [i, name] of places.entries()) {
    const writes = await plan(name, file, companions);
    if (writes instanceof Error && i >= namesakes) throw writes;
    if (!writes || writes instanceof Error || (i < namesakes && writes.size)) continue;
    if (await write(writes)) return { name, isNew: writes.size > 0 };
  }
  throw new Error(`${home} has too many different files of that name.`);
}

/**
 * What must be written, by URL, for a file to be at a place; null if a different file is in the way.
 * @param {string} name
 * @param {File} file
 * @param {Companion[]} companions
 * @returns {Promise<Map<string, File> | Error | null>}
 */
async function plan(name, file, companions) {
  const place = urlOf(name);
  const writes = new Map();
  /** @type {Companion[]} */
  const missing = [];
  for (const { uri, file: content } of [{ uri: place.href, file }, ...companions]) {
    const { href } = new URL(uri, place);
    if (!nameInFolder(href))
      return new Error(`It names ${unescapePath(uri)}, which would be outside the served folder.`);
    const response = await askServer(href, { cache: "no-cache" });
    if (response.status !== 404) {
      if (!response.ok || (content && !(await isSame(content, response)))) return null;
    } else if (content) writes.set(href, content);
    else missing.push({ uri });
  }
  return missing.length ? lacks(missing) : writes;
}

/** @type {(file: File, response: Response) => Promise<boolean>} */
async function isSame(file, response) {
  const [mine, theirs] = (await Promise.all([file.arrayBuffer(), response.arrayBuffer()])).map(
    (b) => new Uint8Array(b),
  );
  return mine.length === theirs.length && mine.every((byte, i) => byte === theirs[i]);
}

/**
 * Makes new files. Resolves to false if someone has taken one of the names meanwhile.
 * @param {Map<string, File>} writes
 */
async function write(writes) {
  for (const [url, body] of writes) {
    const response = await askServer(url, { method: "PUT", headers: { "If-None-Match": "*" }, body });
    if (response.status === 412) return false;
    if (!response.ok) throw new Error((await response.text()).trim().replace(":\n", ": "));
  }
  return true;
}

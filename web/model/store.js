// Where published models are kept: in the dev server's folder, or else in this page's memory, over what the site ships.

import { refreshFiles } from "../element/instances.js";
import { readBody, request } from "../runtime/download.js";
import { PitlaneError } from "../runtime/errors.js";
import { escapePath } from "../runtime/paths.js";
import { server } from "../save/disk.js";

/** @import { Progress } from "../runtime/download.js" */

const scheme = "model:";
const maxModelBytes = 128 << 20;

/** @type {Map<string, {source: Uint8Array, glb: Uint8Array<ArrayBuffer>}>} By alias, for every game on the page. */
const memory = new Map();

/** @type {Map<string, Uint8Array<ArrayBuffer>>} By reference. */
const lent = new Map();

/**
 * Gives a GLB in memory a `src`, for every game on the page. Lending the same name again swaps it where it is shown.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | null} glb null forgets it
 */
export function lend(name, glb) {
  const src = `${scheme}.lent/${name}`;
  if (glb) {
    lent.set(src, glb);
    refreshFiles((url) => url === src);
  } else {
    lent.delete(src);
  }
  return src;
}

/**
 * The GLB that a model's `src` stands for, or the bytes of any other file. Treat them as read-only.
 * @param {string} src a reference from publish(), a model source's URL, or a file's URL
 * @param {string} base the scene's URL
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [options]
 */
export async function loadModel(src, base, { signal, onProgress } = {}) {
  const alias = src.startsWith(scheme) ? src.slice(scheme.length) : null;
  const url = new URL(alias === null ? src : sourceURL(alias), base);
  const published = lent.get(src) ?? [...memory].find(([name]) => sourceURL(name) === url.href)?.[1].glb;
  if (published) return published;

  const isSource = /\.json$/i.test(url.pathname) && url.pathname.startsWith("/");
  if (isSource) url.pathname += ".glb";
  // Files in the served folder change; a site's own may be cached for as long as its host says.
  const cache = isSource || (server.folder && url.href.startsWith(server.folder)) ? "no-cache" : "default";
  const response = await request(url.href, { cache, signal }).catch(async (error) => {
    // The dev server explains a source that does not compile, with its line and column.
    const again = isSource && server.folder && error.code === "http" ? await fetch(url, { signal }) : null;
    throw again?.status === 422 ? new PitlaneError("http", (await again.text()).trim()) : error;
  });
  return readBody(response, { limit: maxModelBytes, onProgress, isBinary: true });
}

/** @type {import("./worker.js").Store} */
export const store = {
  async read(alias) {
    if (!server.folder) return memory.get(alias)?.source ?? shipped(alias);
    const response = await askServer(alias, { cache: "no-cache" }, 404);
    return response && new Uint8Array(await response.arrayBuffer());
  },

  async write(alias, revision, source, glb) {
    if (server.folder) {
      // A revision is the file's ETag. The server compiles the same GLB, and stores it beside the source.
      const headers = new Headers(revision ? { "If-Match": `"${revision}"` } : { "If-None-Match": "*" });
      if (!(await askServer(alias, { method: "PUT", headers, body: source }, 412))) return false;
    } else {
      memory.set(alias, { source, glb }); // calls run one at a time, so nothing has come between
    }
    refreshFiles((url) => url === scheme + alias || url === sourceURL(alias));
    return true;
  },
};

/** What this page has published without a server. */
export const publishedAliases = () => [...memory.keys()];

/** Where a publication goes. */
export const storage = () => (server.folder ? "folder" : "memory");

/** @param {string} alias */
function sourceURL(alias) {
  const path = `../scenes/${escapePath(alias)}.model.json`;
  return new URL(path, import.meta.url).href;
}

/**
 * The source that a built site has for an alias. File hosts say "missing" in many ways, so any failure means none.
 * @param {string} alias
 */
function shipped(alias) {
  return request(sourceURL(alias), { cache: "no-cache" })
    .then((response) => readBody(response, { limit: maxModelBytes }))
    .catch(() => null);
}

/**
 * @param {string} alias
 * @param {RequestInit} options
 * @param {number} foreseen the status that gives null
 */
async function askServer(alias, options, foreseen) {
  const response = await fetch(sourceURL(alias), options).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.status === foreseen) return null;
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

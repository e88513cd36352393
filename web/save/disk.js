// Reading a scene's file, and writing it through the dev server.

import { lengthOf } from "../runtime/download.js";
import { maxSceneBytes } from "../runtime/errors.js";
import { escapePath } from "../runtime/paths.js";

/**
 * A file as it was last seen. `text` is null if it is missing, and then `version` is the server's explanation.
 * @typedef {{text: string | null, version: string}} Seen
 */

/** An editor may delete a file a moment before writing it again. */
export const MISSING_GRACE_MS = 500;
/** A save merges and tries again when the file has changed meanwhile. */
export const WRITE_ATTEMPTS = 4;

/** The dev server's client sets `folder` to the URL of the served folder. Without one, nothing can be written. */
export const server = { folder: "" };

/**
 * The URL of a file in the served folder.
 * @param {string} name
 */
export const urlInFolder = (name) => server.folder + escapePath(name);

/**
 * The name in the served folder of the file at a URL, or null if it is elsewhere.
 * @param {string | null} url
 */
export function nameInFolder(url) {
  if (!server.folder || !url?.startsWith(server.folder)) return null;
  try {
    return decodeURIComponent(url.slice(server.folder.length).split(/[?#]/)[0]);
  } catch {
    return null; // a stray percent sign
  }
}

/**
 * @param {string} url
 * @returns {Promise<Seen>}
 */
export async function readFile(url) {
  const response = await askServer(url, { cache: "no-cache" });
  if (lengthOf(response) > maxSceneBytes) {
    void response.body?.cancel();
    throw new RangeError("The file is over the size limit of 64 MiB.");
  }
  const text = decode(new Uint8Array(await response.arrayBuffer()));
  if (response.status === 404) return { text: null, version: text };
  if (!response.ok) throw new Error(text.trim());
  return { text, version: response.headers.get("ETag") ?? "" };
}

/**
 * Writes a file if it is still as it was seen. Resolves to what it is now, or to null if it had changed.
 * @param {string} url
 * @param {string} text
 * @param {Seen} seen
 * @returns {Promise<Seen | null>}
 */
export async function writeFile(url, text, seen) {
  const headers = new Headers(seen.text === null ? { "If-None-Match": "*" } : { "If-Match": seen.version });
  const response = await askServer(url, { method: "PUT", headers, body: text });
  if (response.status === 412) return null;
  if (!response.ok) throw new Error((await response.text()).trim());
  return { text, version: response.headers.get("ETag") ?? "" };
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
export function askServer(url, options) {
  return fetch(url, options).catch(() => Promise.reject(new Error("The server does not answer.")));
}

/**
 * Reads a file as the engine does: a byte order mark is kept, and may announce UTF-16.
 * A damaged text gets a NUL in front, so that the engine refuses its encoding and no save writes the damage back.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { ignoreBOM: true, fatal: true }).decode(bytes);
  } catch {
    return `\0${new TextDecoder(encoding).decode(bytes)}`;
  }
}

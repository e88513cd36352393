import { PitlaneError } from "./errors.js";

/** @typedef {{loaded: number, total: number}} Progress In bytes. total is 0 when it is not known. */

/**
 * Fetches a file, and explains a failure.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options) {
  let response;
  try {
    response = await fetch(url, options);
  } catch (cause) {
    const hint = "Check the connection, the page's connect-src policy and, on another origin, the CORS headers.";
    throw new PitlaneError("network", `Could not reach ${url}. ${hint}`, { cause });
  }
  if (!response.ok) {
    const status = `${response.status} ${response.statusText}`.trim();
    throw new PitlaneError("http", `The server answered ${status} for ${url}. ${await reasonIn(response)}`.trim());
  }
  return response;
}

/**
 * A short plain explanation, such as the dev server gives.
 * @param {Response} response
 */
async function reasonIn(response) {
  const length = lengthOf(response);
  const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
  return isPlain && length > 0 && length < 500 ? response.text().catch(() => "") : "";
}

/**
 * A body's size, or 0 if it is not known. Content-Length counts compressed bytes, but the stream gives them expanded.
 * @param {Response} response
 */
export const lengthOf = ({ headers }) => (headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length")));

/**
 * Reads a response's body. It throws `tooLarge()` as soon as that is known to be over the limit.
 * @param {Response} response
 * @param {{onProgress?: (progress: Progress) => void, limit?: number, tooLarge?: () => Error, isBinary?: boolean}} [options]
 */
export async function readBody(response, { onProgress, limit = Number.POSITIVE_INFINITY, tooLarge, isBinary } = {}) {
  const length = lengthOf(response);
  const reader = response.body?.getReader();
  const chunks = [];
  let loaded = 0;
  try {
    while (reader && Math.max(loaded, length) <= limit) {
      const { done, value } = await reader.read();
      if (done) break;
      chunks.push(value);
      loaded += value.length;
      onProgress?.({ loaded, total: loaded <= length ? length : 0 });
    }
  } catch (cause) {
    throw new PitlaneError("truncated", `The download of ${response.url} was cut off after ${loaded} bytes.`, {
      cause,
    });
  }
  if (Math.max(loaded, length) > limit) {
    void reader?.cancel();
    throw tooLarge?.() ?? new PitlaneError("http", `${response.url} is over the size limit of ${limit >> 20} MiB.`);
  }
  if (loaded !== length) onProgress?.({ loaded, total: loaded });

  const bytes = new Uint8Array(loaded);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  // A buffer of numbers may begin with "<" by chance.
  const page = isBinary ? /^\s*<(!doctype html|html|head|body)\b/i : /^\s*</;
  if (page.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    const hint = "The file is probably missing, and the server sent its fallback page.";
    throw new PitlaneError("html", `${response.url} is an HTML page. ${hint}`);
  }
  return bytes;
}

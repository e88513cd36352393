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
    throw new PitlaneError("http", `The server answered ${status} for ${url}.`);
  }
  return response;
}

/**
 * Reads a response's body. It stops early, with what it has, once that is over the limit.
 * @param {Response} response
 * @param {{onProgress?: (progress: Progress) => void, limit?: number, isBinary?: boolean}} [options]
 */
export async function readBody(response, { onProgress, limit = Number.POSITIVE_INFINITY, isBinary } = {}) {
  // Content-Length counts compressed bytes, but the stream gives them expanded.
  const length = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  const reader = response.body?.getReader();
  const chunks = [];
  let loaded = 0;
  try {
    while (reader && loaded <= limit) {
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
  if (loaded > limit) void reader?.cancel();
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

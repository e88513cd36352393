// A share link's fragment is "#scene=", a version, a dot, and the scene's text: UTF-8, zlib, then base64url.

import { maxSceneBytes } from "../runtime/errors.js";

export const LINK_START = "#scene=";
const VERSION = "1";
/** Firefox takes no longer URL. */
const MAX_LINK_LENGTH = 1_000_000;
/** A piece inflates whole, to at most a thousand times its size, so small ones keep the limit meaningful. */
const PIECE_BYTES = 1024;

/** @param {string} text */
export async function fragmentFor(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length > (MAX_LINK_LENGTH * 3) / 4)
    throw new Error("This scene is too large for a link. Download it instead.");
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${LINK_START}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * The text of the scene in a link's fragment.
 * @param {string} fragment
 */
export async function sceneIn(fragment) {
  const [version, payload = ""] = fragment.slice(LINK_START.length).split(".");
  if (version !== VERSION && /^\d+$/.test(version)) throw new Error("This link was made by a newer Pitlane.");
  if (payload.length > MAX_LINK_LENGTH) throw new Error("This link is over the limit of 1,000,000 characters.");
  try {
    const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const inflate = () => inPieces(packed).pipeThrough(new DecompressionStream("deflate"));
    if (await fits(inflate())) {
      const bytes = await new Response(inflate()).arrayBuffer();
      return new TextDecoder("utf-8", { ignoreBOM: true, fatal: true }).decode(bytes);
    }
  } catch {
    throw new Error("This link is damaged, or was cut short. Ask for it again, or for the scene's file.");
  }
  throw new Error("The scene in this link is over the size limit of 64 MiB.");
}

/**
 * Measures a scene without keeping any of it.
 * @param {ReadableStream<Uint8Array>} stream
 */
async function fits(stream) {
  const reader = stream.getReader();
  for (let size = 0; size <= maxSceneBytes; ) {
    const { done, value } = await reader.read();
    if (done) return true;
    size += value.length;
  }
  await reader.cancel();
  return false;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inPieces(bytes) {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      at += PIECE_BYTES;
    },
  });
}

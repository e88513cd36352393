import { readBody, request } from "../runtime/download.js";
import { maxSceneBytes, sceneTooLarge } from "../runtime/errors.js";
import { strictJSON } from "../runtime/json.js";
import { unescapePath } from "../runtime/paths.js";

/**
 * Where a scene comes from: a URL, or else its text. `isBlank` marks the empty scene of an element that names none.
 * A recording comes the same way, and `isReplay` says that nothing else will do.
 * @typedef {{url: string | null, text: string, isBlank?: boolean, isReplay?: boolean}} Source
 */

/**
 * The scene that an element's markup names.
 * @param {HTMLElement} element
 * @returns {Source}
 */
export function sourceFromMarkup(element) {
  const src = element.getAttribute("src");
  if (src) return { url: resolveURL(src, element), text: "" };
  const script = element.querySelector(':scope > script[type="application/json"]');
  return script ? { url: null, text: script.textContent ?? "" } : { url: null, text: "{}", isBlank: true };
}

/**
 * The scene that was passed to load(), or the recording that was passed to replay().
 * @param {unknown} scene
 * @param {HTMLElement} element
 * @param {boolean} [isReplay]
 * @returns {Source}
 */
export function sourceFromArgument(scene, element, isReplay) {
  if (scene instanceof URL) return { url: scene.href, text: "", isReplay };
  if (typeof scene === "string" && scene.trim()) {
    const isText = /^\s*(\{|\/\*)|\n./.test(scene);
    return isText ? { url: null, text: scene, isReplay } : { url: resolveURL(scene, element), text: "", isReplay };
  }
  // A File or a Response would turn into "{}", and quietly empty the world.
  if (Object.prototype.toString.call(scene) === "[object Object]") {
    return { url: null, text: `${strictJSON(scene, isReplay ? 0 : 2)}\n`, isReplay };
  }
  if (isReplay) throw new TypeError("replay() needs a URL, a recording or a recording's text.");
  throw new TypeError("load() needs a URL, a scene object or a scene's text.");
}

/**
 * A file's name may stand for its URL, so a % that starts no escape is escaped, as is a # before the ending.
 * A malformed URL is left as it is, for its fetch to fail and be reported like any other.
 * @param {string} url
 * @param {HTMLElement} element
 */
export function resolveURL(url, element) {
  const escaped = url.replace(/^(?![a-z][\w+.-]*:)[^?]*/i, (path) =>
    path.replace(/%(?![\da-f]{2})|(?<!\.json)#(?=.*\.json$)/gi, encodeURIComponent),
  );
  try {
    return new URL(escaped, element.baseURI).href;
  } catch {
    return url;
  }
}

/**
 * A download stays as bytes, so that the engine sees exactly what the file holds.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function readSource({ url, text }, signal) {
  if (text.length > maxSceneBytes) throw sceneTooLarge();
  return url ? readBody(await request(url, { signal }), { limit: maxSceneBytes, tooLarge: sceneTooLarge }) : text;
}

/**
 * What to call a scene in a diagnostic.
 * @param {string | null} url
 */
export function sceneName(url) {
  const name = url?.startsWith("http") && url.split(/[?#]/)[0].split("/").pop();
  return name ? unescapePath(name) : "scene";
}

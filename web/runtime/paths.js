/**
 * A file's path as it is written in a URL.
 * @param {string} path
 */
export const escapePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/**
 * The reverse. A text with a stray percent sign stays as it is.
 * @param {string} text
 */
export function unescapePath(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

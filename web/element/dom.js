/**
 * Makes an element. Strings become text nodes, so nothing that a scene says is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {WeakMap<Document, Map<string, CSSStyleSheet>>} */
const sheets = new WeakMap();

/**
 * Styles a shadow root with a constructed sheet, which a content policy allows where it forbids a style element.
 * @param {ShadowRoot} root
 * @param {string} css
 */
export function adoptStyles(root, css) {
  // A sheet belongs to one document, and an element can move to another.
  const owner = root.ownerDocument;
  if (!owner.defaultView) return;
  const known = sheets.get(owner) ?? new Map();
  sheets.set(owner, known);
  if (!known.has(css)) {
    const sheet = new owner.defaultView.CSSStyleSheet();
    sheet.replaceSync(css);
    known.set(css, sheet);
  }
  if (!root.adoptedStyleSheets.includes(known.get(css))) root.adoptedStyleSheets.push(known.get(css));
}

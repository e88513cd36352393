import { make } from "../element/dom.js";
import { changes } from "../element/instances.js";
import { addRendererSwitch, withRenderer } from "./renderer.js";
import { fetchIndex, fileURL, fromTemplate, linkTo, part, titleFrom } from "./shared.js";
import { photograph } from "./thumbnails.js";

const CHIPS = 3;
/** With fewer scenes than this, a filter is clutter. */
const FILTER_FROM = 7;
/** Loading a longer scene would make the gallery stutter. */
const LARGEST_PICTURED_BYTES = 1 << 20;

/** @type {Map<string, HTMLElement>} Kept by file, so that a refresh keeps pictures and focus. */
const cards = new Map();

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearScreen.unobserve(target);
      addPicture(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "200px" },
);

/** Fills the page with a card for each scene and a link to each of the user's models and pages. */
export function showGallery() {
  document.body.append(fromTemplate("gallery"));
  part(document, "input").addEventListener("input", applyFilter);
  addRendererSwitch(".new", refresh);
  changes.addEventListener("files", refresh);
  refresh();
}

async function refresh() {
  let index;
  try {
    index = await fetchIndex();
  } catch (error) {
    notify(`The list of scenes did not load: ${/** @type {Error} */ (error).message}.`);
    return;
  }
  for (const [file, card] of cards) {
    if (index.scenes.some((scene) => scene.file === file)) continue;
    card.remove();
    cards.delete(file);
  }
  const covered = index.scenes.filter((scene) => scene.cover);
  const plain = index.scenes.filter((scene) => !scene.cover);
  listScenes(part(document, ".cards.featured"), covered);
  listScenes(part(document, ".cards:not(.featured)"), plain);
  const filter = part(document, "input", HTMLInputElement);
  filter.hidden = cards.size < FILTER_FROM && !filter.value;
  applyFilter();

  listFiles(part(document, ".models"), index.models ?? [], (file) => linkTo("garage", file));
  listFiles(part(document, ".pages"), index.pages, fileURL);
}

/**
 * @param {HTMLElement} list
 * @param {import("./shared.js").SceneEntry[]} scenes
 */
function listScenes(list, scenes) {
  for (const [position, card] of scenes.map(updateCard).entries()) {
    if (list.children[position] !== card) list.insertBefore(card, list.children[position] ?? null);
  }
}

/**
 * @param {HTMLElement} section
 * @param {{file: string, title?: string}[]} files
 * @param {(file: string) => string} hrefOf
 */
function listFiles(section, files, hrefOf) {
  section.hidden = files.length === 0;
  part(section, "ul").replaceChildren(
    ...files.map(({ file, title }) => {
      const words = [make("strong", {}, title || titleFrom(file)), make("span", {}, file)];
      return make("li", {}, make("a", { href: hrefOf(file) }, ...words));
    }),
  );
}

/** @param {import("./shared.js").SceneEntry} scene */
function updateCard({ file, bytes, title, subtitle = "", cover = "", components = [], entities }) {
  const card = cards.get(file) ?? part(fromTemplate("card"), "li");
  cards.set(file, card);
  title ||= titleFrom(file);
  card.dataset.file = file;
  card.dataset.words = [file, title, subtitle, ...components].join(" ").toLowerCase();
  part(card, "a").setAttribute("href", withRenderer(linkTo("scene", file)));
  part(card, "h2").textContent = title;
  part(card, ".subtitle").textContent = subtitle;
  const chips = components.slice(0, CHIPS);
  if (components.length > CHIPS) chips.push(`+${components.length - CHIPS}`);
  part(card, ".chips").replaceChildren(...chips.map((name) => make("span", {}, name)));
  const count = `${entities.toLocaleString("en")} ${entities === 1 ? "entity" : "entities"}`;
  part(card, ".facts").replaceChildren(make("span", {}, file), make("span", {}, entities ? count : ""));
  card.dataset.cover = cover;
  if (cover) showPicture(card, fileURL(cover));
  if (bytes <= LARGEST_PICTURED_BYTES) nearScreen.observe(card);
  return card;
}

/** @param {HTMLElement} card */
async function addPicture(card) {
  const { picture, hasErrors } = await photograph(fileURL(card.dataset.file ?? ""), !!card.dataset.cover);
  part(card, ".flag").hidden = !hasErrors;
  if (picture && !card.dataset.cover) showPicture(card, URL.createObjectURL(picture));
}

/**
 * @param {HTMLElement} card
 * @param {string} url
 */
function showPicture(card, url) {
  const image = part(card, "img", HTMLImageElement);
  URL.revokeObjectURL(image.src);
  image.src = url;
  image.hidden = false;
}

function applyFilter() {
  const words = part(document, "input", HTMLInputElement).value.toLowerCase().split(/\s+/);
  for (const card of cards.values()) card.hidden = !words.every((word) => card.dataset.words?.includes(word));
  if (cards.size === 0) notify("There are no scenes here yet. Press New scene, or put a .json file in this folder.");
  else notify([...cards.values()].every((card) => card.hidden) ? "No scene matches that filter." : "");
}

/** @param {string} text */
function notify(text) {
  Object.assign(part(document, ".gallery .notice"), { textContent: text, hidden: !text });
}

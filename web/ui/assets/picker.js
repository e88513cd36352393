import { adoptStyles, make } from "../../element/dom.js";
import { ask } from "../../save/dialog.js";
import { iconFrom } from "../icons.js";
import { workspaceOf } from "../workspace.js";
import { chooseFiles, takeDrops } from "./files.js";
import { importable, importFiles } from "./import.js";
import { listAssets } from "./library.js";

/** @import { PitlaneGame } from "../../pitlane.js" */
/** @import { Dropped, Imported } from "./import.js" */
/** @import { Asset, AssetKind } from "./library.js" */

/** The picker shows this many, and typing narrows them. */
const mostTiles = 120;

const outlines = {
  model: "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2",
  image: "M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 5.8h.01",
  sound: "M2.5 6v4H5l3.5 3V3L5 6zM11 5.5a3.5 3.5 0 010 5",
};

const styles = /* css */ `
dialog.ui:has(.assets) { width: min(600px, 100vw - 24px); }
.assets { display: grid; gap: 8px; }
.assets > .finder { --control: 28px; display: flex; gap: 6px; }
.assets > .finder > input { flex: 1; }
.assets > .tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(124px, 1fr)); grid-auto-rows: max-content; gap: 6px; height: min(300px, 45dvh); overflow: auto; border-radius: var(--radius); }
.dropping .assets > .tiles { outline: 2px dashed var(--accent); }
.assets .tiles > button { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0; padding: 5px; border-color: var(--line); background: var(--raised); text-align: left; }
.assets .tiles > button:is(:hover, [aria-current="true"]) { border-color: var(--accent); background: var(--tint); }
.assets .tiles > button > :is(b, span) { min-height: 1.4em; overflow: hidden; text-overflow: ellipsis; }
.assets .tiles b { font-weight: 600; white-space: normal; overflow-wrap: anywhere; }
.assets .tiles span { color: var(--muted); font-size: 10px; }
.assets .tiles img { width: 100%; height: 72px; margin-bottom: 4px; border-radius: 3px; object-fit: contain; background: repeating-conic-gradient(var(--sunken) 0 25%, var(--hover) 0 50%) 0 0 / 12px 12px; }
.assets .tiles svg.icon { justify-self: center; width: 28px; height: 44px; color: var(--muted); stroke-width: 1; }
.assets .tiles > p { grid-column: 1 / -1; padding: 24px; text-align: center; }
`;

/** @param {AssetKind} kind */
export const assetIcon = (kind) => iconFrom(outlines[kind]);

/** The suffixes of all that may be imported, with what a model may name. */
export const modelSuffixes = [...importable.model.suffixes, ...importable.image.suffixes, ".bin"];

/**
 * Tells the user where imports went, and why any failed.
 * @type {(game: PitlaneGame, result: {imported: Imported[], problems: string[]}, more?: string) => void}
 */
export function announce(game, { imported, problems }, more = "") {
  const isUnsaved = imported.some(({ src }) => src.startsWith("blob:"));
  const several = isUnsaved ? imported.at(-1)?.outcome : `${imported.length} files are in the folder.`;
  const text = [imported.length > 1 ? several : imported[0]?.outcome, more, ...problems.slice(0, 3)];
  if (problems.length > 3) text.push(`${problems.length - 3} more were not imported.`);
  workspaceOf(game).toast(text.filter(Boolean).join(" "), {
    isError: problems.length > 0,
    stays: isUnsaved || more !== "",
  });
}

/**
 * Imports files for one prop, and resolves to the first one's src.
 * @type {(game: PitlaneGame, kind: AssetKind, files: Dropped[]) => Promise<string>}
 */
export async function importOne(game, kind, files) {
  const result = await importFiles(game, files, kind);
  if (!result.imported.length) throw new Error(result.problems[0]);
  announce(game, result);
  return result.imported[0].src;
}

/**
 * Offers the files of one kind in a dialog. Resolves to the chosen src, or to null if it was cancelled.
 * @param {PitlaneGame} game
 * @param {AssetKind} kind
 * @param {string} [current] the prop's value, which the user may then clear
 * @returns {Promise<string | null>}
 */
export async function chooseAsset(game, kind, current = "") {
  const root = /** @type {ShadowRoot} */ (game.shadowRoot);
  if (root.querySelector("dialog[open] .assets")) return null;
  const done = new AbortController();
  /** @type {Asset[] | null} */
  let assets = null;
  /** @type {string | null} */
  let chosen = null;
  const choose = (/** @type {string} */ src) => {
    chosen = src;
    done.abort();
  };
  const search = make("input", { placeholder: "Search", "aria-label": "Search", autofocus: "" });
  const bar = make("div", { class: "finder" }, search);
  const tiles = make("div", { class: "tiles" });
  const status = make("p", { class: "muted", role: "status" });
  const body = make("div", { class: "assets" }, bar, tiles, status);

  /** @param {Asset} asset */
  function tile({ name, src, url, note }) {
    const picture = kind === "image" && url ? make("img", { alt: "", loading: "lazy", src: url }) : assetIcon(kind);
    const attributes = { type: "button", title: src, "aria-current": String(src === current) };
    const button = make("button", attributes, picture, make("b", {}, name), " ", make("span", {}, note));
    button.addEventListener("click", () => choose(src));
    return button;
  }

  function fill() {
    if (!assets) return;
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = assets.filter(({ name, note }) =>
      words.every((word) => (note + name).toLowerCase().includes(word)),
    );
    /** @type {HTMLElement[]} */
    const shown = matches.slice(0, mostTiles).map(tile);
    let remark = assets.length ? "Nothing matches that search." : `There are no ${kind}s in the folder yet.`;
    if (matches.length)
      remark = matches.length > mostTiles ? `${matches.length - mostTiles} more: type part of a name.` : "";
    tiles.replaceChildren(...shown, ...(remark ? [make("p", { class: "muted" }, remark)] : []));
  }

  /** @param {Promise<Dropped[]>} coming */
  async function bringIn(coming) {
    try {
      const files = await coming;
      if (!files.length) return;
      Object.assign(status, { className: "muted", textContent: "Importing…" });
      choose(await importOne(game, kind, files));
    } catch (error) {
      Object.assign(status, { className: "save-error", textContent: /** @type {Error} */ (error).message });
    }
  }

  if (kind !== "sound") {
    const button = bar.appendChild(make("button", { type: "button" }, "Import…"));
    button.addEventListener("click", () =>
      bringIn(chooseFiles(kind === "model" ? modelSuffixes : importable.image.suffixes)),
    );
    status.textContent =
      kind === "model" ? "Or drop a GLB or glTF here, with the files that it needs." : "Or drop an image here.";
  }
  const listed = listAssets(game, kind).then((all) => {
    assets = all;
    fill();
  });
  search.addEventListener("input", fill);
  search.addEventListener("keydown", ({ key }) => key === "ArrowDown" && tiles.querySelector("button")?.focus());
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    void listed.then(() => tiles.querySelector("button")?.click());
  });
  if (current) {
    bar.appendChild(make("button", { type: "button" }, "Use none")).addEventListener("click", () => choose(""));
  }
  adoptStyles(root, styles);
  const closed = ask(game, {
    title: `Choose ${kind === "image" ? "an" : "a"} ${kind}`,
    body: [body],
    answers: [],
    signal: done.signal,
  });
  takeDrops(body.closest("dialog") ?? body, bringIn);
  await closed;
  return chosen;
}

// The dev server's client. The server sends its whole status on connecting and after each change,
// so a tab that was asleep or cut off catches up from one message.

import { changes, instances, refreshFiles } from "../element/instances.js";
import { showProblem } from "../element/problems.js";
import { nameInFolder, server } from "../save/disk.js";
import { fileOf } from "../save/file.js";

/**
 * @typedef {object} Status
 * @property {number} version
 * @property {number} files Counts changes in the served folder.
 * @property {Record<string, number>} pages When each HTML, script and style file was written.
 * @property {string} program Identifies the wasm and scripts; empty before the first good build.
 * @property {boolean} building
 * @property {string} progress
 * @property {string} error Why the last build failed.
 * @property {Pick<Status, "program" | "building" | "progress" | "error">} ebiten The same for that renderer's wasm.
 */

const STATUS_VERSION = 1;
const RECONNECT_MS = 500;

/** @type {Status | undefined} */
let status;
/** @type {string | undefined} The program that this page got. A request for it waits out a build. */
let program;
/** @type {string | undefined} The same for Ebitengine's. */
let ebitenProgram;
/** @type {Map<string, number>} Keeps deleted files, since some editors save by deleting first. */
const written = new Map();

/** @type {MutationObserver} */
let switches;

function connect() {
  const socket = new WebSocket(new URL("socket", import.meta.url.replace(/^http/, "ws")));
  /** @type {number | undefined} */
  let files;
  socket.onmessage = ({ data }) => {
    const isFirst = !status;
    status = /** @type {Status} */ (JSON.parse(data));
    if (isPageStale(status)) return location.reload();
    instances.forEach(showBuild);
    if (status.files === files) return;
    files = status.files;
    for (const game of instances) fileOf(game).look();
    if (isFirst) return;
    refreshFiles((url) => url.startsWith(server.folder) || url.startsWith("model:"));
    changes.dispatchEvent(new Event("files"));
  };
  socket.onclose = () => setTimeout(connect, RECONNECT_MS);
}

/**
 * Code cannot be changed in place: a new wasm, or an edit to this page or what it loaded, takes a reload.
 * @param {Status} latest
 */
function isPageStale(latest) {
  if (latest.version !== STATUS_VERSION) return true;
  if (!latest.building) program ??= latest.program;
  if (program !== undefined && latest.program && latest.program !== program) return true;
  const { ebiten } = latest;
  if (!ebiten.building) ebitenProgram ||= ebiten.program;
  if (ebitenProgram && ebiten.program !== ebitenProgram && [...instances].some(usesEbiten)) return true;

  const used = new Set(
    [location.href, ...performance.getEntriesByType("resource").map(({ name }) => name)].map(fileAt),
  );
  return Object.entries(latest.pages).some(([file, time]) => {
    const before = written.get(file) ?? time;
    written.set(file, time);
    return time !== before && time > performance.timeOrigin && used.has(file);
  });
}

/**
 * The name in the served folder of the page or script at a URL, if it is there.
 * @param {string} url
 */
const fileAt = (url) => nameInFolder(url)?.replace(/(^|\/)$/, "$1index.html");

/** @param {Element} game */
const usesEbiten = (game) => game.getAttribute("renderer") === "ebiten";

/** @param {import("../pitlane.js").PitlaneGame} game */
function showBuild(game) {
  let problem = null;
  if (status?.building) problem = { title: "Compiling the game…", summary: status.progress, isProgress: true };
  else if (status?.error) problem = { title: "The Go code did not build", text: status.error };
  else if (status && usesEbiten(game)) {
    const { building, progress, error } = status.ebiten;
    if (building && progress) problem = { title: "Compiling for Ebitengine…", summary: progress, isProgress: true };
    else if (error) problem = { title: "The Go code did not build for Ebitengine", text: error };
  }
  showProblem(game, "build", problem);
}

/** @param {import("../pitlane.js").PitlaneGame} game */
function adopt(game) {
  fileOf(game).look(); // if it was moved, it may have missed a save
  showBuild(game);
  switches.observe(game, { attributeFilter: ["renderer"] });
}

if (typeof document !== "undefined") {
  server.folder = new URL("/scenes/", import.meta.url).href;
  switches = new MutationObserver(() => instances.forEach(showBuild));
  instances.forEach(adopt);
  changes.addEventListener("connect", (event) => adopt(/** @type {CustomEvent} */ (event).detail));
  connect();
}

// The two ways in which a user hands over files.

import { make } from "../../element/dom.js";

/** @import { Dropped } from "./import.js" */

const mostFiles = 2000;

/**
 * Opens the browser's file chooser. Call it from a click.
 * @param {string[]} suffixes
 * @returns {Promise<Dropped[]>} empty if the user cancels
 */
export function chooseFiles(suffixes) {
  const input = make("input", { type: "file", multiple: "", accept: suffixes.join() });
  return new Promise((resolve) => {
    const answer = () => resolve([...(input.files ?? [])].map((file) => ({ file, path: file.name })));
    for (const type of ["change", "cancel"]) input.addEventListener(type, answer);
    input.click();
  });
}

/**
 * Lets an element take dropped files and folders. It has the class "dropping" while they are held over it.
 * @param {HTMLElement} element
 * @param {(files: Promise<Dropped[]>, event: DragEvent) => unknown} onDrop
 * @param {AbortSignal} [signal]
 */
export function takeDrops(element, onDrop, signal) {
  /** @type {(type: "dragover" | "dragleave" | "drop") => void} */
  const watch = (type) =>
    element.addEventListener(
      type,
      (event) => {
        const { dataTransfer, defaultPrevented: isTaken } = event;
        if (!dataTransfer?.types.includes("Files")) return;
        element.classList.toggle("dropping", type === "dragover" && !isTaken);
        if (isTaken) return;
        event.preventDefault();
        dataTransfer.dropEffect = "copy";
        if (type === "drop") onDrop(filesIn(dataTransfer), event);
      },
      { signal },
    );
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) watch(type);
}

/**
 * @param {DataTransfer} transfer is readable only until the first await
 * @returns {Promise<Dropped[]>}
 */
async function filesIn(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory))
    return [...transfer.files].map((file) => ({ file, path: file.name }));
  const files = [];
  for (const entry of entries) {
    if (entries.length > mostFiles) throw new Error(`The folder holds more than ${mostFiles} files.`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
      files.push({ file, path: entry.fullPath.slice(1) });
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (let count = 0; count < entries.length; ) {
      count = entries.length;
      entries.push(...(await new Promise((...settle) => reader.readEntries(...settle))));
    }
  }
  return files;
}

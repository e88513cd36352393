import { make } from "../element/dom.js";
import { baseOf } from "../element/files.js";
import { sceneName } from "../element/source.js";
import { offerFile } from "../ui/download.js";
import { workspaceOf } from "../ui/workspace.js";
import { blankScene } from "./blank.js";
import { ask, askAfterFailure } from "./dialog.js";
import { server } from "./disk.js";
import { fileOf } from "./file.js";
import { fragmentFor } from "./link.js";
import { saveUnderName } from "./naming.js";
import { strandedFilesWarning } from "./stranded.js";

/** @import { PitlaneGame } from "../pitlane.js" */
/** @import { Seen } from "./disk.js" */

/** What the save controls do. */
export class Actions {
  #game;
  #file;
  #workspace;

  /** @param {PitlaneGame} game */
  constructor(game) {
    this.#game = game;
    this.#file = fileOf(game);
    this.#workspace = workspaceOf(game);
  }

  /** Writes the file, asks for one if the scene has none, or downloads if there is no dev server. */
  async save() {
    if (!server.folder) return this.download();
    if (this.#file.name === null) return this.saveAs();
    try {
      await this.#write();
    } catch (error) {
      const answer = await askAfterFailure(this.#game, this.#file.name, error, this.#file.unsaved.isSafe);
      if (answer) await (answer === "Download" ? this.download() : this.save());
    }
  }

  /**
   * @param {Seen} [broken]
   * @returns {Promise<unknown>}
   */
  async #write(broken) {
    const { name } = this.#file;
    const outcome = await this.#file.save(broken);
    if (outcome === "clash") return (await this.#file.ask()) && this.#write();
    if (typeof outcome === "string")
      return this.#done(outcome === "saved" ? `Saved ${name}.` : `${name} is up to date.`);
    const body = ["It was changed outside this page, and cannot be merged until its errors are mended."];
    return (
      (await ask(this.#game, { title: `${name} has errors`, body, answers: ["Replace it"] })) && this.#write(outcome)
    );
  }

  async saveAs() {
    const name = await saveUnderName(this.#game, {
      suggested: this.#file.name?.replace(/(\.json)?$/i, "-copy.json") ?? "scene.json",
      suffix: ".json",
      cautionFor: async (url) => strandedFilesWarning(await this.#file.source(), baseOf(this.#game), url),
      write: (_, url, seen) => this.#file.saveAs(url, seen),
    });
    if (name) this.#done(`Saved ${name}.`);
  }

  async newScene() {
    if (this.#file.unsaved.isDirty) {
      const body = ["This scene has unsaved edits, which will be lost."];
      if (!(await ask(this.#game, { title: "Start a new scene?", body, answers: ["Discard edits"] }))) return;
    }
    await this.#file.replace(blankScene);
  }

  async revert() {
    await this.#file.revert();
    this.#workspace.toast("Reverted. Undo brings the edits back.");
  }

  async download() {
    this.#offer(await this.#file.source(), ".json");
  }

  async exportWorld() {
    const [text, { tick }] = await Promise.all([this.#game.exportScene(), this.#game.stats()]);
    this.#offer(text, `-tick-${tick}.json`);
  }

  async copy() {
    const text = (await this.#file.source()).replace(/^\uFEFF/, "");
    if (await copyText(text)) this.#done("Copied the scene's JSON.");
    else await this.#show("Copy the scene", "The clipboard cannot be written from this page.", text);
  }

  async share() {
    const link = (await playerPage()) + (await fragmentFor(await this.#file.source()));
    const reach = server.folder ? " This one opens only where this server can be reached." : "";
    const copied = (await copyText(link)) ? "The link is copied. It" : "The link";
    await this.#show("Share link", `${copied} holds the whole scene, and nothing is uploaded.${reach}`, link);
  }

  /**
   * Shows text that is ready to be copied by hand.
   * @param {string} title
   * @param {string} sentence
   * @param {string} text
   */
  #show(title, sentence, text) {
    const field = make("textarea", { readonly: "", rows: "4", "aria-label": title }, text);
    field.addEventListener("focus", () => field.select());
    return ask(this.#game, { title, body: [sentence, field], cancel: "Close", answers: [] });
  }

  /**
   * @param {string} text
   * @param {string} ending takes the place of the file's extension
   */
  #offer(text, ending) {
    const download = sceneName(this.#file.url).replace(/\.[^.]*$/, "") + ending;
    offerFile(new Blob([text], { type: "application/json" }), download);
    this.#done(`Downloaded ${download}.`);
  }

  /** @param {string} sentence */
  #done(sentence) {
    const isPartial = this.#file.unsaved.typed !== null;
    const caveat = isPartial ? " What has errors in the JSON pane is left out." : "";
    this.#workspace.toast(sentence + caveat, { isError: isPartial });
  }
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // it needs a secure page, and leave
  }
}

/** The dev server and a built site have a player page beside pitlane.js. A bundle has none. */
async function playerPage() {
  const site = import.meta.url.match(/^(.*\/)save\/actions\.js/)?.[1];
  const response = site
    ? await fetch(`${site}pages/player.js`, { method: "HEAD", mode: "no-cors" }).catch(() => null)
    : null;
  if (server.folder || response?.type === "opaque" || response?.headers.get("Content-Type")?.includes("javascript"))
    return site;
  throw new Error("Links open on the player page of a built site, and this site has none. Download the scene instead.");
}

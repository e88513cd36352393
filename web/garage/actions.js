import { make } from "../element/dom.js";
import { fileURL, linkTo, titleFrom } from "../pages/shared.js";
import { escapePath } from "../runtime/paths.js";
import { ask, askAfterFailure } from "../save/dialog.js";
import { readFile, server, writeFile } from "../save/disk.js";
import { fragmentFor } from "../save/link.js";
import { saveUnderName } from "../save/naming.js";
import { offerFile } from "../ui/download.js";
import { workspaceOf } from "../ui/workspace.js";
import { refitted, trackText } from "./track.js";

/** @import { AliasVersion, ModelError, PitlaneGame } from "../pitlane.js" */
/** @import { Builder, Built } from "./builder.js" */
/** @import { ModelFile } from "./file.js" */

const SUFFIX = ".model.json";

/** What the garage's buttons do. */
export class Actions {
  /** @type {Map<string, AliasVersion>} What this page may replace: it published that, or the user has been warned. */
  #replaceable = new Map();
  /** @type {{title: string, alias: string} | undefined} */
  #published;
  #game;
  #file;
  #builder;
  #workspace;

  /**
   * @param {PitlaneGame} game
   * @param {ModelFile} file
   * @param {Builder} builder
   */
  constructor(game, file, builder) {
    this.#game = game;
    this.#file = file;
    this.#builder = builder;
    this.#workspace = workspaceOf(game);
  }

  /** The file's path without its ending. */
  get #stem() {
    return this.#file.name?.replace(/(\.model)?\.json$/i, "") ?? "new-car";
  }

  get #shortName() {
    return this.#stem.replace(/^.*\//, "");
  }

  /**
   * Writes the file, asks for one if the model has none, or downloads if there is no dev server.
   * @returns {Promise<boolean>} whether the file now has the text
   */
  async save() {
    if (!server.folder) return this.downloadSource().then(() => false);
    const file = this.#file;
    if (!file.name) return this.saveAs();
    try {
      await this.#whole();
      const outcome = await file.save();
      if (outcome === "clash") return this.#settleClash();
      this.#workspace.toast(outcome === "saved" ? `Saved ${file.name}.` : `${file.name} is up to date.`);
      return true;
    } catch (error) {
      const answer = await askAfterFailure(this.#game, file.name, error, file.isSafe);
      if (answer === "Download") await this.downloadSource();
      return answer === "Try again" && this.save();
    }
  }

  async #settleClash() {
    const { name, clash } = this.#file;
    const answer = await ask(this.#game, {
      title: `${name} changed under your edits`,
      body: ["Choose what to keep where both changed the same lines. The rest is merged, and Undo brings yours back."],
      cancel: "Decide later",
      answers: ["Use the file's", "Keep mine"],
    });
    if (!answer || clash === null) return false;
    this.#file.resolve(clash, answer === "Keep mine" ? "ours" : "theirs");
    return this.save();
  }

  async saveAs() {
    await this.#whole();
    const name = await saveUnderName(this.#game, {
      suggested: (this.#file.name ? `${this.#stem}-copy` : "models/new-car") + SUFFIX,
      suffix: SUFFIX,
      write: (name, _, seen) => this.#file.saveAs(name, seen),
    });
    if (!name) return false;
    history.replaceState(history.state, "", linkTo("garage", name));
    this.#workspace.toast(`Saved ${name}.`);
    return true;
  }

  async revert() {
    this.#file.revert();
    this.#workspace.toast("Reverted. Undo brings the edits back.");
  }

  async downloadSource() {
    const { text } = await this.#builder.now();
    this.#offer(
      new Blob([text], { type: "application/json" }),
      this.#file.name?.replace(/^.*\//, "") ?? this.#stem + SUFFIX,
    );
  }

  async downloadGLB() {
    const { glb } = await this.#whole();
    this.#offer(new Blob([glb], { type: "model/gltf-binary" }), `${this.#shortName}.glb`);
  }

  async publish() {
    await this.#whole();
    const field = (/** @type {string} */ value) =>
      make("input", { type: "text", value, spellcheck: "false", autocapitalize: "off" });
    const title = field(this.#published?.title ?? titleFrom(this.#shortName + SUFFIX));
    const alias = field(this.#published?.alias ?? `published/${this.#shortName.replace(/[^\p{L}\d._-]+/gu, "-")}`);
    /** @type {(Node | string)[]} */
    let receipt = [];
    const onAnswer = async () => {
      const wanted = { title: title.value.trim(), alias: alias.value.trim() };
      const { reference, thumbnail, stored } = await this.#publish(wanted);
      this.#published = wanted;
      const copyable = Object.assign(field(reference), { readOnly: true, onfocus: () => copyable.select() });
      receipt = [
        thumbnail ? make("img", { src: thumbnail, alt: "The model's thumbnail" }) : "",
        make("label", { class: "save-field" }, "Reference, for a Vehicle or a Mesh", copyable),
        stored === "folder"
          ? `It is in the served folder as ${wanted.alias}${SUFFIX}, with its GLB.`
          : "This site cannot store it, so it lasts only until the page closes. Download the GLB to keep it.",
      ];
    };
    const body = [
      "A published model is a snapshot, which later edits leave alone.",
      make("label", { class: "save-field" }, "Title", title),
      make("label", { class: "save-field" }, "Alias", alias),
    ];
    if (!(await ask(this.#game, { title: "Publish", body, answers: ["Publish"], onAnswer }))) return;
    await ask(this.#game, {
      title: `Published ${this.#published?.title}`,
      body: receipt,
      cancel: "Close",
      answers: [],
    });
  }

  /** @param {{title: string, alias: string}} wanted */
  async #publish({ title, alias }) {
    const target = alias + SUFFIX;
    if (target === this.#file.name)
      throw new Error(`${target} is the file that you are editing. Choose another alias.`);
    const { document, head: expected } = await this.#whole();
    const expected_alias = this.#replaceable.get(alias) ?? "absent";
    try {
      const published = await this.#game.model.publish({ document, expected, title, alias, expected_alias });
      this.#replaceable.set(alias, { asset_id: published.asset_id, revision: published.revision });
      return published;
    } catch (error) {
      const { actual_alias: actual } = /** @type {ModelError} */ (error);
      if (!actual) throw error;
      // A snapshot has no operations or comments, so it never takes the place of somebody's source.
      const { text } = await readFile(fileURL(target));
      if (text !== null && !/^\W*\{\s*"publication"/.test(text)) {
        throw new Error(`${target} is a source that was not published from here. Choose another alias.`);
      }
      this.#replaceable.set(alias, actual);
      const found = actual === "absent" ? "has been removed" : "exists";
      throw new Error(`${alias} ${found}. Publish again to replace it, or choose another alias.`);
    }
  }

  /** Opens the drive in a tab of its own, so that both can stay open. */
  async testDrive() {
    await this.#whole();
    const address = server.folder ? await this.#trackInFolder() : await this.#trackInLink();
    if (!address) return;
    // A browser allows a new tab only soon after a click. The draft makes leaving this one safe.
    if (!open(address, server.folder ? `pitlane-drive ${this.#stem}` : "_blank")) location.assign(address);
  }

  async #trackInFolder() {
    const file = this.#file;
    if ((file.isEdited || !file.exists) && !(await this.save())) return null;
    const built = await this.#whole();
    const name = `${this.#stem}.test-drive.json`;
    const model = escapePath(file.name?.replace(/^.*\//, "") ?? "");
    const seen = await readFile(fileURL(name));
    const text = seen.text === null ? trackText(this.#title, model, built) : refitted(seen.text, built);
    // If someone else writes it first, theirs is the scene to drive.
    if (text !== seen.text) await writeFile(fileURL(name), text, seen);
    return linkTo("scene", name);
  }

  /** With nowhere to save, the scene travels in the address, and an edited model in the scene. */
  async #trackInLink() {
    const built = await this.#whole();
    const { name, isEdited, exists } = this.#file;
    const model = name && exists && !isEdited ? escapePath(name) : await dataURL(built.glb);
    const fragment = await fragmentFor(trackText(this.#title, model, built)).catch(() => {
      throw new Error("This model is too large to drive unsaved. Download it, and open it with pitlane serve.");
    });
    return location.pathname + fragment;
  }

  get #title() {
    return titleFrom(this.#shortName + SUFFIX);
  }

  /**
   * The model of the text as it is now, if that has no errors.
   * @returns {Promise<Built>}
   */
  async #whole() {
    const { built, diagnostics } = await this.#builder.now();
    if (built?.report.valid) return built;
    const [{ line, message }] = diagnostics;
    throw new Error(line ? `Mend the error on line ${line} first: ${message}` : `Mend the error first: ${message}`);
  }

  /**
   * @param {Blob} content
   * @param {string} name
   */
  #offer(content, name) {
    offerFile(content, name);
    this.#workspace.toast(`Downloaded ${name}.`);
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} glb
 * @returns {Promise<string>}
 */
function dataURL(glb) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([glb], { type: "model/gltf-binary" }));
  });
}

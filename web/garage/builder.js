/** @import { Diagnostic, ModelCalls, ModelError, ModelFinding, ModelHead, ModelReport } from "../pitlane.js" */
/** @import { Bounds } from "../model/stage.js" */

/**
 * A text that could be drawn.
 * @typedef {object} Built
 * @property {string} document stays open until another text can be drawn
 * @property {ModelHead} head
 * @property {Uint8Array<ArrayBuffer>} glb a draft, unless the report is valid
 * @property {Bounds} bounds
 * @property {ModelReport} report
 * @property {{connection: string, radius: number, visual?: {steer_gain: number, steer_max: number}}[]} wheels
 */
/** @typedef {{text: string, built: Built | null, diagnostics: Diagnostic[]}} Outcome */

/** How long to wait for the next key. */
const DELAY_MS = 200;

/** Compiles the text as it changes, one version at a time, and skips the versions that went by meanwhile. */
export class Builder {
  /** @type {Built | null} */
  lastGood = null;
  /** @type {Promise<Outcome | null>} */
  #outcome = Promise.resolve(null);
  #timer = 0;
  #builds = 0;
  #model;
  #source;
  #onOutcome;

  /**
   * @param {ModelCalls} model
   * @param {{text: string}} source
   * @param {(outcome: Outcome) => void} onOutcome
   */
  constructor(model, source, onOutcome) {
    this.#model = model;
    this.#source = source;
    this.#onOutcome = onOutcome;
  }

  schedule() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), DELAY_MS);
  }

  /** @returns {Promise<Outcome>} that of the latest text */
  async now() {
    clearTimeout(this.#timer);
    const next = this.#outcome.then(async (last) => {
      const { text } = this.#source;
      // A failure that has no place in the text, such as a lost download, deserves another try.
      const stands = last?.text === text && (last.built || last.diagnostics[0].line);
      return stands ? last : this.#build(text);
    });
    this.#outcome = next;
    const outcome = await next;
    this.#onOutcome(outcome);
    return outcome.text === this.#source.text ? outcome : this.now();
  }

  /**
   * @param {string} text
   * @returns {Promise<Outcome>}
   */
  async #build(text) {
    const model = this.#model;
    const document = `garage-${++this.#builds}`;
    /** @type {{document: string, head: ModelHead} | null} */
    let spent = null;
    try {
      const { head, bounds } = await model.open({ document, source: text });
      spent = { document, head };
      const report = await model.check({ document });
      const diagnostics = [
        ...report.errors.map((finding) => diagnosticOf(text, "error", finding)),
        ...report.warnings.map((finding) => diagnosticOf(text, "warning", finding)),
      ];
      if (report.errors.some(({ code }) => code === "export")) return { text, built: null, diagnostics };
      const glb = new Uint8Array(await (await model.glb({ document, draft: !report.valid })).arrayBuffer());
      const { items: wheels } = await model.inspect({ document, domain: "vehicle_wheels" });
      spent = this.lastGood;
      this.lastGood = /** @type {Built} */ ({ document, head, glb, bounds, report, wheels });
      return { text, built: this.lastGood, diagnostics };
    } catch (thrown) {
      const { message, line, column, op, field, rule } = /** @type {ModelError} */ (thrown);
      // The line says which operation it is, so its batch and number would only be in the way.
      const brief = line ? (field === "op" ? [rule] : [op, field, rule]).filter(Boolean).join(": ") : message;
      return { text, built: null, diagnostics: [diagnosticOf(text, "error", { message: brief, line, column })] };
    } finally {
      // This fails only if the program has died, and the document with it.
      if (spent) await model.close({ document: spent.document, expected: spent.head }).catch(() => {});
    }
  }
}

/**
 * A model's errors have a place and no length, so the mark covers the word there, or else the rest of the line.
 * @param {string} text
 * @param {Diagnostic["severity"]} severity
 * @param {Pick<ModelFinding, "message" | "line" | "column">} finding
 * @returns {Diagnostic}
 */
function diagnosticOf(text, severity, { message, line, column }) {
  if (!line || !column) return { severity, message, line: 0, column: 0, length: 0 };
  const rest = [...(text.split(/\r\n?|\n/, line)[line - 1] ?? "")].slice(column - 1, column + 200).join("");
  const word = /^("[^"]*"|[\w.+-]+|\[[^[\]]*\])/.exec(rest)?.[0] ?? rest;
  return { severity, message, line, column, length: [...word].length };
}

/** @import { Target } from "./targets.js" */

const sorted = (values) => values.toSorted((a, b) => a - b);

export function median(values) {
  const inOrder = sorted(values);
  return (inOrder[(values.length - 1) >> 1] + inOrder[values.length >> 1]) / 2;
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const percentile = (values, rank) => sorted(values)[Math.ceil((values.length * rank) / 100) - 1];

export const whole = (value) => Math.round(value).toLocaleString("en");
const rounded = (value) => (value >= 100 ? whole(value) : value.toFixed(value >= 10 ? 1 : value >= 0.1 ? 2 : 3));
export const milliseconds = (value) => `${rounded(value)} ms`;
export const bytes = (value) => `${rounded(value / 1e6)} MB`;

const markdown = (cells) => `| ${cells.join(" | ")} |`;

/** The tables of docs/performance.md. Each line also goes to standard error as it is measured. */
export class Report {
  isMet = true;
  #tables = {
    targets: ["| Work | Pitlane | Beside | Which takes | Ratio | Target |", "|---|--:|---|--:|--:|---|"],
    frames: [
      "| Frames | Count | Median | 99th percentile | Whole frame † | Draw calls | Triangles |",
      "|---|--:|--:|--:|--:|--:|--:|",
    ],
    figures: ["| Also | Figure | Target |", "|---|--:|---|"],
  };
  #lastWork = "";
  #described = new Set();

  /** @type {(work: string, ours: number, peer: string, theirs: number, unit: Function, target?: Target) => void} */
  compare(work, ours, peer, theirs, unit, target) {
    const ratio = ours <= theirs ? `${rounded(theirs / ours)}× less` : `${rounded(ours / theirs)}× more`;
    const name = work === this.#lastWork ? "The same" : work;
    this.#lastWork = work;
    this.#add("targets", [name, unit(ours), peer, unit(theirs), ratio, this.#verdict(target, ours, theirs)]);
  }

  /** Frames that several rows measure are listed once. */
  frames(label, { count, cpu, slow, whole: elapsed, calls, triangles }) {
    if (this.#described.has(label)) return;
    this.#described.add(label);
    const times = [cpu, slow, elapsed].map((time) => (time ? milliseconds(time) : ""));
    this.#add("frames", [label, whole(count), ...times, ...[calls, triangles].map((n) => (n ? whole(n) : ""))]);
  }

  /** @type {(label: string, value: number, unit: Function, target?: Target) => void} */
  figure(label, value, unit, target) {
    this.#add("figures", [label, unit(value), this.#verdict(target, value)]);
  }

  toString() {
    const tables = Object.values(this.#tables).filter((lines) => lines.length > 2);
    return tables.map((lines) => lines.join("\n")).join("\n\n");
  }

  #verdict(target, ours, theirs) {
    if (!target) return "";
    const isMet = target.isMet(ours, theirs);
    this.isMet &&= isMet;
    return `${target.label}: ${isMet ? "met" : "**MISSED**"}`;
  }

  #add(table, cells) {
    this.#tables[table].push(markdown(cells));
    console.error(`  ${markdown(cells)}`);
  }
}

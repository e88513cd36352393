// A time means nothing unless the work was done. Each check throws if it was not.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { picturesFolder } from "./bench.js";

/** @import { Contender } from "./contender.js" */
/** @typedef {(contenders: Contender[], name: string) => Promise<void>} Check */

/** @type {Check} Saves each last picture, which must not be blank. */
export async function drawn(contenders, name) {
  mkdirSync(picturesFolder, { recursive: true });
  for (const [i, contender] of contenders.entries()) {
    const file = join(picturesFolder, `${name}-${i}-${contender.entry.module.replace("/", "-")}.png`);
    const { png } = contender.pictures.at(-1);
    writeFileSync(file, png, "base64");
    if ((await contender.difference(1, png)) < 0.02) throw new Error(`${file} is nearly blank.`);
  }
}

/** @type {(share: number) => Check} The first and last pictures differ by this share of what is drawn. */
export const moved = (share) => async (contenders) => {
  for (const contender of contenders) {
    const [first, last] = contender.pictures.map(({ png }) => png);
    if ((await contender.difference(1, first, last)) < share * (await contender.difference(1, last))) {
      throw new Error(`Too little has moved in the picture of ${contender.entry.label}.`);
    }
  }
};

/** @type {(scale?: number) => Check} Each peer's picture is Pitlane's, but for a twentieth of what is drawn. */
export const samePicture =
  (scale = 1) =>
  async ([ours, ...peers]) => {
    const reference = ours.pictures.at(-1).png;
    const covered = await ours.difference(scale, reference);
    for (const { entry, pictures } of peers) {
      const unlike = (await ours.difference(scale, reference, pictures.at(-1).png)) / covered;
      if (unlike > 0.05)
        throw new Error(`${entry.label} draws ${(unlike * 100).toFixed(1)}% of the picture otherwise.`);
    }
  };

/** @type {(expected: object, tolerances?: Record<string, number>) => Check} Results agree, and have these values. */
export const sameResult =
  (expected, tolerances = {}) =>
  async (contenders) => {
    let reference;
    for (const contender of contenders) {
      const result = await contender.drive("result");
      console.error(`  ${contender.entry.label}: ${JSON.stringify(result)}`);
      reference ??= { ...result, ...expected };
      for (const [key, value] of Object.entries(reference)) {
        if (result[key] === value || Math.abs(result[key] / value - 1) <= tolerances[key]) continue;
        throw new Error(`${contender.entry.label} ended with ${key} ${result[key]}, and not ${value}.`);
      }
    }
  };

/** @type {(...expected: object[]) => Check} The results of the first contenders have these values, in turn. */
export const results =
  (...expected) =>
  async (contenders, name) => {
    for (const [i, values] of expected.entries()) await sameResult(values)([contenders[i]], name);
  };

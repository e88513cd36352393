// What pages may rely on. It needs no browser.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as pitlane from "../pitlane.js";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const readAll = (folder, ending) =>
  readdirSync(new URL(folder, import.meta.url))
    .filter((name) => name.endsWith(ending))
    .map((name) => read(folder + name))
    .join("\n");

test("the element exposes what was promised, and all of that is typed and documented", () => {
  const { prototype, observedAttributes } = pitlane.PitlaneGame;
  const members = Object.getOwnPropertyNames(prototype).filter((name) => !/^constructor$|Callback$/.test(name));
  const parts = [...readAll("../element/", ".js").matchAll(/\bpart: "([\w-]+)"/g)].map(([, name]) => name);
  const surface = [
    ...Object.keys(pitlane).map((name) => `export ${name}`),
    ...observedAttributes.map((name) => `attribute ${name}`),
    ...members.map((name) => `member ${name}`),
    ...parts.map((name) => `part ${name}`),
  ];
  // A line may be added to the list, but never removed.
  expect(surface.sort()).toEqual(read("testdata/surface.txt").trim().split(/\r?\n/));

  const types = read("../pitlane.d.ts") + readAll("../types/", ".d.ts");
  expect(members.filter((name) => !new RegExp(`^ +(readonly |get )?${name}[(<:]`, "m").test(types))).toEqual([]);
  const docs = readAll("../../docs/", ".md");
  const unreflected = members.filter(
    (name) => !observedAttributes.includes(name.replace(/(?=[A-Z])/g, "-").toLowerCase()),
  );
  const names = [...observedAttributes, ...unreflected, ...parts.map((name) => `::part\\(${name}\\)`)];
  expect(names.filter((name) => !new RegExp(`\`(game\\.)?${name}[(\`]`).test(docs))).toEqual([]);
});

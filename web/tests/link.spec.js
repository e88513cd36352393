// The limits of a share link, which need no browser.

import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { fragmentFor, sceneIn } from "../save/link.js";

/** The same text in every run, which packs to a link of about its own length. */
const noise = (length) => createHash("shake256", { outputLength: length }).digest("base64").slice(0, length);

test("a link of 1,000,000 characters opens, and a longer one is refused", async () => {
  const payloadOf = (text) => deflateSync(text, { level: 0, chunkSize: 1 << 20 }).toString("base64url");
  const framing = (payloadOf(" ".repeat(749_000)).length * 3) / 4 - 749_000;
  const longest = " ".repeat(750_000 - Math.floor(framing));
  expect(payloadOf(longest)).toHaveLength(1_000_000);
  expect((await sceneIn(`#scene=1.${payloadOf(longest)}`)) === longest).toBe(true);
  await expect(sceneIn(`#scene=1.${payloadOf(`${longest} `)}`)).rejects.toThrow("limit of 1,000,000 characters");
});

test("no link is made that would be refused", async () => {
  const fits = noise(980_000);
  expect((await sceneIn(await fragmentFor(fits))) === fits).toBe(true);
  await expect(fragmentFor(noise(1_000_001))).rejects.toThrow("too large for a link");
});

import { expect } from "@playwright/test";

export const [black, white, red, green, blue] = [
  [0, 0, 0],
  [1, 1, 1],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const grey = (level) => [level, level, level];

/** Compares bytes with a colour in 0..1. */
export function expectColor(bytes, color, tolerance = 2) {
  const wanted = color.map((channel) => Math.round(channel * 255));
  expect(bytes.map((byte, i) => (Math.abs(byte - wanted[i]) <= tolerance ? wanted[i] : byte))).toEqual(wanted);
}

export const expectSame = (a, b) => expect(a.pixels.equals(b.pixels), "the pictures are the same").toBe(true);

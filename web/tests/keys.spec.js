import { expect, test } from "@playwright/test";
import { isSaveKey, keyOf, travelKey } from "../ui/keys.js";

test("a shortcut goes by its letter or, on a layout without Latin letters, by its place", () => {
  const control = (key, code, more) => ({ key, code, ctrlKey: true, ...more });
  expect(travelKey(control("я", "KeyZ"))).toBe("undo");
  expect(travelKey(control("Z", "KeyY", { shiftKey: true }))).toBe("redo");
  expect(travelKey(control("z", "KeyY"))).toBe("undo");
  expect(travelKey(control("ż", "KeyZ", { altKey: true }))).toBeUndefined();
  expect([control("ы", "KeyS"), control("o", "KeyS")].map(isSaveKey)).toEqual([true, false]);
  expect(keyOf({ key: "Delete", code: "NumpadDecimal" })).toBe("delete");
});

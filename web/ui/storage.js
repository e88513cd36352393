const version = 1;

/**
 * Reads what `remember` stored. Storage may be forbidden, damaged or of another version: all read as nothing.
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    const stored = JSON.parse(localStorage.getItem(`pitlane:v${version}:${name}`) ?? "null");
    return stored?.version === version ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Keeps a preference in this browser, if it has room.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`pitlane:v${version}:${name}`, JSON.stringify({ version, value }));
  } catch {
    // A preference that is not kept still holds until the page closes.
  }
}

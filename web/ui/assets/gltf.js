// As much of glTF as an import needs: which other files a model names. The engine checks the rest.

const magic = 0x46546c67; // "glTF"
const jsonStart = 20;

/** @typedef {{uri: string}} Reference */

/**
 * Opens a GLB or glTF file. `references` are its buffers and images that lie beside it, and `rebuild` gives the
 * file with any changes to those.
 * @param {File} file
 * @returns {Promise<{references: Reference[], rebuild: () => Blob}>}
 */
export async function openModel(file) {
  const header = new DataView(await file.slice(0, jsonStart).arrayBuffer());
  const isBinary = header.byteLength === jsonStart && header.getUint32(0, true) === magic;
  const jsonEnd = isBinary ? jsonStart + header.getUint32(12, true) : file.size;
  const text = await file.slice(isBinary ? jsonStart : 0, jsonEnd).text();
  const json = parse(text.replaceAll("\0", ""));
  if (!json?.asset) throw new Error("It is not a GLB or glTF file, or it is damaged.");
  const references = [json.buffers, json.images]
    .flat()
    .filter((entry) => typeof entry?.uri === "string" && !/^([a-z][\w+.-]*:|\/)/i.test(entry.uri));

  function rebuild() {
    const changed = new Blob([JSON.stringify(json)]);
    if (!isBinary) return changed;
    const rest = new Blob([changed, " ".repeat(-changed.size & 3), file.slice(jsonEnd)]);
    header.setUint32(8, jsonStart + rest.size, true);
    header.setUint32(12, (changed.size + 3) & ~3, true);
    return new Blob([header, rest]);
  }
  return { references, rebuild };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

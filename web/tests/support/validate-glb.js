// Holds GLB files to the Khronos validator. As a command: node validate-glb.js FILE_OR_FOLDER...
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import validator from "gltf-validator";

/** The validator's errors about a GLB, as lines of text. */
export async function glbErrors(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { format: "glb", maxIssues: 0 });
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ code, pointer = "", message }) => `${code} ${pointer}: ${message}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = process.argv
    .slice(2)
    .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path]));
  let invalid = 0;
  for (const file of files) {
    const errors = await glbErrors(readFileSync(file));
    for (const error of errors.slice(0, 10)) console.error(`${file}: ${error}`);
    if (errors.length) invalid++;
  }
  console.log(`gltf-validator: ${files.length} files, ${invalid} with errors`);
  process.exitCode = invalid || !files.length ? 1 : 0;
}

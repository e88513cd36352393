import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of the checkout. */
export const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** Runs the go command in the checkout and returns what it printed. */
export function go(args, env = {}) {
  return execFileSync("go", args, { cwd: repository, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
}

/** Compiles programs as they are published. `mains` maps each file to write to its main package. */
export function buildWasm(mains) {
  // One command keeps every core busy, which a link alone does not.
  const folder = mkdtempSync(join(tmpdir(), "pitlane-wasm-"));
  try {
    const flags = ["-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", folder];
    go(["build", ...flags, ...Object.values(mains)], { GOOS: "js", GOARCH: "wasm" });
    for (const [file, main] of Object.entries(mains)) copyFileSync(join(folder, basename(main)), file);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  go(["run", "./tools/internal/shrink/release", ...Object.keys(mains)]);
}

/** Global setup: builds the command and the wasm once, so that each test's server starts at once. */
export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "pitlane-build-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    // The wasm comes first: under `make test`, the Go tests are compiling the command's packages meanwhile.
    buildWasm({
      [join(folder, "pitlane.wasm")]: "./wasm/pitlane",
      [join(folder, "pitlane-ebiten.wasm")]: "./wasm/pitlane-ebiten",
      [join(folder, "pitlane-model.wasm")]: "./wasm/model",
    });
    go(["build", "-ldflags=-w", "-o", join(folder, "pitlane"), "./tools/pitlane"]);
    copyFileSync(join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js"), join(folder, "wasm_exec.js"));
  } catch (error) {
    remove();
    throw error;
  }
  process.env.PITLANE_TEST_BUILD = folder;
  return remove;
}

import { spawnSync } from "node:child_process";
import { repository } from "../../web/tests/support/build.js";
import { milliseconds } from "./report.js";

/**
 * Makes a row of a benchmark in components/rigid, which times two scenes in native code.
 * @param {{work: string, peer: string, benchmark: string, target: import("./targets.js").Target}} declared
 */
export const nativePhysics =
  ({ work, peer, benchmark, target }) =>
  async ({ isQuick, report }) => {
    const args = ["test", "./components/rigid", "-run=^$", `-bench=^${benchmark}$`, `-benchtime=${isQuick ? 5 : 20}x`];
    const { stdout, stderr } = spawnSync("go", args, { cwd: repository, encoding: "utf8" });
    // One that misses its target gives the times in its error.
    const times =
      stdout.match(/([\d.]+) ms\/tick-large\s+([\d.]+) ms\/tick-small/) ?? stdout.match(/([\d.]+) ms over ([\d.]+) ms/);
    if (!times) throw new Error(`${benchmark} gave no times:\n${stdout}${stderr}`);
    report.compare(work, Number(times[1]), peer, Number(times[2]), milliseconds, target);
  };

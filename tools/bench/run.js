// Measures Pitlane beside other engines, and prints the tables of docs/performance.md, which has the method.

import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { Bench, installPeers, picturesFolder } from "./bench.js";
import { programs, rows } from "./rows.js";

const usage = `Usage: node tools/bench/run.js [--quick] [--build DIR] [ROW…]

Measure speed and size beside other engines, and print the tables of docs/performance.md.
The exit status is 1 if a target is missed.

  --quick      A third of the rounds, and only the checked frames are rasterised
  --build DIR  Keep the compiled programs in DIR, and use those that are there

The rows are: ${Object.keys(rows).join(", ")}.

Examples:
  node tools/bench/run.js
  node tools/bench/run.js --quick boxes query`;

function readArguments() {
  try {
    const options = { quick: { type: "boolean" }, build: { type: "string" }, help: { type: "boolean", short: "h" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (values.help) {
      console.log(usage);
      process.exit(0);
    }
    const unknown = positionals.find((name) => !Object.hasOwn(rows, name));
    if (unknown) throw new Error(`There is no row "${unknown}".`);
    return { options: values, names: positionals.length ? positionals : Object.keys(rows) };
  } catch (error) {
    console.error(`${error.message}\n\n${usage}`);
    process.exit(2);
  }
}

const { options, names } = readArguments();
const versions = installPeers();
const bench = new Bench(options);
const failures = [];
try {
  await bench.start(new Set(names.flatMap((name) => programs[name] ?? [])));
  for (const name of names) {
    console.error(`${name}, at ${Math.round(process.uptime())} s`);
    try {
      await rows[name](bench, name);
      if (bench.host.missing.length) throw new Error(`It went without ${bench.host.missing.splice(0).join(", ")}.`);
    } catch (error) {
      console.error(error);
      failures.push(`**The row \`${name}\` failed:** ${error.message}`);
    }
    await bench.closePages();
  }
  const machine = `${availableParallelism()} cores (${cpus()[0].model})`;
  const browser = `headless Chromium ${bench.browser.version()} with software WebGL`;
  const setting = `Measured${bench.isQuick ? " with `--quick`" : ""} on ${machine}, in ${browser}.`;
  console.log(["", bench.report, `${setting}\nPeers: ${versions.join(", ")}.`, ...failures].join("\n\n"));
  console.error(`\nThat took ${Math.round(process.uptime())} s. The pictures are in ${picturesFolder}.`);
  if (failures.length || !bench.report.isMet) process.exitCode = 1;
} finally {
  await bench.stop();
}

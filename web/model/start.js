// Fetches the authoring wasm and starts it, in a worker if the page allows one.

import { PitlaneError } from "../runtime/errors.js";
import { loadProgram } from "../runtime/program.js";
import { store } from "./store.js";
import { link, startProgram, workerName } from "./worker.js";

/** @import { Run } from "./worker.js" */
/** @typedef {{run: Run, stop?: () => void}} Authoring */

// Bundlers recognise this exact form, and copy the files. Vite would turn a small one into a data: URL unless told.
const wasmURL = new URL("../pitlane-model.wasm", import.meta.url).href;
const loaderURL = new URL("../wasm_exec.js", import.meta.url).href;
const workerURL = new URL("./worker.js?no-inline", import.meta.url);

/** @type {{createScriptURL: (url: string) => string} | undefined} A page's policy may allow a name only once. */
let trusted;

/** @returns {Promise<Authoring>} */
export async function start() {
  const { module, defineGo } = await loadProgram(wasmURL, () => {}, new AbortController().signal);
  // A worker's script must have the page's origin.
  const worker = workerURL.origin === location.origin && (await startWorker(module).catch(() => null));
  if (worker) return worker;
  try {
    return { run: await startProgram(module, defineGo, store) };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new PitlaneError("program", `${wasmURL} did not start: ${reason}.`, { cause });
  }
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Authoring>}
 */
async function startWorker(module) {
  trusted ??= Reflect.get(globalThis, "trustedTypes")?.createPolicy("pitlane", {
    createScriptURL: () => workerURL.href,
  });
  const worker = new Worker(trusted?.createScriptURL("") ?? workerURL, { type: "module", name: workerName });
  const call = link(worker, store);
  /** @type {typeof call} */
  const ask = (...args) =>
    new Promise((resolve, reject) => {
      worker.onerror = (event) => {
        event.preventDefault(); // the call reports it
        reject(new Error(event.message));
      };
      call(...args).then(resolve, reject);
    });
  try {
    await ask("start", module, loaderURL);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return { run: (...args) => ask("run", ...args), stop: () => worker.terminate() };
}

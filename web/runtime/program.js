import { readBody, request } from "./download.js";
import { PitlaneError } from "./errors.js";

/** @import { Progress } from "./download.js" */
/** @typedef {{module: WebAssembly.Module, defineGo: (scope: object) => any}} Program */
/** @typedef {{program: Promise<Program>, watchers: Set<(progress: Progress) => void>, progress: Progress}} Fetch */

// Bundlers recognise this exact form, and copy both files.
const defaultWasmURL = new URL("../pitlane.wasm", import.meta.url).href;
const loaderURL = new URL("../wasm_exec.js", import.meta.url).href;

const emptyModule = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/**
 * By URL, so that the games on a page share one download and one compile.
 * @type {Map<string, Fetch>}
 */
const fetches = new Map();
let failedImports = 0;

/**
 * The compiled wasm and its loader. A failure is not remembered, so asking again tries again.
 * @param {string | null} wasmURL null for the file beside pitlane.js
 * @param {(progress: Progress) => void} onProgress
 * @param {AbortSignal} signal ends the progress reports; the download goes on for the next game
 */
export async function loadProgram(wasmURL, onProgress, signal) {
  const url = wasmURL ?? defaultWasmURL;
  const shared = fetches.get(url) ?? startFetch(url);
  const unwatch = () => shared.watchers.delete(onProgress);
  shared.watchers.add(onProgress);
  signal.addEventListener("abort", unwatch);
  onProgress(shared.progress);
  try {
    return await shared.program;
  } finally {
    unwatch();
    signal.removeEventListener("abort", unwatch);
  }
}

/** Fetches the usual program ahead of the game that will ask for it. That game reports any failure. */
export function startProgram() {
  loadProgram(null, () => {}, new AbortController().signal).catch(() => {});
}

/** @param {string} url */
function startFetch(url) {
  checkWasmAllowed();
  const module = compile(url, (progress) => {
    shared.progress = progress;
    for (const watcher of shared.watchers) watcher(progress);
  });
  /** @type {Fetch} */
  const shared = {
    program: join(module, importLoader()),
    watchers: new Set(),
    progress: { loaded: 0, total: 0 },
  };
  fetches.set(url, shared);
  shared.program.catch(() => fetches.delete(url));
  return shared;
}

/**
 * When both fail, the wasm's failure is the one told: an import gives no reason.
 * @param {Promise<Program["module"]>} module
 * @param {Promise<Program["defineGo"]>} loader
 */
async function join(module, loader) {
  loader.catch(() => {});
  return { module: await module, defineGo: await loader };
}

/** Compiling nothing tells a forbidding policy from a damaged file, before anything is downloaded. */
function checkWasmAllowed() {
  if (typeof WebAssembly !== "object") {
    throw new PitlaneError("unsupported", "This browser has no WebAssembly, or it is turned off.");
  }
  try {
    new WebAssembly.Module(emptyModule);
  } catch (cause) {
    const message = "This page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to script-src.";
    throw new PitlaneError("policy", message, { cause });
  }
}

async function importLoader() {
  // Browsers remember a failed import by its URL.
  const url = failedImports ? `${loaderURL}?retry=${failedImports}` : loaderURL;
  try {
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ url)).default;
  } catch (cause) {
    failedImports++;
    throw new PitlaneError("network", `Could not import ${loaderURL}. It belongs beside pitlane.js.`, { cause });
  }
}

/**
 * @param {string} url
 * @param {(progress: Progress) => void} onProgress
 */
async function compile(url, onProgress) {
  const response = await request(url);
  // Streaming compiles during the download and lets the browser cache the machine code, but needs the right type.
  const canStream = response.headers.get("Content-Type") === "application/wasm";
  const streamed = canStream ? WebAssembly.compileStreaming(response.clone()).catch(() => null) : null;
  const bytes = await readBody(response, { onProgress });
  try {
    return (await streamed) ?? (await WebAssembly.compile(bytes));
  } catch (cause) {
    if (bytes.subarray(0, 4).every((byte, i) => byte === emptyModule[i])) {
      throw new PitlaneError("truncated", `${url} is cut off or damaged: it ends after ${bytes.length} bytes.`, {
        cause,
      });
    }
    const hint = "If it is compressed, the server must say so in Content-Encoding.";
    throw new PitlaneError("program", `${url} is not WebAssembly. ${hint}`, { cause });
  }
}

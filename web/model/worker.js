// Runs the authoring wasm: as a worker's script or, where no worker can be had, as a module of the page.
// It has no static import, because a bundler copies it as it is.

/**
 * What the wasm asks of the page. wasm/model/main.go is the other side.
 * @typedef {object} Store
 * @property {(alias: string) => Promise<Uint8Array | null>} read the published source, if there is one
 * @property {(alias: string, revision: string, source: Uint8Array<ArrayBuffer>, glb: Uint8Array<ArrayBuffer>) =>
 *   Promise<boolean>} write false if the alias is no longer at that revision, which is "" for none
 */
/** @typedef {{failed: boolean, bytes: Uint8Array<ArrayBuffer>}} Reply */
/** @typedef {(studio: number, method: string, json: string) => Promise<Reply>} Run One call at a time. */

/**
 * Starts the program. A call rejects only if the program has died.
 * @param {WebAssembly.Module} module
 * @param {(scope: object) => any} defineGo
 * @param {Store} store
 * @returns {Promise<Run>}
 */
export async function startProgram(module, defineGo, store) {
  /** @type {(cause?: unknown) => void} */
  let died = () => {};
  /** @type {{call?: (studio: number, method: string, json: Uint8Array, done: (reply: Reply) => void) => void, ask: Function}} */
  const host = {
    /** @type {(method: keyof Store, args: [any, any, any, any], done: (value: unknown, problem?: string) => void) => void} */
    ask: (method, args, done) =>
      void store[method](...args)
        .then(done, (error) => done(null, String(error?.message ?? error)))
        .catch((cause) => died(cause)),
  };
  // The program sees this in place of the global object.
  const scope = { crypto, performance, console, TextEncoder, TextDecoder, Object, Array, Uint8Array, Date };
  const go = new (defineGo({ ...scope, pitlaneHost: host }))();
  const end = (/** @type {unknown} */ cause) => died(cause);
  go.run(await WebAssembly.instantiate(module, go.importObject)).then(end, end);
  const { call } = host;
  if (!call) throw new Error("it is not Pitlane's authoring program");
  return (studio, method, json) =>
    new Promise((resolve, reject) => {
      died = reject;
      call(studio, method, new TextEncoder().encode(json), resolve);
    });
}

/**
 * Lets each end of a channel call the other's functions.
 * @param {Pick<Worker, "postMessage" | "onmessage">} port
 * @param {Record<string, (...args: any[]) => Promise<unknown>>} offered
 * @returns {(name: string, ...args: unknown[]) => Promise<any>}
 */
export function link(port, offered) {
  /** @type {Map<number, {resolve: (value: unknown) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let calls = 0;
  port.onmessage = async ({ data: { id, name, args, value, problem } }) => {
    if (name) {
      try {
        port.postMessage({ id, value: await offered[name](...args) });
      } catch (error) {
        port.postMessage({ id, problem: error instanceof Error ? error.message : String(error) });
      }
      return;
    }
    if (problem === undefined) waiting.get(id)?.resolve(value);
    else waiting.get(id)?.reject(new Error(problem));
    waiting.delete(id);
  };
  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, name, args });
    });
}

export const workerName = "pitlane-model";

if ("WorkerGlobalScope" in globalThis && self.name === workerName) {
  /** @type {Run} */
  let run;
  const ask = link(/** @type {any} */ (self), {
    async start(module, loaderURL) {
      const loader = await import(/* @vite-ignore */ /* webpackIgnore: true */ loaderURL);
      run = await startProgram(module, loader.default, {
        read: (...args) => ask("read", ...args),
        write: (...args) => ask("write", ...args),
      });
    },
    run: (studio, method, json) => run(studio, method, json),
  });
}

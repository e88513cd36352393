import { maxSceneBytes, PitlaneError } from "./errors.js";

/** @import { Sound } from "../element/sound.js" */
/** @import { Graphics } from "./gl.js" */
/** @import { Program } from "./program.js" */
/** @typedef {{event: string, tick: number, data: any} | {notice: "error" | "warning" | "change" | "fetch" | "replay", data: any}} Message */
/** @typedef {{width: number, height: number, pixelRatio: number}} Size In device pixels. */

// wasm/internal/host/convert.go has the same numbers.
const replyMessage = 0;
const eventsMessage = 1;
const bannerMessage = 3;
const labelsMessage = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * One instance of the wasm program. Every method is synchronous, and none runs the page's code: what the game
 * announces waits in `messages`. A method throws a "crash" error when the program has died.
 */
export class Engine {
  /** @type {Message[]} */
  messages = [];
  /** @type {Sound | undefined} */
  sound;
  /** @type {{banner: Node, labels: Node} | undefined} Where the text of the labels goes. */
  captions;
  /** @type {{call?: (method: string, args: Uint8Array) => void, close?: () => void}} */
  #host = {};
  /** @type {any} */
  #go;
  /** @type {any} */
  #exports;
  #reply = "";
  /** The program's memory. A view for each frame would be garbage. */
  #numbers = new Float64Array();

  /**
   * @param {Program} program
   * @param {Pick<Graphics, "setMemory"> & {imports: object, scope?: object}} graphics
   */
  static async start({ module, defineGo }, graphics) {
    const engine = new Engine();
    // The program sees this in place of the page's global object.
    const scope = { crypto, performance, console, TextEncoder, TextDecoder, Object, Array, Uint8Array, Date };
    try {
      const go = new (defineGo({ ...scope, ...graphics.scope, OffscreenCanvas, pitlaneHost: engine.#host }))();
      const pitlane = { receive: engine.#receive, clip: engine.#clip, voices: engine.#voices };
      const imports = { ...go.importObject, ...graphics.imports, pitlane };
      const instance = await WebAssembly.instantiate(module, imports);
      engine.#go = go;
      engine.#exports = instance.exports;
      graphics.setMemory(engine.#exports.mem);
      const exit = go.run(instance);
      // bridge.Run has normally been reached by now, but main may wait for something first.
      let isOver = false;
      const end = () => (isOver = true);
      exit.then(end, end);
      while (!engine.#host.close && !isOver) await new Promise((resolve) => setTimeout(resolve, 10));
      if (isOver) await exit.then(() => Promise.reject(new Error("it ended without calling bridge.Run")));
    } catch (cause) {
      engine.close();
      const reason = cause instanceof Error ? cause.message : cause;
      throw new PitlaneError("program", `The wasm program did not start: ${reason}.`, { cause });
    }
    return engine;
  }

  /**
   * Calls a method of the remote protocol, and returns its result.
   * @param {string} method
   * @param {string | Uint8Array} [args] a JSON array or, for load and reload, the scene
   */
  call(method, args = "[]") {
    if (args.length > maxSceneBytes && /^(edit|set|spawn|patch|patchAll|emit)$/.test(method))
      throw new PitlaneError("call", `The arguments of ${method} are over the size limit of 64 MiB.`);
    const isReload = method === "reload";
    const bytes = typeof args === "string" ? encoder.encode(args) : args;
    const earlier = this.messages.length;
    try {
      this.#host.call?.(isReload ? "reloadUnechoed" : method, bytes);
    } catch (cause) {
      throw crash(cause);
    }
    if (this.#go.exited) throw crash();
    if (isReload) fillInText(this.messages.slice(earlier), bytes);
    const { result, error } = JSON.parse(this.#reply);
    this.#reply = "";
    if (error) throw new PitlaneError(codeOf(error), error.message, error);
    return result;
  }

  /**
   * Advances the game, and draws it if it changed or `force` is set.
   * @param {number} seconds
   * @param {Size} size
   * @param {boolean} force
   * @returns {boolean} whether another frame is wanted
   */
  frame(seconds, size, force) {
    let wantsMore;
    try {
      wantsMore = this.#exports.pitlaneFrame(seconds, size.width, size.height, size.pixelRatio, force);
    } catch (cause) {
      throw crash(cause);
    }
    if (this.#go.exited) throw crash();
    return wantsMore !== 0;
  }

  /**
   * Moves the camera. All three are in CSS pixels: of a drag, and of a wheel's travel.
   * @param {number} dx
   * @param {number} dy
   * @param {number} zoom
   */
  look(dx, dy, zoom) {
    try {
      if (dx || dy) this.#exports.pitlaneOrbit(dx, dy);
      if (zoom) this.#exports.pitlaneZoom(zoom);
    } catch (cause) {
      throw crash(cause);
    }
  }

  /** @param {import("../element/input/pointing.js").Report} report */
  point({ phase, id, x, y, button, touch, delta }) {
    try {
      const flags = this.#exports.pitlanePoint(phase, id, x, y, button, touch, delta);
      return { isOnButton: (flags & 1) !== 0, isWanted: (flags & 2) !== 0 };
    } catch (cause) {
      throw crash(cause);
    }
  }

  /**
   * Says which parts of the picture labels must keep clear of.
   * @param {number[][]} parts each is [left, top, right, bottom], in CSS pixels
   * @returns {boolean} whether there are labels, which then need drawing again
   */
  cover(parts) {
    // The empty one drops any that are left from before.
    return [...parts, [0, 0, 0, 0]].map((sides, i) => this.#exports.pitlaneCover(i, ...sides)).includes(1);
  }

  /** Ends the program. Its memory is freed once nothing refers to this object. */
  close() {
    try {
      if (!this.#go?.exited) this.#host.close?.();
    } catch {
      // A program that has trapped cannot be asked to stop, and need not be.
    }
    // The loader never cancels the runtime's timers, and each would wake a program that has ended.
    for (const timer of this.#go?._scheduledTimeouts?.values() ?? []) clearTimeout(timer);
  }

  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  #bytes = (address, length) => new Uint8Array(this.#exports.mem.buffer, address >>> 0, length >>> 0);

  /** @type {(number: number, ...spans: number[]) => void} */
  #clip = (number, data, size, src, srcLength, id, idLength) => {
    this.sound?.setClip(number, {
      bytes: this.#bytes(data, size).slice().buffer,
      src: decoder.decode(this.#bytes(src, srcLength)),
      entityId: decoder.decode(this.#bytes(id, idLength)),
    });
  };

  /** @type {(address: number, length: number, isHushed: number) => void} */
  #voices = (address, length, isHushed) => {
    // Growing the memory empties every view of it.
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.#exports.mem.buffer);
    this.sound?.setVoices(this.#numbers, address >>> 3, length, isHushed !== 0);
  };

  /** @type {(kind: number, address: number, length: number) => void} */
  #receive = (kind, address, length) => {
    const text = decoder.decode(this.#bytes(address, length));
    if (kind === replyMessage) this.#reply = text;
    else if (kind === eventsMessage) this.messages = this.messages.concat(JSON.parse(text));
    else if (kind === bannerMessage || kind === labelsMessage) {
      if (this.captions) this.captions[kind === bannerMessage ? "banner" : "labels"].textContent = text;
    } else this.messages.push({ notice: "error", data: { code: "draw", message: text } });
  };
}

/**
 * Gives a reload's notice the text that was sent. Sending it back as JSON would cost more than the reload.
 * @param {Message[]} messages
 * @param {Uint8Array} scene
 */
function fillInText(messages, scene) {
  for (const message of messages) {
    if (!("notice" in message) || message.notice !== "change") continue;
    message.data.edits[0].text ??= new TextDecoder("utf-8", { ignoreBOM: true }).decode(scene);
  }
}

/** @param {{diagnostics?: unknown, system?: string}} refusal */
function codeOf({ diagnostics, system }) {
  if (system) return "system";
  return diagnostics ? "scene" : "call";
}

/** @param {unknown} [cause] */
function crash(cause) {
  const message =
    "The engine stopped, perhaps for lack of memory; the console may say why. Load a scene to restart it.";
  return new PitlaneError("crash", message, { cause });
}

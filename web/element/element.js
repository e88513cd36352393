import { argumentsJSON } from "../runtime/json.js";
import { Controller } from "./controller.js";
import { changes, instances } from "./instances.js";
import { paths, seek } from "./rewind.js";
import { sourceFromArgument } from "./source.js";
import { Tools } from "./tools.js";
import { View } from "./view.js";

/** @import { Listener } from "./listeners.js" */

/** Methods that go to the engine as they are. To add one, name it here and declare it in pitlane.d.ts. */
const engineMethods = [
  ...["restart", "source", "emit", "entities", "get", "query", "describe"],
  ...["set", "edit", "undo", "redo", "spawn", "despawn", "patch"],
  ...["pause", "resume", "step", "setTimeScale", "snapshot", "restore", "hash", "stats"],
  ...["inspect", "patchAll", "profile", "markSaved", "diagnostics", "merge", "exportScene"],
  ...["outline", "stop", "select", "pick", "view", "setView"],
  ...["keepHistory", "timeline", "loop", "trace", "recording"],
];

const modelMethods = ["open", "apply", "inspect", "history", "check", "source", "glb", "render", "publish", "close"];
/** @type {Promise<typeof import("../model/calls.js")> | undefined} */
let modelCalls;

/** Properties that mirror an attribute. */
const textProperties = ["src", "renderer", "wasm", "poster", "loading", "alt", "maxPixelRatio"];
const flagProperties = ["paused", "panel", "editor", "muted"];

/** @param {string} property */
const attributeOf = (property) => property.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

// A server that renders pages imports this module too.
const Base = globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object));

/** The <pitlane-game> element. pitlane.d.ts documents its members. */
export class PitlaneGame extends Base {
  static observedAttributes = [...textProperties, ...flagProperties, "ariaLabel"].map(attributeOf);

  #view = new View(this);
  #tools = new Tools(this, this.#view);
  #controller = new Controller(this, this.#view, () => this.#tools.unmountAll());
  #model = Object.fromEntries(modelMethods.map((method) => [method, callModel.bind(this, method)]));

  static {
    const { prototype } = PitlaneGame;
    for (const method of engineMethods) {
      /** @type {(this: PitlaneGame, ...args: unknown[]) => Promise<unknown>} */
      const value = function (...args) {
        return attempt(() => {
          // Encoded now, so that the caller may change its objects while the call waits.
          const json = argumentsJSON(args);
          const { player } = this.#controller;
          const mayWait = method === "step" || method === "restore" || method === "recording";
          return this.#controller.enqueue(() => (mayWait ? player[method](json) : player.call(method, json)));
        });
      };
      Object.defineProperty(prototype, method, { value, writable: true, configurable: true });
    }
    for (const property of [...textProperties, ...flagProperties]) {
      Object.defineProperty(prototype, property, reflection(attributeOf(property), flagProperties.includes(property)));
    }
  }

  get ready() {
    return this.#controller.player.readiness.promise;
  }

  get model() {
    return this.#model;
  }

  get sceneURL() {
    return this.#controller.player.loader.sceneURL;
  }

  /**
   * @param {string} name
   * @param {Listener} listener
   */
  on(name, listener) {
    return this.#controller.player.listeners.add(name, listener);
  }

  /** @param {unknown} scene */
  load(scene) {
    return attempt(() => this.#controller.load(sourceFromArgument(scene, this)));
  }

  /** @param {unknown} recording */
  replay(recording) {
    return attempt(() => this.#controller.load(sourceFromArgument(recording, this, true)));
  }

  /** @param {string} text */
  reload(text) {
    if (typeof text !== "string") return Promise.reject(new TypeError("reload() needs a scene's text."));
    return this.#controller.reload(text);
  }

  screenshot() {
    return attempt(() => this.#controller.enqueue(() => this.#controller.player.screenshot()));
  }

  /** @param {unknown[]} args */
  seek(...args) {
    return attempt(() => this.#controller.enqueue(seek.bind(null, this.#controller.player, argumentsJSON(args))));
  }

  paths() {
    return paths(this.#controller);
  }

  connectedCallback() {
    this.#adoptEarlyProperties();
    this.#view.connect();
    this.#controller.connect();
    this.#tools.update();
    instances.add(declared(this));
    changes.dispatchEvent(new CustomEvent("connect", { detail: this }));
  }

  /** With this defined, moveBefore() leaves the game and its focus alone. */
  connectedMoveCallback() {}

  disconnectedCallback() {
    this.#controller.disconnect();
    instances.delete(declared(this));
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === "src") this.#controller.loadMarkup();
    else if (before === value) return;
    else if (name === "paused") this.#controller.setPaused(value !== null);
    else if (name === "muted") this.#controller.player.updateSound();
    else if (name === "renderer") this.#controller.renew();
    else if (name === "loading") this.#controller.considerStarting();
    else if (name === "max-pixel-ratio") this.#controller.player.updatePixelRatio();
    else if (name === "panel" || name === "editor") this.#tools.update();
    else this.#view.readAttributes();
  }

  /** A property that was set before the element was defined would hide its accessor. */
  #adoptEarlyProperties() {
    for (const property of [...textProperties, ...flagProperties]) {
      if (!Object.hasOwn(this, property)) continue;
      const value = Reflect.get(this, property);
      Reflect.deleteProperty(this, property);
      Reflect.set(this, property, value);
    }
  }
}

/**
 * The element with its published type, which has the members that the static block defines.
 * @param {HTMLElement} element
 */
function declared(element) {
  return /** @type {import("../pitlane.js").PitlaneGame} */ (element);
}

/**
 * @this {HTMLElement}
 * @param {string} method
 * @param {unknown} args
 */
async function callModel(method, args) {
  // NaN goes as text and not as null, so that the refusal names it with its operation and field.
  const json = JSON.stringify(args ?? null, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(/** @type {Float64Array} */ (value));
    return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? `${value}` : value;
  });
  modelCalls ??= import("../model/calls.js");
  return (await modelCalls).call(this, method, json ?? "null");
}

/**
 * Turns a throw into a rejection. An async function would too, but would wrap the promise that it is given.
 * @param {() => Promise<any>} call
 */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    return Promise.reject(error);
  }
}

/**
 * @param {string} attribute
 * @param {boolean} isFlag
 * @returns {PropertyDescriptor & ThisType<HTMLElement>}
 */
function reflection(attribute, isFlag) {
  return {
    configurable: true,
    enumerable: true,
    get() {
      return isFlag ? this.hasAttribute(attribute) : (this.getAttribute(attribute) ?? "");
    },
    set(value) {
      // Frameworks pass a bare attribute as the empty string.
      if (isFlag) this.toggleAttribute(attribute, Boolean(value) || value === "");
      else if (value === null || value === undefined) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  };
}

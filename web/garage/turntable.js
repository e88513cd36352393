import { make } from "../element/dom.js";
import { FOV, framing, sizeOf, stageScene, standing } from "../model/stage.js";
import { lend } from "../model/store.js";
import { clamp } from "../ui/steps.js";

/** @import { Built } from "./builder.js" */
/** @typedef {{alpha: number, beta: number}} Angles */

/** @type {Record<string, Angles>} */
export const viewpoints = {
  Front: { alpha: Math.PI / 2, beta: 1.45 },
  Side: { alpha: 0, beta: 1.52 },
  Rear: { alpha: -Math.PI / 2, beta: 1.45 },
  Top: { alpha: 0, beta: 0.02 },
};
const home = { alpha: 0.8, beta: 1.25 };
/** At night the camera stands this much further back, to take in the ground that the headlights reach. */
const BEAM_ROOM = 2.1;
/** In radians a second. */
const TURN_RATE = 0.3;
const [MIN_BETA, MAX_BETA] = [0.02, 1.56];

/** @type {Record<string, {alpha?: number, beta?: number, zoom?: number}>} */
const nudges = {
  ArrowLeft: { alpha: 0.2 },
  ArrowRight: { alpha: -0.2 },
  ArrowUp: { beta: -0.12 },
  ArrowDown: { beta: 0.12 },
  "+": { zoom: 0.85 },
  "=": { zoom: 0.85 },
  "-": { zoom: 1 / 0.85 },
};

/** A game that shows the last model that it was given. It sends "aim" when the user chooses where to look from. */
export class Turntable extends EventTarget {
  game = make("pitlane-game", { paused: "", alt: "Turntable. The arrow keys turn it, and plus and minus zoom." });
  /** @type {Built | null} */
  #built = null;
  #src = "";
  #isNight = false;
  /** @type {AbortController | null} */
  #turning = null;
  #pose = { steer: 0, travel: 0 };
  /** The distance that the scene gives the camera. It changes seldom, since that undoes the user's zoom. */
  #distance = 0;
  #onError;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    super();
    this.#onError = onError;
    this.game.on("mesh.error", ({ error }) => onError(`The model cannot be drawn: ${error}`));
    this.game.addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    this.game.addEventListener("pointerdown", (event) => isOnPicture(event) && this.dispatchEvent(new Event("aim")));
    new ResizeObserver(() => this.#refit() && this.#stage()).observe(this.game);
  }

  /** @param {Built} built */
  show(built) {
    if (built === this.#built) return;
    const isSame = built.head.content === this.#built?.head.content;
    this.#built = built;
    if (isSame) return;
    this.#src = lend("turntable", built.glb);
    this.#refit();
    this.#stage();
  }

  /** @param {boolean} isNight */
  setNight(isNight) {
    this.#isNight = isNight;
    this.#refit();
    this.#stage();
  }

  /** @param {boolean} isTurning */
  setTurning(isTurning) {
    this.#turning?.abort();
    this.#turning = isTurning ? new AbortController() : null;
    if (this.#turning) this.#turn(this.#turning.signal).catch(this.#report);
  }

  /**
   * An ArcCamera can circle by itself, but waits three seconds before it starts.
   * @param {AbortSignal} signal
   */
  async #turn(signal) {
    for (let last = await nextFrame(); !signal.aborted; ) {
      const now = await nextFrame();
      const angle = (TURN_RATE * Math.min(now - last, 100)) / 1000;
      last = now;
      const camera = await this.#camera();
      if (camera && !signal.aborted) await this.game.patch("Camera", "ArcCamera", { alpha: camera.alpha + angle });
    }
  }

  /** Where the camera is now, once there is one. */
  async #camera() {
    const entity = this.#built && (await this.game.get("Camera"));
    return /** @type {(Angles & {distance: number}) | undefined} */ (entity?.components.ArcCamera);
  }

  /** @param {{steer: number, travel: number}} pose */
  setPose(pose) {
    this.#pose = pose;
    if (!this.#built) return;
    // The body moves, so that the tires stay on the floor.
    const [x, y, z] = standing(this.#built.bounds);
    this.game.patch("Model", "Mesh", { wheels: pose, position: [x, y - pose.travel, z] }).catch(this.#report);
  }

  /** @param {Angles} angles */
  lookFrom(angles) {
    if (this.#built) this.#aim({ ...angles, distance: this.#fit(angles) });
  }

  /** @param {Angles & {distance: number}} camera */
  #aim(camera) {
    this.dispatchEvent(new Event("aim"));
    this.game.patch("Camera", "ArcCamera", camera).catch(this.#report);
  }

  get #showsBeams() {
    return this.#isNight && Boolean(this.#built?.report.counts.spot_lights);
  }

  /** @param {Angles} angles */
  #fit(angles) {
    const { clientWidth, clientHeight } = this.game;
    const size = sizeOf(/** @type {Built} */ (this.#built).bounds);
    const { eye, target } = framing(size, angles, clientWidth / clientHeight || 1);
    return Math.max(0.02, (this.#showsBeams ? BEAM_ROOM : 1.12) * Math.hypot(eye[0], eye[1] - target[1], eye[2]));
  }

  /** Reports whether the model or the picture has changed so much that the camera has to move. */
  #refit() {
    const distance = this.#built ? this.#fit(home) : 0;
    if (Math.abs(distance - this.#distance) <= 0.15 * distance) return false;
    this.#distance = distance;
    return true;
  }

  #stage() {
    if (!this.#built) return;
    const { bounds } = this.#built;
    const distance = this.#distance;
    const scene = stageScene(this.#src, bounds, this.#isNight);
    const limits = { minDistance: distance / 4, maxDistance: 3 * distance, minBeta: MIN_BETA, maxBeta: MAX_BETA };
    const [, height, length] = sizeOf(bounds);
    const targetOffset = [0, 0.45 * height, this.#showsBeams ? (BEAM_ROOM - 1) * 0.6 * length : 0];
    const ArcCamera = { ...home, distance, fov: FOV, target: "Platter", targetOffset, ...limits };
    scene.entities.Camera = { components: { ArcCamera } };
    // Only what differs is applied, so the camera stays where the user put it.
    this.game.reload(JSON.stringify(scene)).catch(this.#report);
    this.setPose(this.#pose);
  }

  /** @param {KeyboardEvent} event */
  async #onKey(event) {
    const nudge = nudges[event.key];
    if (!nudge || !this.#built || !isOnPicture(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const camera = await this.#camera().catch(this.#report);
    if (!camera) return;
    this.#aim({
      alpha: camera.alpha + (nudge.alpha ?? 0),
      beta: clamp(camera.beta + (nudge.beta ?? 0), MIN_BETA, MAX_BETA),
      distance: clamp(camera.distance * (nudge.zoom ?? 1), this.#distance / 4, 3 * this.#distance),
    });
  }

  /** A game that cannot start says so itself, in its picture. */
  #report = (/** @type {{code?: string}} */ error) => {
    if (error.code === "call" || error.code === "scene") this.#onError(error);
  };
}

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * The element also holds dialogs and problem cards.
 * @param {Event} event
 */
const isOnPicture = (event) =>
  event.composedPath().some((node) => node instanceof Element && node.role === "application");

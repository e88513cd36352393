import { PitlaneError } from "../runtime/errors.js";
import { Graphics } from "../runtime/gl.js";

/** @import { Frame } from "../ebiten/frame.js" */
/** @import { Callbacks } from "./session.js" */
/** @import { View } from "./view.js" */

/** Where one engine draws: the stage's canvas or Ebitengine's frame, and the life of its GL context. */
export class Picture {
  #view;
  #callbacks;

  /**
   * @param {View} view
   * @param {Frame | null} ebiten
   * @param {Pick<Callbacks, "onMessage" | "onSpent"> & {redraw: () => void}} callbacks
   */
  constructor(view, ebiten, callbacks) {
    this.#view = view;
    this.#callbacks = callbacks;
    this.ebiten = ebiten;
    this.graphics = ebiten ?? Object.assign(new Graphics(), { onImage: this.#onImage });
  }

  get isLost() {
    return this.graphics.lost;
  }

  /** Gets a context, or throws. */
  attach() {
    const onLost = () => this.#view.showContextLost(true);
    const onRestored = () => {
      this.#view.showContextLost(false);
      this.#callbacks.redraw();
    };
    try {
      this.graphics.attach(this.#view.canvas, { onLost, onRestored, onSpent: this.#callbacks.onSpent });
    } catch (cause) {
      const message = "This browser cannot draw WebGL2. Try another one, or turn on hardware acceleration.";
      throw new PitlaneError("webgl", message, { cause });
    }
    onRestored();
  }

  /** Gives up the context, and leaves the stage's canvas fit for another. */
  discard() {
    this.graphics.dispose();
    if (!this.ebiten) this.#view.replaceCanvas();
  }

  /** A browser with too many contexts takes the oldest and may never give it back, so ask for a new one. */
  recover() {
    if (!this.isLost) return;
    if (this.ebiten) return this.#callbacks.onSpent();
    this.discard();
    try {
      this.attach();
    } catch {
      // The notice stays up, and the next click tries again.
    }
  }

  /** @returns {Promise<Blob>} what has been drawn in this task, as a PNG */
  encode() {
    return new Promise((resolve, reject) => {
      const failure = new PitlaneError("draw", "The browser could not encode the picture.");
      (this.ebiten ?? this.#view).canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)));
    });
  }

  /** @param {Error} [failure] */
  #onImage = (failure) => {
    if (failure) this.#callbacks.onMessage({ notice: "warning", data: { message: failure.message } });
    this.#callbacks.redraw();
  };
}

export async function importFrame() {
  try {
    return (await import("../ebiten/frame.js")).Frame;
  } catch (cause) {
    throw new PitlaneError("network", "Could not import ebiten/frame.js. It belongs beside pitlane.js.", { cause });
  }
}

/** @import { Speaker } from "../audio/speaker.js" */
/** @import { Message } from "../runtime/engine.js" */
/** @typedef {{bytes: ArrayBuffer, src: string, entityId: string, buffer?: AudioBuffer, isAsked?: boolean}} Clip */

/** What an engine wants heard. The code that plays it is fetched with the first file. */
export class Sound {
  /** @type {Clip[]} */
  clips = [];
  voices = new Float64Array();
  /** How much of `voices` is in use. */
  length = 0;
  #isHushed = true;
  #isResting = true;
  /** @type {Speaker | undefined} */
  #speaker;
  /** @type {Promise<unknown> | undefined} */
  #import;

  /**
   * @param {HTMLElement} host
   * @param {(message: Message) => void} tell
   * @param {AbortSignal} signal
   */
  constructor(host, tell, signal) {
    this.host = host;
    this.tell = tell;
    this.signal = signal;
  }

  /** Whether time passes in the game, and someone can see it. */
  get isPlaying() {
    return !this.#isHushed && !this.#isResting;
  }

  /**
   * @param {number} number
   * @param {Clip} clip
   */
  setClip(number, clip) {
    this.clips[number] = clip;
    this.#import ??= import("../audio/speaker.js")
      .then(({ Speaker }) => {
        if (!this.signal.aborted) this.#speaker = new Speaker(this);
        this.update();
      })
      .catch((cause) => this.tell({ notice: "warning", data: { message: `There will be no sound: ${cause}` } }));
  }

  /**
   * @param {Float64Array} numbers which hold the voices from `first` on
   * @param {number} first
   * @param {number} length
   * @param {boolean} isHushed
   */
  setVoices(numbers, first, length, isHushed) {
    if (length > this.voices.length) this.voices = new Float64Array(2 * length);
    for (let i = 0; i < length; i++) this.voices[i] = numbers[first + i];
    this.length = length;
    this.#isHushed = isHushed;
  }

  /** @param {boolean} isResting whether frames have stopped */
  rest(isResting) {
    this.#isResting = isResting;
    this.update();
  }

  update() {
    this.#speaker?.update();
  }

  /** Another engine takes over, whose numbers mean other things. */
  reset() {
    this.clips = [];
    this.length = 0;
    this.update();
  }
}

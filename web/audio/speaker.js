/** @import { Clip, Sound } from "../element/sound.js" */
/**
 * @typedef {object} Voice
 * @property {number} seen the last update that listed it
 * @property {{source: AudioBufferSourceNode, gain: GainNode, panner: StereoPannerNode} | null} nodes null once it is over
 * @property {number[]} set its gain, pan and pitch as they were last set
 */

/** The numbers of a voice in wasm/internal/host/sound.go: id, clip, gain, pan, pitch, loop and expired. */
const stride = 7;
const mostVoices = 48;
/** Seconds over which a change is spread, so that it does not click. */
const ease = 0.015;
const gestures = ["pointerdown", "pointerup", "keydown"];

/** Plays one game's sounds through Web Audio. */
export class Speaker {
  #sound;
  /** @type {AudioContext | undefined} It is made only once something is to be heard, since it takes the device. */
  #context;
  /** @type {GainNode | undefined} */
  #master;
  #decoder = new OfflineAudioContext(1, 1, 48000);
  /** @type {Map<number, Voice>} */
  #voices = new Map();
  #sounding = 0;
  #updates = 0;
  #isRunning = false;
  #canStart = false;
  #isMuted = false;
  #hasWarned = false;

  /** @param {Sound} sound */
  constructor(sound) {
    const { host, signal } = sound;
    this.#sound = sound;
    for (const type of gestures) host.ownerDocument.addEventListener(type, this.#retry, { capture: true, signal });
    signal.addEventListener("abort", () => this.#context?.close());
  }

  /** This runs in every frame, so it avoids iterators and closures, which would be garbage. */
  update() {
    const { clips, voices, length, isPlaying, host, signal } = this.#sound;
    if (signal.aborted) return;
    clips.forEach(this.#decodeOnce);
    this.#setMuted(host.hasAttribute("muted"));
    if (isPlaying && length > 0 && !this.#isMuted && !this.#context) this.#open();
    this.#setRunning(isPlaying);
    this.#canStart = isPlaying && this.#context?.state === "running";
    if (!this.#canStart && this.#voices.size === 0) return;
    this.#updates++;
    for (let at = 0; at < length; at += stride) this.#follow(voices, at);
    this.#voices.forEach(this.#dropUnlisted);
  }

  /** @param {Clip} clip */
  #decodeOnce = (clip) => {
    if (!clip.isAsked) this.#decode(clip);
  };

  /** @param {Clip} clip */
  async #decode(clip) {
    clip.isAsked = true;
    try {
      clip.buffer = await this.#decoder.decodeAudioData(clip.bytes);
    } catch {
      const { src, entityId } = clip;
      this.#warn(`the sound ${JSON.stringify(src.slice(0, 120))} cannot be decoded; use WAV, MP3 or Ogg Vorbis`);
      this.#announce("sound.error", { entityId, src });
    }
    this.update();
  }

  #open() {
    if (this.#context) return;
    const context = new AudioContext();
    // Many voices at once would clip.
    const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.002 });
    this.#master = new GainNode(context);
    this.#master.connect(limiter).connect(context.destination);
    this.#context = context;
    context.onstatechange = () => this.update();
  }

  /** @param {boolean} isRunning */
  #setRunning(isRunning) {
    const context = this.#context;
    if (!context || isRunning === this.#isRunning) return;
    this.#isRunning = isRunning;
    (isRunning ? context.resume() : context.suspend()).catch(() => {});
    // A browser that refuses says nothing: it only leaves the promise waiting.
    if (isRunning) setTimeout(this.#checkBlocked, 400);
  }

  /** @param {boolean} isMuted */
  #setMuted(isMuted) {
    if (isMuted !== this.#isMuted) this.#master?.gain.setTargetAtTime(isMuted ? 0 : 1, this.#now, ease);
    this.#isMuted = isMuted;
  }

  get #now() {
    return this.#context?.currentTime ?? 0;
  }

  #checkBlocked = () => {
    const isBlocked = this.#isRunning && this.#context?.state === "suspended";
    if (!isBlocked || this.#hasWarned || navigator.userActivation?.isActive) return;
    this.#hasWarned = true;
    this.#warn("the browser allows no sound until a click or a key");
    this.#announce("sound.blocked", {});
  };

  /** Some browsers start sound only in the handler of a gesture, so a game that is silent so far takes its chance. */
  #retry = () => {
    if (this.#sound.isPlaying && !this.#isMuted) this.#open();
    this.update();
    if (this.#isRunning && this.#context?.state !== "running") this.#context?.resume().catch(() => {});
  };

  /**
   * @param {Float64Array} numbers
   * @param {number} at
   */
  #follow(numbers, at) {
    const isDue = this.#canStart && this.#sounding < mostVoices && !(numbers[at + 6] > 0);
    const voice = this.#voices.get(numbers[at]) ?? (isDue ? this.#start(numbers, at) : undefined);
    if (!voice) return;
    voice.seen = this.#updates;
    if (!voice.nodes) return;
    const { source, gain, panner } = voice.nodes;
    if (source.loop !== numbers[at + 5] > 0) source.loop = !source.loop;
    this.#glide(voice, 0, gain.gain, numbers[at + 2]);
    this.#glide(voice, 1, panner.pan, numbers[at + 3]);
    this.#glide(voice, 2, source.playbackRate, numbers[at + 4]);
  }

  /** @type {(voice: Voice, index: number, param: AudioParam, value: number) => void} */
  #glide(voice, index, param, value) {
    if (!(Math.abs(value - voice.set[index]) > 0.001) && (value !== 0 || voice.set[index] === 0)) return;
    voice.set[index] = value;
    param.setTargetAtTime(value, this.#now, ease);
  }

  /**
   * A voice that cannot start yet is tried again in each frame.
   * @param {Float64Array} numbers
   * @param {number} at
   */
  #start(numbers, at) {
    const context = this.#context;
    const buffer = this.#sound.clips[numbers[at + 1]]?.buffer;
    if (!buffer || !context || !this.#master) return;
    const set = Array.from(numbers.subarray(at + 2, at + 5), (value) => (Number.isFinite(value) ? value : 0));
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: set[2] });
    // As stereo, a mono file is as loud in the middle as it was recorded.
    const gain = new GainNode(context, { gain: set[0], channelCount: 2, channelCountMode: "explicit" });
    const panner = new StereoPannerNode(context, { pan: set[1] });
    /** @type {Voice} */
    const voice = { seen: 0, nodes: { source, gain, panner }, set };
    source.connect(gain).connect(panner).connect(this.#master);
    source.onended = () => {
      panner.disconnect();
      voice.nodes = null;
      this.#sounding--;
    };
    source.start();
    this.#sounding++;
    this.#voices.set(numbers[at], voice);
    return voice;
  }

  /** @type {(voice: Voice, id: number) => void} */
  #dropUnlisted = ({ seen, nodes }, id) => {
    if (seen === this.#updates) return;
    this.#voices.delete(id);
    nodes?.gain.gain.setTargetAtTime(0, this.#now, ease);
    nodes?.source.stop(this.#isRunning ? this.#now + 6 * ease : 0);
  };

  /** @param {string} message */
  #warn(message) {
    if (!this.#sound.signal.aborted) this.#sound.tell({ notice: "warning", data: { message } });
  }

  /**
   * These go to the page alone, so that the simulation cannot depend on playback.
   * @param {string} event
   * @param {object} data
   */
  #announce(event, data) {
    if (!this.#sound.signal.aborted) this.#sound.tell({ event, tick: 0, data });
  }
}

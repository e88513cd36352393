import { adoptStyles, make } from "./dom.js";
import { Problems } from "./problems.js";
import { styles } from "./styles.js";

/**
 * What the engine says about the scene in play.
 * @typedef {object} SceneInfo
 * @property {{name?: string, gameTitle?: string, sceneTitle?: string, controls?: Control[] | null}} settings
 * @property {{drives: boolean}} input
 */
/** @typedef {{key: string, label: string}} Control */

/** @type {Control[]} */
const steeringControls = [{ key: "WASD", label: "Move" }];

/** The element's shadow tree. Its state is in attributes of the frame, where the styles read it. */
export class View {
  canvas = make("canvas");
  stick = make("div", { class: "stick", part: "stick", "aria-hidden": "true" }, make("div", { class: "knob" }));
  leaveButton = make("button", { class: "leave chip", type: "button", tabindex: "-1" }, "Done");
  /** The game takes input while this has focus. */
  stage = make("div", { class: "stage", role: "application", tabindex: "0", "aria-describedby": "legend leave" });
  toolLayer = make("div", { class: "tools" });
  #captions = {
    banner: make("div", { class: "caption", "aria-live": "polite" }),
    labels: make("div", { class: "caption" }),
  };
  #poster = make("img", { class: "poster", part: "poster", alt: "", loading: "lazy" });
  #legend = make("ul", { class: "legend chip", part: "legend", id: "legend", "aria-label": "Controls" });
  #hint = make("span");
  #bar = make("div", { class: "bar", role: "progressbar", "aria-label": "Loading the game" }, make("div"));
  #amount = make("span", { class: "amount" });
  #frame = make("div", { class: "frame" });
  #title = "";
  #legendKey = "";
  #host;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.problems = new Problems(host);
    this.root = host.attachShadow({ mode: "open", delegatesFocus: true });
    this.#poster.addEventListener("error", () => this.#poster.removeAttribute("src"));
    this.stage.append(this.canvas, this.stick);
    const verb = [make("span", { class: "for-mouse" }, "Click"), make("span", { class: "for-touch" }, "Tap")];
    const hints = make(
      "div",
      { class: "hints", part: "hint" },
      make("div", { class: "enter chip", "aria-hidden": "true" }, ...verb, this.#hint),
      make("div", { class: "escape chip for-mouse", id: "leave" }, make("kbd", {}, "Esc"), " to leave"),
    );
    const status = make("div", {}, make("span", {}, "Loading"), this.#amount);
    const loading = make("div", { class: "loading chip", part: "progress" }, status, this.#bar);
    const layers = [this.stage, this.#poster, this.#legend, hints, this.leaveButton, loading];
    layers.push(this.#captions.banner, this.#captions.labels);
    this.#frame.append(make("div", { class: "picture" }, ...layers), this.toolLayer, this.problems.element);
    this.root.append(this.#frame);
  }

  connect() {
    adoptStyles(this.root, styles);
    this.readAttributes();
    if (matchMedia("(pointer: coarse)").matches) this.showTouch(true);
  }

  /** The unseen elements in which a screen reader finds the game's labels. */
  emptyCaptions() {
    for (const caption of Object.values(this.#captions)) caption.textContent = "";
    return this.#captions;
  }

  readAttributes() {
    const host = this.#host;
    const poster = host.getAttribute("poster");
    if (!poster) this.#poster.removeAttribute("src");
    else if (poster !== this.#poster.getAttribute("src")) this.#poster.src = poster;
    const name = host.getAttribute("alt") || host.getAttribute("aria-label") || this.#title || "3D game";
    this.stage.setAttribute("aria-label", name);
  }

  /**
   * Keeps the picture over one part of a tool's layer.
   * @param {HTMLElement} layer
   * @param {HTMLElement} place
   * @param {AbortSignal} signal gives the picture the whole element again
   */
  dock(layer, place, signal) {
    const { style } = this.#frame;
    const resizes = new ResizeObserver(() => {
      const { offsetTop: top, offsetLeft: left, offsetWidth: width, offsetHeight: height } = place;
      const inset = [top, layer.offsetWidth - left - width, layer.offsetHeight - top - height, left];
      style.setProperty("--picture-inset", inset.map((side) => `${side}px`).join(" "));
    });
    resizes.observe(place);
    resizes.observe(layer);
    layer.classList.add("dock");
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      style.removeProperty("--picture-inset");
    });
  }

  /** A canvas whose context was released cannot have another. */
  replaceCanvas() {
    const spent = this.canvas;
    this.canvas = make("canvas");
    spent.replaceWith(this.canvas);
  }

  /** @param {boolean} isLoading */
  showLoading(isLoading) {
    this.#frame.toggleAttribute("data-loading", isLoading);
    if (!isLoading) this.showProgress(0, 0);
  }

  /**
   * @param {number} loaded
   * @param {number} total 0 when it is not known
   */
  showProgress(loaded, total) {
    const percent = Math.floor((100 * loaded) / total);
    if (total) this.#bar.setAttribute("aria-valuenow", String(percent));
    else this.#bar.removeAttribute("aria-valuenow");
    this.#bar.style.setProperty("--done", total ? `${percent}%` : null);
    if (total) this.#amount.textContent = `${percent}%`;
    else this.#amount.textContent = loaded ? `${(loaded / 1e6).toFixed(1)} MB` : "";
  }

  /** @param {SceneInfo | null} scene null brings the poster back */
  showScene(scene) {
    this.showLoading(false);
    this.#frame.toggleAttribute("data-scene", scene !== null);
    this.showSettings(scene ?? { settings: {}, input: { drives: false } });
  }

  /** @param {SceneInfo} scene */
  showSettings({ settings, input }) {
    const fallback = input.drives ? steeringControls : [];
    const controls = settings.controls?.length ? settings.controls : fallback;
    this.#title = settings.gameTitle || settings.sceneTitle || settings.name || "";
    this.#frame.toggleAttribute("data-drives", input.drives);
    this.#frame.toggleAttribute("data-controls", controls.length > 0);
    this.#hint.textContent = controls.length ? " to play" : " to look around";
    this.readAttributes();

    const legendKey = JSON.stringify(controls);
    if (legendKey === this.#legendKey) return;
    this.#legendKey = legendKey;
    this.#legend.replaceChildren(...controls.map(({ key, label }) => make("li", {}, make("kbd", {}, key), " ", label)));
  }

  /** @param {boolean} isActive */
  showActive(isActive) {
    this.#frame.toggleAttribute("data-active", isActive);
  }

  /** @param {boolean} isTouch whether the player is using fingers */
  showTouch(isTouch) {
    this.#frame.toggleAttribute("data-touch", isTouch);
  }

  /** @param {boolean} isLost */
  showContextLost(isLost) {
    const summary = "The browser took the graphics away. The game is kept as it was; click it to carry on.";
    this.#frame.toggleAttribute("data-lost", isLost);
    this.problems.show("context", isLost ? { title: "Waiting for graphics", summary, isProgress: true } : null);
  }
}

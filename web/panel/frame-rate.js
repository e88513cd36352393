import { make } from "../element/dom.js";
import { setText } from "../ui/format.js";
import { pollWhileVisible } from "../ui/poll.js";

const framesPerSample = 12;
const lowRate = 30;

/**
 * The page's frames a second. It times a few frames now and then, so that an idle page can rest in between.
 * @param {AbortSignal} signal
 */
export function frameRate(signal) {
  const element = make("span", { class: "rate" }, "– fps");
  let isSampling = false;

  async function sample() {
    isSampling = true;
    const start = await new Promise(requestAnimationFrame);
    let [frames, now] = [0, start];
    for (; frames < framesPerSample && now - start < 500 && !signal.aborted; frames++) {
      now = await new Promise(requestAnimationFrame);
    }
    isSampling = false;
    if (now === start) return;
    const rate = Math.round((1000 * frames) / (now - start));
    setText(element, `${rate} fps`);
    element.classList.toggle("low", rate < lowRate);
  }

  pollWhileVisible(element, { interval: 700, signal }, async () => {
    if (!isSampling) void sample();
  });
  return element;
}

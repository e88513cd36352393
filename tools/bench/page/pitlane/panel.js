import { frame, frameWanted } from "../driver.js";
import { embed } from "./embed.js";

/** A step of the sun's slider in the open panel of a paused game: the frame that writes it and the one that shows it. */
export async function start(src, parent) {
  const game = await embed(parent, { src, paused: "", panel: "" });
  await game.edit([{ op: "addComponent", id: "Sun", component: "DirectionalLightDebugger", props: { visible: true } }]);
  let slider;
  while (!slider?.ariaValueNow) {
    await frameWanted();
    frame();
    await new Promise((resolve) => setTimeout(resolve, 20));
    slider = game.shadowRoot.querySelector('[role="slider"][aria-label="intensity"]');
  }
  let steps = 0;
  let sun;
  return {
    async act() {
      const written = new Promise((resolve) => game.addEventListener("change", resolve, { once: true }));
      slider.dispatchEvent(new KeyboardEvent("keydown", { key: steps++ % 20 < 10 ? "ArrowRight" : "ArrowLeft" }));
      frame();
      await written;
      frame();
      // Calls run in order, so this waits for those that the panel made in that frame.
      sun = (await game.get("Sun")).components.DirectionalLight;
    },
    async result() {
      const value = Number(slider.ariaValueNow);
      return { isApplied: sun.intensity === value, isWritten: (await game.source()).includes(`"intensity": ${value}`) };
    },
  };
}

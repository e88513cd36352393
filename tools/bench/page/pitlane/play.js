import { embed } from "./embed.js";

export async function start(src, parent, { renderer = "webgl" }) {
  const game = await embed(parent, { src, renderer });
  return { gl: game.shadowRoot.querySelector("iframe")?.contentDocument.querySelector("canvas").getContext("webgl2") };
}

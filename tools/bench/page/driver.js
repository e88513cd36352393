// Takes over requestAnimationFrame, so that every engine runs its own loop, but one frame at a time and at exactly
// 60 frames a second of its own time, however slowly the machine draws.

const realRequest = window.requestAnimationFrame.bind(window);
const realGetContext = HTMLCanvasElement.prototype.getContext;
const waiting = new Map();
let requests = 0;
let frames = 0;
let gl;

window.requestAnimationFrame = (callback) => {
  waiting.set(++requests, callback);
  return requests;
};
window.cancelAnimationFrame = (request) => waiting.delete(request);
HTMLCanvasElement.prototype.getContext = function (...args) {
  const context = realGetContext.apply(this, args);
  if (context instanceof WebGL2RenderingContext) gl = context;
  return context;
};

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Starts a peer, and waits until it wants its first frame. */
export async function start(module, sceneURL) {
  gl = (await (await import(`./${module}.js`)).start(sceneURL, document.body)) ?? gl;
  while (waiting.size === 0) await nextTask();
}

/** Runs frames, each in an animation callback of its own, which is what the trace measures. */
export async function run(count, afterEach = () => {}) {
  for (let i = 0; i < count; i++) {
    const callbacks = [...waiting.values()];
    if (callbacks.length === 0) throw new Error("The engine stopped asking for frames.");
    waiting.clear();
    await new Promise((resolve) =>
      realRequest(() => {
        for (const callback of callbacks) callback((frames * 1000) / 60);
        frames++;
        afterEach();
        resolve();
      }),
    );
    // Wait for the GPU outside the callback, so that no frame pays for the one before it.
    await nextTask();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
}

/** Runs one more frame, and returns it as a PNG in base 64. A canvas can be read only in the task that drew it. */
export async function picture() {
  let png;
  await run(1, () => {
    png = gl.canvas.toDataURL().split(",")[1];
  });
  return png;
}

/**
 * The share of pixels that differ plainly between two PNGs, given in base 64. With one, from its first pixel.
 * They are scaled first.
 */
export async function difference(scale, ...pngs) {
  const [a, b] = await Promise.all(pngs.map((png) => pixels(png, scale)));
  let different = 0;
  for (let i = 0; i < a.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[i + channel] - (b ? b[i + channel] : a[channel])) > 32)) different++;
  }
  return different / (a.length / 4);
}

async function pixels(png, scale) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const size = [image.width * scale, image.height * scale];
  const context = new OffscreenCanvas(...size).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, ...size);
  return context.getImageData(0, 0, ...size).data;
}

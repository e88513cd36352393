// Watches what an engine asks of WebGL.

const pixel = new Uint8Array(4);

export const gpu = {
  /** @type {WebGL2RenderingContext | undefined} */
  gl: undefined,
  /** A dry frame makes all its calls, but draws nothing, which spares a software GPU. */
  isDry: false,
  calls: 0,
  triangles: 0,

  /** Waits for the GPU, so that no frame pays for the one before it. */
  finish() {
    this.gl?.readPixels(0, 0, 1, 1, this.gl.RGBA, this.gl.UNSIGNED_BYTE, pixel);
  },
};

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (...args) {
  const context = getContext.apply(this, args);
  if (context instanceof WebGL2RenderingContext) gpu.gl = context;
  return context;
};

const { TRIANGLES, TRIANGLE_STRIP } = WebGL2RenderingContext;

/** Counts a draw call, and returns how many of its vertices to draw. */
function note(mode, vertices, instances) {
  if (gpu.isDry) return 0;
  gpu.calls++;
  if (mode === TRIANGLES) gpu.triangles += (vertices / 3) * instances;
  if (mode === TRIANGLE_STRIP) gpu.triangles += (vertices - 2) * instances;
  return vertices;
}

const { clear, drawArrays, drawArraysInstanced, drawElements, drawElementsInstanced } =
  WebGL2RenderingContext.prototype;

Object.assign(WebGL2RenderingContext.prototype, {
  clear(mask) {
    clear.call(this, gpu.isDry ? 0 : mask);
  },
  drawArrays(mode, first, count) {
    drawArrays.call(this, mode, first, note(mode, count, 1));
  },
  drawArraysInstanced(mode, first, count, instances) {
    drawArraysInstanced.call(this, mode, first, note(mode, count, instances), instances);
  },
  drawElements(mode, count, type, offset) {
    drawElements.call(this, mode, note(mode, count, 1), type, offset);
  },
  drawElementsInstanced(mode, count, type, offset, instances) {
    drawElementsInstanced.call(this, mode, note(mode, count, instances), type, offset, instances);
  },
});

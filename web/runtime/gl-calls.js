import { setSampling } from "./gl-images.js";

/**
 * @typedef {object} Device
 * @property {WebGL2RenderingContext | null} gl
 * @property {WebAssembly.Memory | null} memory
 * @property {any[]} objects WebGL objects by the number that Go knows them by; 0 is null.
 * @property {number[]} free Unused numbers.
 * @property {number} epoch Changes whenever every object has gone.
 */

/**
 * The functions that engine/render/internal/gl imports, and documents. Go calls epoch() first, and no other when
 * that gives 0.
 * @param {Device} device
 * @param {import("./gl-images.js").Images} images
 * @returns {Record<string, (...args: number[]) => number | void>}
 */
export function glCalls(device, images) {
  const { objects, free } = device;
  /** @type {WebGL2RenderingContext} */
  let gl;
  let heap = new Uint8Array();
  let log = "";

  function bytes() {
    // Growing the memory empties every view of it.
    if (heap.length === 0 && device.memory) heap = new Uint8Array(device.memory.buffer);
    return heap;
  }

  /** @type {(pointer: number, length: number) => Uint8Array} */
  const slice = (pointer, length) => bytes().subarray(pointer >>> 0, (pointer >>> 0) + length);
  /** @type {(pointer: number, length: number) => string} */
  const text = (pointer, length) => new TextDecoder().decode(slice(pointer, length));

  /** @param {object | null} object */
  function keep(object) {
    const id = free.pop() ?? objects.length;
    objects[id] = object;
    return id;
  }

  /** @param {number} id */
  function release(id) {
    const object = objects[id];
    if (id !== 0) {
      objects[id] = null;
      free.push(id);
    }
    return object;
  }

  return {
    epoch() {
      if (!device.gl || device.gl.isContextLost()) return 0;
      gl = device.gl;
      return device.epoch;
    },
    bindCanvas(width, height) {
      if (gl.canvas.width !== width) gl.canvas.width = width;
      if (gl.canvas.height !== height) gl.canvas.height = height;
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      // The browser may have given a smaller buffer than was asked for.
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    },
    getInteger: (name) => gl.getParameter(name),

    linkProgram(vertex, vertexLength, fragment, fragmentLength) {
      const result = link(gl, text(vertex, vertexLength), text(fragment, fragmentLength));
      log = result.log;
      return result.program ? keep(result.program) : 0;
    },
    linkLog: (pointer, length) => new TextEncoder().encodeInto(log, slice(pointer, length)).written,
    warn: (pointer, length) => console.warn(text(pointer, length)),
    useProgram: (id) => gl.useProgram(objects[id]),
    deleteProgram: (id) => gl.deleteProgram(release(id)),
    bindBlock(id, name, length, binding) {
      const index = gl.getUniformBlockIndex(objects[id], text(name, length));
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(objects[id], index, binding);
    },
    bindSampler: (id, name, length, unit) => gl.uniform1i(gl.getUniformLocation(objects[id], text(name, length)), unit),

    createBuffer: () => keep(gl.createBuffer()),
    deleteBuffer: (id) => gl.deleteBuffer(release(id)),
    bindBuffer: (target, id) => gl.bindBuffer(target, objects[id]),
    bindBufferBase: (target, index, id) => gl.bindBufferBase(target, index, objects[id]),
    bufferData: (target, size, usage) => gl.bufferData(target, size, usage),
    bufferSubData: (target, offset, pointer, size) => gl.bufferSubData(target, offset, bytes(), pointer >>> 0, size),

    createVertexArray: () => keep(gl.createVertexArray()),
    deleteVertexArray: (id) => gl.deleteVertexArray(release(id)),
    bindVertexArray: (id) => gl.bindVertexArray(objects[id]),
    enableAttribute(location, divisor) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, divisor);
    },
    attributePointer: (location, floats, stride, offset) =>
      gl.vertexAttribPointer(location, floats, gl.FLOAT, false, stride, offset),

    createTexture: () => keep(gl.createTexture()),
    deleteTexture: (id) => gl.deleteTexture(release(id)),
    bindTexture: (id) => gl.bindTexture(gl.TEXTURE_2D, objects[id]),
    bindTextureAt(unit, id) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, objects[id]);
      gl.activeTexture(gl.TEXTURE0);
    },
    loadImage(id, pointer, size, name, length, format, blank) {
      const blob = new Blob([slice(pointer, size).slice()]);
      images.load(gl, objects[id], { blob, name: text(name, length), format, blank });
    },
    texPixels(unit, id, width, height, pointer) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, objects[id]);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes(), pointer >>> 0);
      gl.activeTexture(gl.TEXTURE0);
    },
    setSampling: (id, wrapU, wrapV, nearest) => setSampling(gl, objects[id], { wrapU, wrapV, nearest: nearest !== 0 }),
    texStorage: (format, width, height) => gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height),
    texParameter: (name, value) => gl.texParameteri(gl.TEXTURE_2D, name, value),

    createFramebuffer: () => keep(gl.createFramebuffer()),
    deleteFramebuffer: (id) => gl.deleteFramebuffer(release(id)),
    bindFramebuffer(id, width, height) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, objects[id]);
      gl.viewport(0, 0, width, height);
    },
    framebufferTexture: (attachment, id) =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, objects[id], 0),

    setEnabled: (capability, on) => (on ? gl.enable(capability) : gl.disable(capability)),
    frontIsClockwise: (on) => gl.frontFace(on ? gl.CW : gl.CCW),
    depthMask: (on) => gl.depthMask(on !== 0),
    depthFunc: (test) => gl.depthFunc(test),
    blendFunc: (source, destination) => gl.blendFunc(source, destination),
    polygonOffset: (factor, units) => gl.polygonOffset(factor, units),
    clearColor: (r, g, b, a) => gl.clearColor(r, g, b, a),
    clear: (mask) => gl.clear(mask),

    drawTriangles: (first, indices, instances) =>
      gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_INT, 4 * first, instances),
    drawQuads: (instances) => gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, instances),
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 * @returns {{ program: WebGLProgram | null, log: string }}
 */
function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].flatMap((source, i) => {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader || !program) return []; // the context has just been lost
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return [shader];
  });
  if (shaders.length < 2) return { program: null, log: "" };
  gl.linkProgram(program);
  // Each question waits for the driver, so the logs are read only after a failure.
  const linked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = linked ? "" : shaders.map((s) => gl.getShaderInfoLog(s)).join("") || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  if (!linked) gl.deleteProgram(program);
  return { program: linked ? program : null, log: (log ?? "").replaceAll("\0", "").trim() };
}

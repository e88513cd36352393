/** The texture unit on which images are filled and set up. No shader reads it. */
const workUnit = 8;

/** The most texels that a pixel takes along a slanted surface. */
const anisotropy = 8;

/** @type {ImageBitmapOptions} Maps are numbers, which colour profiles and premultiplying would spoil. */
const asWritten = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** Decodes images into textures, in the background. */
export class Images {
  /** @type {Set<Promise<void>>} */
  #pending = new Set();
  /** @type {Set<string>} The failures already reported. An image is loaded again for each use and each context. */
  #reported = new Set();
  #onSettled;

  /** @param {(error?: Error) => void} onSettled Called when an image is in its texture, or has failed. */
  constructor(onSettled) {
    this.#onSettled = onSettled;
  }

  /** @returns {Promise<void> | null} */
  decoding() {
    return this.#pending.size === 0 ? null : Promise.all(this.#pending).then(() => this.decoding() ?? undefined);
  }

  /**
   * Gives a texture one texel of the colour blank (0xRRGGBBAA) now, and the image when it is decoded.
   * @param {WebGL2RenderingContext} gl
   * @param {WebGLTexture} texture
   * @param {{ blob: Blob, name: string, format: number, blank: number }} image
   */
  load(gl, texture, { blob, name, format, blank }) {
    const texel = new Uint8Array([blank >>> 24, blank >>> 16, blank >>> 8, blank]);
    workOn(gl, texture, () => gl.texImage2D(gl.TEXTURE_2D, 0, format, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, texel));
    const job = decode(blob, gl.getParameter(gl.MAX_TEXTURE_SIZE))
      .then(
        (bitmap) => {
          // It may have been deleted meanwhile, or gone with its context.
          if (gl.isTexture(texture)) {
            workOn(gl, texture, () => {
              gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
              gl.generateMipmap(gl.TEXTURE_2D);
            });
          }
          bitmap.close();
          this.#onSettled();
        },
        () => this.#fail(name, blob.size),
      )
      .catch(reportError)
      .finally(() => this.#pending.delete(job));
    this.#pending.add(job);
  }

  /**
   * @param {string} name
   * @param {number} size
   */
  #fail(name, size) {
    const what = name ? `The image "${name}"` : "An image";
    const message = `${what} (${size} bytes) cannot be decoded, so it is left out. Is it a whole PNG, JPEG or WebP?`;
    if (this.#reported.has(message)) return;
    this.#reported.add(message);
    this.#onSettled(new Error(message));
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {{ wrapU: number, wrapV: number, nearest: boolean }} sampling
 */
export function setSampling(gl, texture, { wrapU, wrapV, nearest }) {
  workOn(gl, texture, () => {
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapU);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapV);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, nearest ? gl.NEAREST : gl.LINEAR);
    // With anisotropy, some drivers smooth a texture whatever its filter says.
    const slant = nearest ? null : gl.getExtension("EXT_texture_filter_anisotropic");
    if (!slant) return;
    const most = Math.min(anisotropy, gl.getParameter(slant.MAX_TEXTURE_MAX_ANISOTROPY_EXT));
    gl.texParameterf(gl.TEXTURE_2D, slant.TEXTURE_MAX_ANISOTROPY_EXT, most);
  });
}

/**
 * Binds a texture for the length of a function, and disturbs none that a frame has bound.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLTexture} texture
 * @param {() => void} work
 */
function workOn(gl, texture, work) {
  gl.activeTexture(gl.TEXTURE0 + workUnit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  work();
  gl.activeTexture(gl.TEXTURE0);
}

/**
 * Decodes an image, and shrinks it if a side is longer than the driver allows.
 * @param {Blob} blob
 * @param {number} longest
 */
async function decode(blob, longest) {
  const bitmap = await createImageBitmap(blob, asWritten);
  if (!longest || Math.max(bitmap.width, bitmap.height) <= longest) return bitmap;
  const size = { resizeWidth: Math.min(bitmap.width, longest), resizeHeight: Math.min(bitmap.height, longest) };
  return createImageBitmap(bitmap, { ...asWritten, ...size, resizeQuality: "high" }).finally(() => bitmap.close());
}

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

const palette = [
  [0.9, 0.3, 0.25],
  [0.95, 0.7, 0.2],
  [0.3, 0.75, 0.4],
  [0.25, 0.55, 0.95],
];

/**
 * An ordinary scene: a square of boxes, all in view, each moving to and fro and spinning in its own way.
 * @param {number} count
 */
export function movingBoxes(count) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return Math.round((seed / 2147483647) * 2000 - 1000) / 1000;
  };
  const side = Math.ceil(Math.sqrt(count));
  /** @type {Record<string, object>} */
  const entities = {
    Camera: { components: { ArcCamera: { alpha: 1.2, beta: 0.7, distance: side * 3.4, fov: 0.8 } } },
    Sun: { components: { DirectionalLight: { direction: [-1, -3, -1], intensity: 0.8, shadowEnabled: false } } },
    Sky: { components: { HemisphericLight: { intensity: 0.3 } } },
  };
  for (let i = 0; i < count; i++) {
    const position = [2 * (i % side) - side, 0, 2 * Math.floor(i / side) - side];
    entities[`Box${i}`] = {
      components: {
        MeshPrimitive: { primitive: "box", position, color: palette[Math.floor(i / side / 5) % palette.length] },
        Mover: { velocity: [4 * random(), 4 * random(), 4 * random()], spin: [random(), 2, random()], range: 3 },
      },
    };
  }
  return { clearColor: [0.08, 0.09, 0.12], entities };
}

// Scenes that are hard for a renderer without a depth buffer, a vertex stage or a texture unit.

const shape = (props, more = {}) => ({ components: { MeshPrimitive: props, ...more } });
const matt = (diffuseColor, more) => ({ material: { diffuseColor, specularColor: [0, 0, 0], ...more } });

function lit(camera, entities) {
  return {
    clearColor: [0.5, 0.65, 0.85],
    entities: {
      Camera: { components: { ArcCamera: camera } },
      Sun: { components: { DirectionalLight: { direction: [1, -2, -1], intensity: 0.7, shadowMapSize: 512 } } },
      Sky: { components: { HemisphericLight: { intensity: 0.4 } } },
      ...entities,
    },
  };
}

/** Solids through one another, which no order of triangles draws; glass, and a trail that passes behind them. */
export function intersecting() {
  const cast = { Shadow: {} };
  const beam = (color, rotation) => shape({ width: 7, height: 0.8, depth: 0.8, color, rotation }, cast);
  return lit(
    { distance: 9, alpha: 1.2, beta: 1.1 },
    {
      Floor: shape({ primitive: "ground", width: 14, depth: 14, position: [0, -1, 0], ...matt([0.6, 0.6, 0.6]) }, cast),
      Red: beam([1, 0.1, 0.1], [0, 0, 0.4]),
      Green: beam([0.1, 0.8, 0.1], [0, 1, -0.3]),
      Ball: shape({ primitive: "sphere", diameter: 2.6, color: [0.2, 0.3, 1] }, cast),
      Ring: shape({ primitive: "torus", diameter: 3, thickness: 0.6, rotation: [0.8, 0, 0], color: [1, 0.8, 0] }, cast),
      Sheet: shape({ primitive: "plane", width: 3, height: 3, position: [-2, 0, 0], rotation: [0, 2.5, 0] }, cast),
      Glass: shape({ scale: 2, position: [2, 0, 1], ...matt([0, 1, 1], { alpha: 0.5 }) }, cast),
      Comet: shape(
        { scale: 0.3, position: [-4, 0.8, -1] },
        { Mover: { velocity: [16, 0, 0] }, MotionTrail: { width: 6, color: [1, 0, 1] } },
      ),
    },
  );
}

/** Markings a centimetre above 10 km of ground, which reaches behind the camera. They come first, so order hides them. */
export function lowCamera() {
  const flat = (width, depth, position, look) => shape({ primitive: "ground", width, depth, position, ...look });
  const entities = {};
  for (let i = -3; i <= 3; i++) entities[`Line${i}`] = flat(0.5, 100, [3 * i, -0.99, -40], matt([1, 1, 1]));
  for (const z of [4, 20, 60]) entities[`Bar${z}`] = flat(400, z / 3, [0, -0.98, -z], matt([1, 0.2, 0]));
  entities.Ground = flat(10_000, 10_000, [0, -1, 0], matt([0.15, 0.2, 0.15]));
  entities.Wall = shape({ width: 0.2, height: 2, depth: 40, position: [1.5, 0, 0], color: [0.2, 0.4, 1] });
  return lit({ distance: 5, alpha: 1.5, beta: 1.47 }, entities);
}

/** A model with every kind of map and alpha, on tiles that run to the horizon. */
export function surfaces() {
  const material = { albedoTexture: "checks.png", uScale: 60, vScale: 60 };
  return lit(
    { distance: 6, alpha: 1.3, beta: 1.3 },
    {
      Floor: shape({ primitive: "ground", width: 200, depth: 200, position: [0, -1.2, 0], material }, { Shadow: {} }),
      Panels: { components: { Mesh: { src: "panels.gltf" }, Shadow: {} } },
    },
  );
}

/** Four squares in a row. They read checks.png, whose dark checks are clear in cutout.png. */
export function panels() {
  const columns = [
    ["VEC3", [-0.9, -1, 0, 0.9, -1, 0, 0.9, 1, 0, -0.9, -1, 0, 0.9, 1, 0, -0.9, 1, 0]],
    ["VEC2", [-0.5, 1.5, 1.5, 1.5, 1.5, -0.5, -0.5, 1.5, 1.5, -0.5, -0.5, -0.5]],
    ["VEC4", [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0.1, 1, 0, 0, 1, 0, 0, 1, 0.1, 1, 1, 1, 0.1]],
  ];
  const bytes = Buffer.from(new Float32Array(columns.flatMap(([, values]) => values)).buffer);
  const [mirrored, cutout, sharp] = [0, 1, 2].map((index) => ({ index }));
  const materials = [
    {
      pbrMetallicRoughness: { baseColorFactor: [1, 0.8, 0.5, 1], metallicRoughnessTexture: mirrored },
      ...{ normalTexture: mirrored, occlusionTexture: mirrored, emissiveTexture: sharp, emissiveFactor: [0.05, 0, 0] },
    },
    { pbrMetallicRoughness: { baseColorTexture: cutout, metallicFactor: 0 }, alphaMode: "MASK" },
    { pbrMetallicRoughness: { metallicFactor: 0 }, alphaMode: "BLEND" },
    { pbrMetallicRoughness: { baseColorTexture: sharp }, extensions: { KHR_materials_unlit: {} } },
  ];
  let byteOffset = 0;
  return {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: [0, 1, 2, 3] }],
    // The first shows its back, and the second is mirrored.
    nodes: materials.map((_, mesh) => ({
      mesh,
      translation: [2 * mesh - 3, 0, 0],
      ...[{ rotation: [0, 1, 0, 0] }, { scale: [-1, 1, 1] }][mesh],
    })),
    meshes: materials.map((_, material) => ({
      primitives: [{ material, attributes: { POSITION: 0, TEXCOORD_0: 1, ...(material === 2 && { COLOR_0: 2 }) } }],
    })),
    materials: materials.map((material, i) => ({ ...material, doubleSided: i === 0 })),
    textures: [0, 1, 0].map((source, sampler) => ({ source, sampler })),
    samplers: [{ wrapS: 33648, wrapT: 33648 }, {}, { magFilter: 9728, wrapS: 33071, wrapT: 33071 }],
    images: [{ uri: "checks.png" }, { uri: "cutout.png" }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: columns.map(([type, values], i) => {
      const accessor = { bufferView: 0, byteOffset, componentType: 5126, count: 6, type };
      byteOffset += 4 * values.length;
      return i === 0 ? { ...accessor, min: [-0.9, -1, 0], max: [0.9, 1, 0] } : accessor;
    }),
  };
}

// Ordinary scenes, which the peers read too.

const palette = [
  [0.9, 0.3, 0.25],
  [0.95, 0.7, 0.2],
  [0.3, 0.75, 0.4],
  [0.25, 0.55, 0.95],
];

/** Numbers from −1 to 1, the same in every run. */
function randoms() {
  let seed = 1;
  return () => {
    seed = (seed * 48271) % 2147483647;
    return Math.round((seed / 2147483647) * 2000 - 1000) / 1000;
  };
}

const round = (value) => Math.round(value * 1000) / 1000;

/** A scene's text, an entity to a line. */
function sceneText(entities) {
  const inline = (value) => JSON.stringify(value).replace(/[:,]/g, "$& ");
  const lines = Object.entries(entities).map(([id, entity]) => `    "${id}": ${inline(entity)}`);
  return `{\n  "clearColor": [0.08, 0.09, 0.12],\n  "entities": {\n${lines.join(",\n")}\n  }\n}\n`;
}

/** A square of shapes, all in view. Each that moves goes to and fro and spins in its own way. */
export function field({ moving, still = 0, primitive = "box" }) {
  const random = randoms();
  const count = moving + still;
  const side = Math.ceil(Math.sqrt(count));
  const entities = {
    Camera: { components: { ArcCamera: { alpha: 1.2, beta: 0.7, distance: round(side * 3.4), fov: 0.8 } } },
    Sun: { components: { DirectionalLight: { direction: [-1, -3, -1], intensity: 0.8, shadowEnabled: false } } },
    Sky: { components: { HemisphericLight: { intensity: 0.3 } } },
  };
  for (let i = 0; i < count; i++) {
    const position = [2 * (i % side) - side, 0, 2 * Math.floor(i / side) - side];
    const color = palette[Math.floor(i / side / 5) % palette.length];
    const components = { MeshPrimitive: { primitive, position, color } };
    if (i % (count / moving) === 0) {
      const velocity = [4 * random(), 4 * random(), 4 * random()];
      components.Mover = { velocity, spin: [random(), 2, random()], range: 3 };
    }
    entities[`Box${i}`] = { components };
  }
  return sceneText(entities);
}

/** Particles that drift for ever. */
export function drift(count) {
  const random = randoms();
  const entities = { Tally: { components: { Tally: {} } } };
  for (let i = 0; i < count; i++) {
    const Velocity = { x: random(), y: 1, z: random() };
    entities[`Particle${i}`] = { components: { Position: { x: random(), y: 0, z: random() }, Velocity } };
  }
  return sceneText(entities);
}

/** Particles that are spawned at `rate` a tick, and fly for half a second. */
export function fountain(rate) {
  return sceneText({
    Tally: { components: { Tally: {} } },
    Fountain: { components: { Fountain: { pool: "Particle", rate } } },
    Particle: { components: { Pool: { size: rate * 32 }, Position: {}, Velocity: {}, Lifetime: { remaining: 0.5 } } },
  });
}

const solid = (MeshPrimitive, mass) => ({
  tags: [mass ? "body" : "pen"],
  components: { MeshPrimitive, Physics: { mass, friction: 0.5, restitution: 0.2 } },
});

/** Boxes and balls in layers of a hundred, above a pen that is 13 m square. */
export function pile(count) {
  const random = randoms();
  const entities = { Floor: solid({ position: [0, -1, 0], width: 17, height: 2, depth: 17 }, 0) };
  for (const side of [-7.5, 7.5]) {
    entities[`WallX${side}`] = solid({ position: [side, 15, 0], width: 2, height: 30, depth: 17 }, 0);
    entities[`WallZ${side}`] = solid({ position: [0, 15, side], width: 17, height: 30, depth: 2 }, 0);
  }
  const box = { primitive: "box", width: 0.7, height: 0.7, depth: 0.7 };
  const ball = { primitive: "sphere", diameter: 0.9 };
  const across = (place) => round((place - 4.5) * 1.28 + 0.03 * random());
  for (let i = 0; i < count; i++) {
    const [column, row, layer] = [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)];
    const position = [across(column), round(1 + layer * 1.3), across(row)];
    const rotation = [random(), random(), random()];
    entities[`Body${i}`] = solid({ ...((column + row + layer) % 2 ? ball : box), position, rotation }, 1);
  }
  return sceneText(entities);
}

/**
 * Boxes, balls and capsules, five deep, over a pen that just holds them. It is the scene of the benchmark in components/rigid.
 * @param {number} columns
 * @param {number} rows
 */
export function rain(columns, rows) {
  const [deep, spacing] = [5, 1.3];
  const [width, depth] = [columns * spacing, rows * spacing];
  const entities = { Floor: solid({ primitive: "ground", width: 400, depth: 400 }, 0) };
  for (const side of [-1, 1]) {
    entities[`WallX${side}`] = solid({ position: [(side * (width + 1)) / 2, 15, 0], height: 30, depth: depth + 2 }, 0);
    entities[`WallZ${side}`] = solid({ position: [0, 15, (side * (depth + 1)) / 2], height: 30, width: width + 2 }, 0);
  }
  const shapes = [{ scale: 0.9 }, { primitive: "sphere" }, { primitive: "capsule", height: 1.2, radius: 0.35 }];
  for (let i = 0; i < columns * rows * deep; i++) {
    const stack = Math.floor(i / deep);
    const x = ((stack % columns) + 0.5) * spacing - width / 2 + 0.1 * Math.sin(i);
    const z = (Math.floor(stack / columns) + 0.5) * spacing - depth / 2 + 0.1 * Math.cos(i * 2);
    const pose = { position: [x, 1 + (i % deep) * 1.7, z].map(round), rotation: [i * 0.7, i * 1.3, 0].map(round) };
    entities[`Body${i}`] = solid({ ...shapes[i % 3], ...pose }, 1);
  }
  return sceneText(entities);
}

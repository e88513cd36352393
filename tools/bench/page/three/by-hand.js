import { addComponents, addEntity, createWorld, query } from "bitecs";
import { tickSeconds } from "../shared.js";
import { play } from "./stage.js";

/** bitECS over typed arrays, with one system that moves each box and writes its matrix into the instance buffer. */
export function start(sceneURL, parent) {
  return play(sceneURL, parent, (boxes, mesh) => {
    const columns = (...names) => Object.fromEntries(names.map((name) => [name, new Float32Array(boxes.length + 1)]));
    const Pose = columns("x", "y", "z", "qx", "qy", "qz", "qw");
    const Mover = columns("dx", "dy", "dz", "step", "range", "travelled", "tx", "ty", "tz", "tw");
    const world = createWorld({ components: { Pose, Mover } });
    for (const box of boxes) add(world, box);
    return () => moveAndWrite(world, mesh.instanceMatrix.array);
  });
}

function add(world, { MeshPrimitive: { position }, Mover: { velocity, spin, range } }) {
  const { Pose, Mover } = world.components;
  const e = addEntity(world);
  const speed = Math.hypot(...velocity);
  const rate = Math.hypot(...spin);
  const halfTurn = (rate * tickSeconds) / 2;
  addComponents(world, e, Pose, Mover);
  [Pose.x[e], Pose.y[e], Pose.z[e]] = position;
  Pose.qw[e] = 1;
  [Mover.dx[e], Mover.dy[e], Mover.dz[e]] = velocity.map((part) => part / speed);
  [Mover.tx[e], Mover.ty[e], Mover.tz[e]] = spin.map((part) => (part / rate) * Math.sin(halfTurn));
  Mover.tw[e] = Math.cos(halfTurn);
  Mover.step[e] = speed * tickSeconds;
  Mover.range[e] = range;
}

function moveAndWrite(world, matrices) {
  const { Pose, Mover } = world.components;
  const { x, y, z, qx, qy, qz, qw } = Pose;
  const { dx, dy, dz, step, range, travelled, tx, ty, tz, tw } = Mover;
  const entities = query(world, [Pose, Mover]);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    let next = travelled[e] + step[e];
    if (Math.abs(next) > range[e]) {
      next = Math.sign(next) * 2 * range[e] - next;
      step[e] = -step[e];
    }
    const distance = next - travelled[e];
    travelled[e] = next;

    const a = tw[e] * qx[e] + tx[e] * qw[e] + ty[e] * qz[e] - tz[e] * qy[e];
    const b = tw[e] * qy[e] - tx[e] * qz[e] + ty[e] * qw[e] + tz[e] * qx[e];
    const c = tw[e] * qz[e] + tx[e] * qy[e] - ty[e] * qx[e] + tz[e] * qw[e];
    const w = tw[e] * qw[e] - tx[e] * qx[e] - ty[e] * qy[e] - tz[e] * qz[e];
    qx[e] = a;
    qy[e] = b;
    qz[e] = c;
    qw[e] = w;

    const at = i * 16;
    matrices[at] = 1 - 2 * (b * b + c * c);
    matrices[at + 1] = 2 * (a * b + w * c);
    matrices[at + 2] = 2 * (a * c - w * b);
    matrices[at + 4] = 2 * (a * b - w * c);
    matrices[at + 5] = 1 - 2 * (a * a + c * c);
    matrices[at + 6] = 2 * (b * c + w * a);
    matrices[at + 8] = 2 * (a * c + w * b);
    matrices[at + 9] = 2 * (b * c - w * a);
    matrices[at + 10] = 1 - 2 * (a * a + b * b);
    matrices[at + 12] = x[e] += dx[e] * distance;
    matrices[at + 13] = y[e] += dy[e] * distance;
    matrices[at + 14] = z[e] += dz[e] * distance;
  }
}

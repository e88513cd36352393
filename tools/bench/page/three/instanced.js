import { Matrix4, Quaternion, Vector3 } from "three";
import { tickSeconds } from "../shared.js";
import { play } from "./stage.js";

/** An object for each box, whose matrix goes to `setMatrixAt`. The loop allocates nothing. */
export function start(sceneURL, parent) {
  return play(sceneURL, parent, (boxes, mesh) => {
    const movers = boxes.map(mover);
    const matrix = new Matrix4();
    const scale = new Vector3(1, 1, 1);
    return () => {
      for (let i = 0; i < movers.length; i++) {
        move(movers[i]);
        mesh.setMatrixAt(i, matrix.compose(movers[i].position, movers[i].rotation, scale));
      }
    };
  });
}

function mover({ MeshPrimitive: { position }, Mover: { velocity, spin, range } }) {
  return {
    position: new Vector3(...position),
    rotation: new Quaternion(),
    direction: new Vector3(...velocity).normalize(),
    step: Math.hypot(...velocity) * tickSeconds,
    turn: new Quaternion().setFromAxisAngle(new Vector3(...spin).normalize(), Math.hypot(...spin) * tickSeconds),
    travelled: 0,
    range,
  };
}

/** Mover's rule: it bounces at each end of its range. */
function move(mover) {
  let next = mover.travelled + mover.step;
  if (Math.abs(next) > mover.range) {
    next = Math.sign(next) * 2 * mover.range - next;
    mover.step = -mover.step;
  }
  mover.position.addScaledVector(mover.direction, next - mover.travelled);
  mover.travelled = next;
  mover.rotation.premultiply(mover.turn);
}

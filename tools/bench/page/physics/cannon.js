import * as CANNON from "cannon-es";
import { componentsOf, describePile, fetchText, tickSeconds } from "../shared.js";

export async function start(sceneURL, _parent, { ticks }) {
  const entities = componentsOf(JSON.parse(await fetchText(sceneURL)));
  let world;
  return {
    prepare() {
      world = build(entities);
    },
    act() {
      for (let tick = 0; tick < ticks; tick++) world.step(tickSeconds);
    },
    result: () => describePile(world.bodies.filter(({ mass }) => mass).map(({ position }) => position)),
  };
}

/** Pitlane's gravity, materials and rule for sleep, with sweep and prune, and the solver's default ten iterations. */
function build(entities) {
  const world = new CANNON.World({ gravity: new CANNON.Vec3(0, -30, 0), allowSleep: true });
  world.broadphase = new CANNON.SAPBroadphase(world);
  world.broadphase.useBoundingBoxes = true;
  const { friction, restitution } = entities[0].Physics;
  Object.assign(world.defaultContactMaterial, { friction, restitution });
  for (const { MeshPrimitive, Physics } of entities) {
    world.addBody(Physics.mass ? body(MeshPrimitive, Physics) : innerFace(MeshPrimitive));
  }
  return world;
}

function body({ primitive, position, rotation, width, height, depth, diameter }, { mass }) {
  const isBall = primitive === "sphere";
  return new CANNON.Body({
    mass,
    shape: isBall ? new CANNON.Sphere(diameter / 2) : new CANNON.Box(new CANNON.Vec3(width / 2, height / 2, depth / 2)),
    position: new CANNON.Vec3(...position),
    quaternion: new CANNON.Quaternion().setFromEuler(...rotation, "YXZ"),
    sleepSpeedLimit: 0.06,
    sleepTimeLimit: 0.5,
  });
}

/** A floor or wall as a plane, which costs cannon-es much less than a box does. */
function innerFace({ position, width, height, depth }) {
  const size = [width, height, depth];
  const thickness = Math.min(...size);
  const normal = new CANNON.Vec3(...size.map((side, axis) => (side === thickness ? -Math.sign(position[axis]) : 0)));
  return new CANNON.Body({
    shape: new CANNON.Plane(),
    position: new CANNON.Vec3(...position).addScaledVector(thickness / 2, normal),
    quaternion: new CANNON.Quaternion().setFromVectors(CANNON.Vec3.UNIT_Z, normal),
  });
}

import RAPIER from "@dimforge/rapier3d-simd-compat";
import { Euler, Quaternion } from "three";
import { componentsOf, describePile, fetchText, tickSeconds } from "../shared.js";

const { ColliderDesc, RigidBodyDesc, World } = RAPIER;

/** Pitlane's gravity and materials, with Rapier's own solver settings and rule for sleep. */
export async function start(sceneURL, _parent, { ticks }) {
  const entities = componentsOf(JSON.parse(await fetchText(sceneURL)));
  await RAPIER.init();
  let world;
  let bodies;
  return {
    prepare() {
      world?.free();
      world = new World({ x: 0, y: -30, z: 0 });
      world.timestep = tickSeconds;
      bodies = entities.map((components) => add(world, components)).filter((body) => body.isDynamic());
    },
    act() {
      for (let tick = 0; tick < ticks; tick++) world.step();
    },
    result: () => describePile(bodies.map((body) => body.translation())),
  };
}

function add(world, { MeshPrimitive, Physics: { mass, friction, restitution } }) {
  const { primitive, position, rotation = [0, 0, 0], width, height, depth, diameter } = MeshPrimitive;
  const body = world.createRigidBody(
    (mass ? RigidBodyDesc.dynamic() : RigidBodyDesc.fixed())
      .setTranslation(...position)
      .setRotation(new Quaternion().setFromEuler(new Euler(...rotation, "YXZ"))),
  );
  const shape =
    primitive === "sphere" ? ColliderDesc.ball(diameter / 2) : ColliderDesc.cuboid(width / 2, height / 2, depth / 2);
  world.createCollider(shape.setMass(mass).setFriction(friction).setRestitution(restitution), body);
  return body;
}

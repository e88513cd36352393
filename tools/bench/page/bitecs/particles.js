// The components of ../../particles/main.go, and Lifetime, in bitECS. The numbers have 64 bits, as Pitlane's do.

import { addComponents, addEntity, createWorld, query, removeEntity } from "bitecs";
import { componentsOf, fetchText, tickSeconds } from "../shared.js";

const column = () => new Float64Array(100_001);
const Position = { x: column(), y: column(), z: column() };
const Velocity = { x: column(), y: column(), z: column() };
const Lifetime = { remaining: column() };
const world = createWorld();

export async function start(sceneURL, _parent, { ticks }) {
  const entities = componentsOf(JSON.parse(await fetchText(sceneURL)));
  const fountain = entities.find((components) => components.Fountain)?.Fountain;
  const blueprint = entities.find((components) => components.Pool);
  for (const { Position: p, Velocity: v, Pool } of entities) {
    if (!p || Pool) continue;
    const e = addEntity(world);
    addComponents(world, e, Position, Velocity);
    write(Position, e, p.x, p.y, p.z);
    write(Velocity, e, v.x, v.y, v.z);
  }
  return {
    act() {
      for (let tick = 0; tick < ticks; tick++) {
        if (fountain) {
          expire();
          spray(fountain.rate, blueprint.Lifetime.remaining);
        }
        move();
      }
    },
    result() {
      const particles = query(world, [Position]);
      const sum = particles.reduce((total, e) => total + Position.x[e] + Position.y[e] + Position.z[e], 0);
      return { count: particles.length, sum };
    },
  };
}

function write(component, e, x, y, z) {
  component.x[e] = x;
  component.y[e] = y;
  component.z[e] = z;
}

function move() {
  const { x, y, z } = Position;
  const { x: vx, y: vy, z: vz } = Velocity;
  const entities = query(world, [Position, Velocity]);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    x[e] += vx[e] * tickSeconds;
    y[e] += vy[e] * tickSeconds;
    z[e] += vz[e] * tickSeconds;
  }
}

function spray(count, seconds) {
  for (let i = 0; i < count; i++) {
    const e = addEntity(world);
    addComponents(world, e, Position, Velocity, Lifetime);
    write(Position, e, 0, 0, 0);
    write(Velocity, e, i % 7, 10, i % 11);
    Lifetime.remaining[e] = seconds;
  }
}

function expire() {
  const { remaining } = Lifetime;
  const entities = query(world, [Lifetime]);
  for (let i = 0; i < entities.length; i++) {
    const e = entities[i];
    remaining[e] -= tickSeconds;
    if (remaining[e] < 1e-9) removeEntity(world, e);
  }
}

import { stillFrames, tickSeconds } from "../shared.js";

export async function openEngine(parent) {
  await new Promise((onload, onerror) => {
    const src = "/peers/babylonjs/babylon.js";
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return new BABYLON.Engine(parent.appendChild(document.createElement("canvas")), true);
}

/** The same scene in Babylon.js. Each entity has a mesh; geometry and materials are shared, and the materials frozen. */
export async function build(engine, text) {
  const { clearColor, entities } = JSON.parse(text);
  const scene = new BABYLON.Scene(engine);
  scene.useRightHandedSystem = true;
  scene.skipPointerMovePicking = true;
  scene.clearColor = new BABYLON.Color4(...clearColor, 1);

  const makeBox = boxMaker(scene);
  const movers = [];
  for (const [id, { components }] of Object.entries(entities)) {
    addCameraAndLights(id, components, scene);
    if (components.MeshPrimitive) movers.push(mover(makeBox(id, components.MeshPrimitive), components.Mover));
  }
  await scene.whenReadyAsync();
  for (const material of scene.materials) material.freeze();

  let frames = 0;
  scene.onBeforeRenderObservable.add(() => {
    if (frames++ >= stillFrames) for (const each of movers) move(each);
  });
  return scene;
}

const vector = (values) => BABYLON.Vector3.FromArray(values);

function addCameraAndLights(id, { ArcCamera: camera, DirectionalLight: sun, HemisphericLight: sky }, scene) {
  if (camera) {
    const { alpha, beta, distance, fov } = camera;
    new BABYLON.ArcRotateCamera(id, alpha, beta, distance, vector([0, 0, 0]), scene).fov = fov;
  }
  if (sun) new BABYLON.DirectionalLight(id, vector(sun.direction), scene).intensity = sun.intensity;
  if (sky) {
    Object.assign(new BABYLON.HemisphericLight(id, vector([0, 1, 0]), scene), {
      intensity: sky.intensity,
      // Pitlane scales the ground's colour by the intensity too.
      groundColor: new BABYLON.Color3(0.2, 0.2, 0.2).scale(sky.intensity),
      specular: BABYLON.Color3.Black(),
    });
  }
}

function boxMaker(scene) {
  const geometry = new BABYLON.Geometry("box", scene, BABYLON.CreateBoxVertexData({ size: 1 }));
  const materials = new Map();
  return (id, { position, color }) => {
    const name = color.join();
    if (!materials.has(name)) {
      materials.set(name, new BABYLON.StandardMaterial(name, scene));
      materials.get(name).diffuseColor = BABYLON.Color3.FromArray(color);
    }
    const mesh = new BABYLON.Mesh(id, scene);
    geometry.applyToMesh(mesh);
    mesh.material = materials.get(name);
    mesh.position = vector(position);
    mesh.rotationQuaternion = BABYLON.Quaternion.Identity();
    return mesh;
  };
}

function mover(mesh, { velocity, spin, range }) {
  const turn = BABYLON.Quaternion.RotationAxis(vector(spin), vector(spin).length() * tickSeconds);
  const step = vector(velocity).length() * tickSeconds;
  return { mesh, turn, range, step, direction: vector(velocity).normalize(), travelled: 0 };
}

/** Mover's rule, with no allocation: it bounces at each end of its range. */
function move(mover) {
  const { mesh, turn, range, direction } = mover;
  let next = mover.travelled + mover.step;
  if (Math.abs(next) > range) {
    next = Math.sign(next) * 2 * range - next;
    mover.step = -mover.step;
  }
  direction.scaleAndAddToRef(next - mover.travelled, mesh.position);
  mover.travelled = next;
  turn.multiplyToRef(mesh.rotationQuaternion, mesh.rotationQuaternion);
}

import * as THREE from "three";
import { componentsOf, fetchText, stillFrames } from "../shared.js";

// Pitlane's Material is lit in display colours.
THREE.ColorManagement.enabled = false;

/**
 * The same camera and lights in three.js, and one InstancedMesh for all the boxes.
 * @param {(boxes: object[], mesh: THREE.InstancedMesh) => () => void} makeMover returns what moves them by a tick
 */
export async function play(sceneURL, parent, makeMover) {
  const source = JSON.parse(await fetchText(sceneURL));
  const entities = componentsOf(source);
  const first = (name) => entities.find((components) => components[name])[name];

  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setSize(innerWidth, innerHeight);
  renderer.setClearColor(new THREE.Color(...source.clearColor));
  parent.append(renderer.domElement);

  const boxes = entities.filter((components) => components.MeshPrimitive);
  const mesh = instancedBoxes(boxes);
  const move = makeMover(boxes, mesh);
  const camera = arcCamera(first("ArcCamera"));
  const scene = new THREE.Scene().add(mesh, sun(first("DirectionalLight")), sky(first("HemisphericLight")));

  let frames = 0;
  renderer.setAnimationLoop(() => {
    if (frames++ >= stillFrames) move();
    mesh.instanceMatrix.needsUpdate = true;
    renderer.render(scene, camera);
  });
}

function instancedBoxes(boxes) {
  const material = new THREE.MeshPhongMaterial({ shininess: 64, specular: 0x202020 });
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, boxes.length);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  for (const [i, { MeshPrimitive }] of boxes.entries()) {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation(...MeshPrimitive.position));
    mesh.setColorAt(i, new THREE.Color(...MeshPrimitive.color));
  }
  return mesh;
}

function arcCamera({ alpha, beta, distance, fov }) {
  const degrees = THREE.MathUtils.radToDeg(fov);
  const camera = new THREE.PerspectiveCamera(degrees, innerWidth / innerHeight, distance / 100, 10_000);
  camera.position.setFromSphericalCoords(distance, beta, Math.PI / 2 - alpha);
  camera.lookAt(0, 0, 0);
  return camera;
}

// three.js divides its lights by π.

function sun({ direction, intensity }) {
  const light = new THREE.DirectionalLight(0xffffff, intensity * Math.PI);
  light.position.fromArray(direction).negate();
  return light;
}

const sky = ({ intensity }) => new THREE.HemisphereLight(0xffffff, 0x333333, intensity * Math.PI);

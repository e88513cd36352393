import { drawn, moved, results, samePicture, sameResult } from "./checks.js";
import { bytesBeforeFirstFrame, throttledStart } from "./download.js";
import { nativePhysics } from "./native.js";
import { race } from "./race.js";
import { mean } from "./report.js";
import { drift, field, fountain, pile, rain } from "./scenes.js";
import { cheaper, faster, noSlower, within } from "./targets.js";
import { minuteOfPlay, smallEmbed } from "./van-run.js";

const boxes = (moving, still) => () => field({ moving, still });
const tenThousand = boxes(10_000);

const playing = (what, scene) => ({ label: `Pitlane, ${what}`, module: "pitlane/play", scene });
const ourBoxes = playing("10,000 moving boxes", tenThousand);
const loading = { module: "pitlane/load", scene: tenThousand, options: { smallScene: boxes(1) } };

const frames = (warmUp, rounds, each) => ({ warmUp, rounds, each, isFrames: true, isDrawn: true });
const loads = { warmUp: 2, rounds: 7, each: 1 };

const slider = (work, module, schedule) =>
  race({
    work,
    ours: { label: "Pitlane, 10,000 entities", module, scene: tenThousand },
    peers: [{ label: "Pitlane, 100 entities", scene: boxes(100), target: within(2) }],
    schedule,
    checks: [sameResult({ isApplied: true, isWritten: true })],
  });

const particles = (work, scene, count) =>
  race({
    work,
    ours: { label: "Pitlane", module: "pitlane/particles", scene, options: { ticks: 10 } },
    peers: [{ label: "bitECS", module: "bitecs/particles", target: noSlower }],
    schedule: { warmUp: 20, rounds: 6, each: 5 },
    checks: [sameResult({ count }, { sum: 1e-9 })],
  });

/** The history is full by this tick, so it drops as much as it adds. */
const lateInVanRun = { firstTick: 3700 };

/** @type {Record<string, (bench: import("./bench.js").Bench, name: string) => Promise<void>>} */
export const rows = {
  boxes: race({
    work: "Main thread per frame, 10,000 moving boxes",
    ours: ourBoxes,
    peers: [
      { label: "Babylon.js, a mesh per entity", module: "babylon/play", options: { skip: 580 }, target: faster(25) },
      { label: "three.js, `InstancedMesh` with `setMatrixAt`", module: "three/instanced", target: faster(2) },
      { label: "three.js and bitECS, straight into the instance buffer", module: "three/by-hand", target: within(2) },
    ],
    schedule: frames(600, 4, 10),
    checks: [drawn, moved(0.25), samePicture()],
  }),

  still: race({
    work: "100,000 still boxes and 100 moving",
    ours: playing("100,000 still boxes and 100 moving", boxes(100, 100_000)),
    peers: [{ ...ourBoxes, target: cheaper }],
    schedule: frames(120, 3, 3),
    checks: [drawn, moved(0.0001)],
  }),

  scale: race({
    work: "100,000 moving boxes",
    ours: playing("100,000 moving boxes", boxes(100_000)),
    peers: [{ ...ourBoxes, target: within(11), memoryTarget: within(11) }],
    schedule: frames(120, 3, 3),
    checks: [drawn, moved(0.05)],
  }),

  query: particles("A tick's query over 100,000 entities", () => drift(100_000), 100_000),

  spawn: particles("A tick that spawns and expires 1,000", () => fountain(1000), 30_000),

  pile: race({
    work: "A tick of 1,000 rigid bodies falling into a pile",
    ours: { label: "Pitlane", module: "pitlane/pile", scene: () => pile(1000), options: { ticks: 180 } },
    peers: [
      { label: "cannon-es", module: "physics/cannon", target: faster(3) },
      { label: "Rapier, with SIMD", module: "physics/rapier" },
    ],
    schedule: { warmUp: 0, rounds: 3, each: 1 },
    checks: [sameResult({ bodies: 1000 }, { meanHeight: 0.15 })],
  }),

  load: race({
    work: "Scene text to first frame, 10,000 entities",
    ours: { ...loading, label: "Pitlane" },
    peers: [{ label: "Babylon.js, a mesh per entity", module: "babylon/load", target: faster(3) }],
    schedule: { ...loads, isDrawn: true },
    checks: [drawn, samePicture()],
  }),

  slider: slider("One slider change in 10,000 entities", "pitlane/slider", { warmUp: 200, rounds: 6, each: 20 }),

  panel: slider("That change through the open panel", "pitlane/panel", { warmUp: 15, rounds: 6, each: 5 }),

  reload: race({
    work: "One changed value in that file, reloaded mid-play",
    ours: { label: "Pitlane", module: "pitlane/reload", scene: tenThousand },
    peers: [{ ...loading, label: "Pitlane, a fresh load", target: faster(3) }],
    schedule: loads,
    checks: [results({ isApplied: true, playedOn: true })],
  }),

  bytes: bytesBeforeFirstFrame,

  ebiten: race({
    work: "1,000 moving boxes, with the Ebitengine renderer",
    ours: { ...playing("1,000 boxes, Ebitengine", boxes(1000)), options: { renderer: "ebiten" } },
    peers: [
      { label: "Pitlane, 1,000 boxes, WebGL", options: {} },
      { label: "Babylon.js, 1,000 meshes", module: "babylon/play", target: noSlower },
    ],
    schedule: frames(30, 4, 10),
    // Ebitengine smooths edges in another way.
    checks: [drawn, moved(0.25), samePicture(1 / 3)],
  }),

  spheres: race({
    ours: playing("1,000 moving default spheres", () => field({ moving: 1000, primitive: "sphere" })),
    peers: [],
    schedule: frames(120, 1, 5),
    checks: [drawn, moved(0.25)],
  }),

  history: race({
    work: "Mean frame of Van Run, keeping its history for rewinding",
    ours: {
      label: "Pitlane",
      module: "pitlane/van-run",
      scene: "van-run.json",
      options: { ...lateInVanRun, keepsHistory: true },
    },
    peers: [{ label: "Pitlane, keeping none", options: lateInVanRun, target: within(1.1) }],
    // Snapshots fall on few frames, which a median would leave out.
    schedule: { warmUp: 240, rounds: 6, each: 300, isFrames: true, average: mean },
    checks: [sameResult({ isRunning: true, isInStep: true, isKeptAsAsked: true })],
  }),

  bodies: race({
    work: "A tick of 1,000 bodies",
    ours: {
      label: "Pitlane, 1,000 bodies",
      module: "pitlane/pile",
      scene: () => rain(20, 10),
      options: { ticks: 150, reach: 13 },
    },
    peers: [
      {
        label: "Pitlane, 100 bodies",
        scene: () => rain(5, 4),
        options: { ticks: 150, reach: 3.25 },
        target: within(12),
      },
    ],
    // With fewer runs, the small scene's code would not yet be optimised, which would flatter the ratio.
    schedule: { warmUp: 10, rounds: 15, each: 1 },
    checks: [results({ bodies: 1000 }, { bodies: 100 })],
  }),

  "native-bodies": nativePhysics({
    work: "The same, in native code",
    peer: "Pitlane, 100 bodies",
    benchmark: "BenchmarkThousandBodiesOverHundred",
    target: within(12),
  }),

  statics: nativePhysics({
    work: "A tick of 100 bodies among 10,000 static ones, in native code",
    peer: "Pitlane, 100 bodies",
    benchmark: "BenchmarkTenThousandStaticsOverNone",
    target: within(1.2),
  }),

  "van-run": minuteOfPlay,

  embed: smallEmbed,

  "cold-start": throttledStart,
};

/** The rows that need a wasm besides the release one. */
export const programs = { query: "particles.wasm", spawn: "particles.wasm", ebiten: "pitlane-ebiten.wasm" };

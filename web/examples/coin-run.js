// A whole game in page script. It changes the world and never the scene, so the element fires no "change".

import "../pitlane.js";

const roundSeconds = 30;
const ticksPerSecond = 60;
const coinsAtOnce = 6;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const game = /** @type {import("../pitlane.js").PitlaneGame} */ (byId("coin-run"));

let isPlaying = false;
let score = 0;
let spawned = 0;

/** The first coin is straight ahead. The rest are spread round the yard, in the same places every round. */
function spawnCoin() {
  const goldenAngle = 2.39996;
  const angle = spawned * goldenAngle;
  const distance = 6 + ((spawned * 9) % 23);
  const position = [distance * Math.sin(angle), 1.3, distance * Math.cos(angle)];
  const material = { diffuseColor: [1, 0.75, 0.1], emissiveColor: [0.45, 0.3, 0] };
  return game.spawn(`Coin${++spawned}`, {
    tags: ["coin"],
    components: {
      MeshPrimitive: {
        primitive: "cylinder",
        diameter: 2,
        height: 0.3,
        rotation: [Math.PI / 2, 0, 0],
        position,
        material,
      },
      Mover: { spin: [0, 3, 0] },
      Trigger: { radius: 2.6, tag: "player" },
    },
  });
}

function startRound() {
  isPlaying = true;
  score = spawned = 0;
  byId("score").textContent = "0";
  byId("curtain").hidden = true;
  // Calls run in the order they are made, so none of these needs to wait for another.
  game.restart();
  for (let i = 0; i < coinsAtOnce; i++) spawnCoin();
  game.resume();
  game.focus();
}

function endRound() {
  isPlaying = false;
  game.pause();
  byId("curtain").hidden = false;
  byId("verdict").textContent = `Time is up. You collected ${score} ${score === 1 ? "coin" : "coins"}.`;
  byId("play").textContent = "Play again";
  if (document.activeElement === game) byId("play").focus({ preventScroll: true });
}

game.on("trigger.entered", ({ triggerId }) => {
  if (!isPlaying) return;
  byId("score").textContent = String(++score);
  game.despawn(triggerId);
  spawnCoin();
});

// Counting ticks, not seconds, stops the clock whenever the game rests.
game.on("tick", (_data, _name, tick) => {
  if (!isPlaying) return;
  const secondsLeft = Math.ceil(roundSeconds - tick / ticksPerSecond);
  byId("time").textContent = String(secondsLeft);
  if (secondsLeft <= 0) endRound();
});

byId("play").addEventListener("click", startRound);

// If the scene cannot load, the element says why, and nothing should cover that.
game.ready.then(
  () => byId("curtain").removeAttribute("hidden"),
  () => {},
);

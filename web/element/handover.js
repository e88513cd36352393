// Moves a game from one instance of a program to another, through the calls that every program answers.

/** @import { Engine } from "../runtime/engine.js" */
/** @import { Session } from "./session.js" */

/** Every undo step is carried as a whole text, so a long scene keeps only as many as fit in this many characters. */
const mostHistory = 32 << 20;

/**
 * Reads a game out of an engine, and leaves that engine fit only for closing.
 * @param {Engine} engine
 */
function takeGame(engine) {
  // The history cannot move, so a rewound game is resumed: its world gets the later edits, and the keys really held.
  engine.call("keepHistory", "[false]");
  const stats = engine.call("stats");
  const [hash, snapshot, source] = ["hash", "snapshot", "source"].map((method) => engine.call(method));
  /** @param {"undo" | "redo"} method */
  function travel(method, most = Math.ceil(mostHistory / 2 / (source.length + 1))) {
    const texts = [];
    while (texts.length < most && moves(engine, method)) texts.push(engine.call("source"));
    return texts;
  }
  const past = travel("undo").reverse();
  travel("redo", past.length);
  return { stats, hash, snapshot, source, past, future: travel("redo") };
}

/**
 * Puts a game in a session whose engine is new.
 * @param {Session} session
 * @param {ReturnType<typeof takeGame>} game
 * @param {() => void} hush discards what the engine has announced, all of which the page has heard before
 * @param {AbortSignal} signal
 */
async function giveGame(session, { stats, hash, snapshot, source, past, future }, hush, signal) {
  const call = (/** @type {string} */ method, /** @type {unknown[]} */ ...args) =>
    session.call(method, JSON.stringify(args));
  const settings = Object.entries(session.settings);
  async function awaitFiles() {
    hush();
    while (session.files.pending()) await session.files.pending();
    signal.throwIfAborted();
  }

  const [first, ...later] = [...past, source, ...future];
  await session.files.preload(first, session.files.base ?? "", () => {}, signal);
  signal.throwIfAborted();
  try {
    session.call("load", first);
    for (const text of later) session.call("reload", text);
    for (const _ of future) call("undo");
  } catch {
    // A component panics at one of the other versions.
    session.call("load", source);
  }
  await awaitFiles();

  if (stats.paused) call("pause");
  call("setTimeScale", stats.timeScale);
  if (stats.stopped) call("stop");
  else if (call("hash") !== hash) {
    call("restore", snapshot);
    // Spawned entities may name other files, whose arrival must not count as a change.
    await awaitFiles();
    call("restore", snapshot);
  }
  for (const [method, args] of settings) session.call(method, args);
  hush();
  session.files.review();
}

/**
 * @param {Engine} engine
 * @param {"undo" | "redo"} method
 */
function moves(engine, method) {
  if (!engine.call("stats")[method === "undo" ? "canUndo" : "canRedo"]) return false;
  try {
    engine.call(method);
  } catch {
    // The world could not follow, but the document has moved.
  }
  return true;
}

function hasGamepad() {
  try {
    return navigator.getGamepads().some(Boolean);
  } catch {
    return false; // the page may not use them
  }
}

/**
 * Moves a session's game to the program that its element now asks for.
 * @param {Session} session
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
export async function handOver(session, stage, signal) {
  const swap = await session.prepareEngine();
  session.deliver();
  const { engine, hasScene } = session;
  const game = engine && hasScene ? takeGame(engine) : null;
  swap();
  if (!game) return;
  // Time stands still, and the devices are not heard, until the game is whole again.
  session.hasScene = false;
  const hush = () => {
    session.startFetches();
    session.engine?.messages.splice(0);
  };
  const meanwhile = new AbortController();
  let mayHaveLetGo = session.input.isActive && hasGamepad();
  for (const type of ["keyup", "pointerup", "blur"]) {
    stage.addEventListener(type, () => (mayHaveLetGo = true), { signal: meanwhile.signal });
  }
  try {
    await giveGame(session, game, hush, signal);
    if (mayHaveLetGo) session.call("emit", '["input.released", {}]');
    hush();
  } finally {
    meanwhile.abort();
    session.hasScene = session.isRunning;
    session.redraw();
  }
}

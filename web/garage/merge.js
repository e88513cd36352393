/**
 * A text with both sides' changes to its lines. It is null if they changed the same or neighbouring lines, unless a
 * side is preferred there.
 * @param {string} base
 * @param {string} ours
 * @param {string} theirs
 * @param {"ours" | "theirs"} [prefer]
 */
export function merge(base, ours, theirs, prefer) {
  if (ours === base) return theirs;
  if (theirs === base) return ours;
  const sides = [base, ours, theirs].map((text) => text.split(/(?<=\n)/));
  const places = sides.map(uniquePlaces);
  // A line that each side has just once is the same line, so the stretches between such lines are merged apart.
  const shared = [...places[0].keys()]
    .map((line) => places.map((side) => side.get(line) ?? -1))
    .filter((cut) => !cut.includes(-1));
  const cuts = inOrder(inOrder(shared, 1), 2);
  let from = [0, 0, 0];
  let merged = "";
  for (const cut of [...cuts, sides.map((lines) => lines.length)]) {
    const [was, mine, yours] = sides.map((lines, side) => lines.slice(from[side], cut[side]).join(""));
    const clashes = mine !== was && yours !== was && mine !== yours;
    if (clashes && !prefer) return null;
    merged += ((clashes ? prefer === "theirs" : mine === was) ? yours : mine) + (sides[0][cut[0]] ?? "");
    from = cut.map((line) => line + 1);
  }
  return merged;
}

/**
 * The most cuts that one side has in the same order, which leaves out the lines that it moved.
 * @param {number[][]} cuts
 * @param {number} side
 */
function inOrder(cuts, side) {
  /** @typedef {{cut: number[], before?: Run}} Run */
  /** @type {Run[]} For each length, the run that ends earliest. */
  const runs = [];
  for (const cut of cuts) {
    const shorter = runs.findLastIndex((run) => run.cut[side] < cut[side]);
    runs[shorter + 1] = { cut, before: runs[shorter] };
  }
  const kept = [];
  for (let run = runs.at(-1); run; run = run.before) kept.push(run.cut);
  return kept.reverse();
}

/**
 * Each line's number, or -1 if it is there more than once.
 * @param {string[]} lines
 */
function uniquePlaces(lines) {
  /** @type {Map<string, number>} */
  const places = new Map();
  for (const [number, line] of lines.entries()) places.set(line, places.has(line) ? -1 : number);
  return places;
}

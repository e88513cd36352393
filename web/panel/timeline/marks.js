/** @typedef {{tick: number, event: string}} Mark */

const mostNames = 5;

/**
 * A colour for a family of events, the same in every scene.
 * @param {string} event
 */
function hueOf(event) {
  let hue = 0;
  for (const letter of event.split(".")[0]) hue = (hue * 31 + letter.charCodeAt(0)) % 360;
  return hue;
}

/**
 * The marks to draw: one for each stretch of ticks that has any. The stretches are counted from tick 0 and their length
 * is a power of two, so that marks do not flicker as the timeline grows and slides.
 * @param {Mark[]} marks in order
 * @param {number} reach the least length of a stretch
 */
export function gather(marks, reach) {
  const length = 2 ** Math.ceil(Math.log2(Math.max(1, reach)));
  const stretchOf = (/** @type {Mark} */ { tick }) => Math.floor(tick / length);
  return marks
    .filter((mark, i) => i === 0 || stretchOf(mark) !== stretchOf(marks[i - 1]))
    .map(({ tick, event }) => ({ tick, hue: hueOf(event) }));
}

/**
 * The first few distinct names, each with its count.
 * @param {Mark[]} marks
 */
export function namesOf(marks) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { event } of marks) counts.set(event, (counts.get(event) ?? 0) + 1);
  const names = [...counts].map(([event, count]) => (count > 1 ? `${event} ×${count}` : event));
  return names.length > mostNames ? [...names.slice(0, mostNames), `and ${names.length - mostNames} more`] : names;
}

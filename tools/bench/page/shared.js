export const tickSeconds = 1 / 60;

/** Pitlane's first frame starts its clock, and it draws a tick behind in order to interpolate. */
export const stillFrames = 2;

export const fetchText = async (url) => (await fetch(url)).text();

/** The components of each entity of a scene. */
export const componentsOf = (scene) => Object.values(scene.entities).map(({ components }) => components);

/** What is compared of a pile: how many bodies are within `reach` of the pen's middle, and how high they lie. */
export function describePile(positions, reach = 8) {
  const inside = positions.filter(({ x, y, z }) => y > 0 && Math.max(Math.abs(x), Math.abs(z)) < reach);
  return { bodies: inside.length, meanHeight: inside.reduce((sum, { y }) => sum + y, 0) / inside.length };
}

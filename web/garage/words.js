// Measurements in plain words.

/** @typedef {import("../pitlane.js").ModelReport["clearance"][number]} Clearance */

/** A gap under this is worth a second look, since a spinning tire is not swept. */
const TIGHT_METRES = 0.01;

/** @param {number} metres */
export function length(metres) {
  const size = Math.abs(metres);
  const [amount, unit] = size >= 1 ? [size, "m"] : size >= 0.01 ? [size * 100, "cm"] : [size * 1000, "mm"];
  return `${Number(amount.toFixed(unit === "m" ? 2 : 1))}\u00a0${unit}`;
}

/** @param {number} radians to the driver's right */
export function steering(radians) {
  const degrees = Math.round((Math.abs(radians) * 180) / Math.PI);
  return degrees ? `${degrees}° ${radians > 0 ? "right" : "left"}` : "straight";
}

/** @param {number} metres of compression */
export function travel(metres) {
  return Math.abs(metres) < 0.00005 ? "at rest" : `${length(metres)} ${metres > 0 ? "up" : "down"}`;
}

/** @param {number} count */
export const bytes = (count) => (count < 1e6 ? `${Math.ceil(count / 1e3)} kB` : `${(count / 1e6).toFixed(1)} MB`);

/**
 * A verdict, and what it rests on.
 * @param {Clearance[]} rows the tightest first
 * @returns {{tone: "good" | "warning" | "danger", verdict: string, detail: string}}
 */
export function clearance(rows) {
  const [tightest] = rows;
  if (!tightest?.against || tightest.gap === null) {
    return { tone: "good", verdict: "No wheel rubs.", detail: "There is no body for one to touch." };
  }
  const { connection, against, gap, legacy } = tightest;
  const wheel = `${connection.replace("wheel_", "").replace("_", " ")} wheel`;
  const pose = [
    ...(steering(tightest.steer) === "straight" ? [] : [`turned ${steering(tightest.steer)}`]),
    travel(tightest.travel),
  ].join(" and ");
  if (gap > 0) {
    const detail = `The ${wheel} comes nearest: ${length(gap)} from “${against}”, when it is ${pose}.`;
    if (gap < TIGHT_METRES) return { tone: "warning", verdict: "The wheels only just clear the body.", detail };
    return { tone: "good", verdict: "Every wheel clears the body.", detail };
  }
  const count = rows.filter((row) => row.gap !== null && row.gap <= 0).length;
  const contact = gap < 0 ? `cuts ${length(gap)} into` : "touches";
  const remedy = legacy ? "Give it “visual” limits" : "Narrow its “visual” limits";
  return {
    tone: "danger",
    verdict: count === 1 ? "One wheel rubs." : `${count} wheels rub.`,
    detail: `The ${wheel} ${contact} “${against}” when it is ${pose}. ${remedy} before you enlarge the arch.`,
  };
}

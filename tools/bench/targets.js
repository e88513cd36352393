/**
 * @typedef {object} Target
 * @property {string} label
 * @property {(ours: number, theirs: number) => boolean} isMet
 */

/** @type {(times: number) => Target} */
export const faster = (times) => ({ label: `${times}× faster`, isMet: (ours, theirs) => ours * times <= theirs });

/** @type {(times: number) => Target} */
export const within = (times) => ({ label: `at most ${times}×`, isMet: (ours, theirs) => ours <= theirs * times });

/** @type {(limit: number, label: string) => Target} */
export const atMost = (limit, label) => ({ label, isMet: (ours) => ours <= limit });

export const noSlower = { ...within(1), label: "no slower" };

/** @type {Target} */
export const cheaper = { label: "cheaper", isMet: (ours, theirs) => ours < theirs };

import { Contender } from "./contender.js";
import { bytes, median, milliseconds, percentile } from "./report.js";

/** @import { Bench } from "./bench.js" */
/** @import { Entry } from "./contender.js" */
/** @import { Target } from "./targets.js" */

/**
 * Pitlane and its peers at one piece of work.
 * @typedef {object} Race
 * @property {string} work
 * @property {Entry} ours
 * @property {(Partial<Entry> & {target?: Target, memoryTarget?: Target})[]} peers what one leaves out is as in `ours`
 * @property {Schedule} schedule
 * @property {((contenders: Contender[], name: string) => Promise<void>)[]} checks each throws if the work was not done
 */

/**
 * @typedef {object} Schedule
 * @property {number} warmUp how often each does the work before it is timed
 * @property {number} rounds
 * @property {number} each how often each does the work in a round
 * @property {boolean} [isFrames] the work is a frame of play, which is listed in detail
 * @property {boolean} [isDrawn] the timed frames are rasterised, and the last is kept as a picture
 * @property {(times: number[]) => number} [average] by default, the median
 */

/**
 * Makes a row of a race.
 * @param {Race} declared
 * @returns {(bench: Bench, name: string) => Promise<void>}
 */
export const race = (declared) => async (bench, name) => {
  const { ours, peers, schedule, checks } = declared;
  const { warmUp, rounds, each, isFrames, isDrawn } = schedule;
  const contenders = [];
  for (const peer of [ours, ...peers]) {
    const contender = await Contender.open(bench, { ...ours, ...peer });
    await (isFrames ? contender.drive("hurry", warmUp) : contender.drive("run", warmUp, true));
    if (isFrames && isDrawn) await contender.photograph();
    contenders.push(contender);
  }
  for (let round = 0; round < (bench.isQuick ? Math.ceil(rounds / 3) : rounds); round++) {
    for (const contender of round % 2 ? contenders.toReversed() : contenders) {
      await contender.time(isFrames && !isDrawn ? "hurry" : "run", each, bench.isQuick || !isDrawn);
    }
  }
  if (isDrawn) for (const contender of contenders) await contender.photograph();
  for (const check of checks) await check(contenders, name);

  await compare(bench.report, declared, contenders);
  if (isFrames && isDrawn) for (const contender of contenders) describeFrames(bench, contender);
};

async function compare(report, { work, schedule: { average = median } }, [ours, ...peers]) {
  const time = ({ cpu, entry }) => average(cpu) / (entry.options?.ticks ?? 1);
  for (const peer of peers) {
    const { label, target, memoryTarget } = peer.entry;
    report.compare(work, time(ours), label, time(peer), milliseconds, target);
    if (memoryTarget) {
      report.compare("The same, in memory", await ours.memory(), label, await peer.memory(), bytes, memoryTarget);
    }
  }
}

function describeFrames({ report, isQuick }, { entry, cpu, whole, pictures }) {
  const { calls, triangles } = pictures.at(-1);
  const times = { cpu: median(cpu), slow: percentile(cpu, 99), whole: isQuick ? undefined : median(whole) };
  report.frames(entry.label, { ...times, count: cpu.length, calls, triangles });
}

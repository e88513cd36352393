/** A listener that keeps answering its own event would starve the page, so after this many rounds it waits a task. */
const maxRounds = 64;

/** What a job's function returns in order to keep its turn, and go on once something has settled. */
export class Later {
  /**
   * @param {Promise<unknown>} wait
   * @param {() => unknown} run
   */
  constructor(wait, run) {
    this.wait = wait;
    this.run = run;
  }
}

/** One method call, waiting for its turn. */
export class Job {
  /** What must arrive before the job can run: "scene" for a load, and "download" for a load from a URL. */
  needs = /** @type {"" | "scene" | "download"} */ ("");
  /** @type {(() => unknown) | null} */
  #run = null;
  /** @type {((signal: AbortSignal) => Promise<() => unknown>) | null} */
  #prepare = null;
  /** @type {AbortController | null} */
  #preparing = null;
  /** @type {(value: any) => void} */
  #resolve = () => {};
  /** @type {(error: unknown) => void} */
  #reject = () => {};
  /** @type {Promise<any>} */
  result = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /**
   * A job that can run as soon as its turn comes.
   * @param {() => unknown} run
   */
  static of(run) {
    const job = new Job();
    job.#run = run;
    return job;
  }

  /**
   * A job that first waits for something, and holds up the jobs behind it meanwhile.
   * @param {(signal: AbortSignal) => Promise<() => unknown>} prepare never rejects; gives the function to run
   */
  static after(prepare) {
    const job = new Job();
    job.#prepare = prepare;
    return job;
  }

  /**
   * Reports whether the job can run now. If not, it calls `onPrepared` when it can.
   * @param {() => void} onPrepared
   */
  prepare(onPrepared) {
    if (this.#prepare && !this.#preparing) {
      this.#preparing = new AbortController();
      void this.#prepare(this.#preparing.signal).then((run) => {
        this.#run = run;
        onPrepared();
      });
    }
    return this.#run !== null;
  }

  /** Reports whether the job is over. If not, it must be prepared and run again. */
  run() {
    try {
      const result = this.#run?.();
      if (result instanceof Later) {
        const resume = () => result.run;
        this.#prepare = () => result.wait.then(resume, resume);
        this.#run = this.#preparing = null;
        this.needs &&= "scene"; // it has begun, so no later load may overtake it
        return false;
      }
      this.#resolve(result);
    } catch (error) {
      this.#reject(error);
    }
    return true;
  }

  /**
   * Rejects the job. That is no fault of its caller's, so it is not reported as an unhandled rejection.
   * @param {Error} reason
   */
  cancel(reason) {
    this.result.catch(() => {});
    this.#preparing?.abort();
    this.#reject(reason);
  }
}

/** Runs jobs in the order given, and never one inside another, so a listener may call any method. */
export class Queue {
  /** @type {Job[]} */
  jobs = [];
  #isOpen = false;
  #isScheduled = false;

  /**
   * Jobs run only while the queue is open.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    this.#isOpen = isOpen;
    this.#schedule();
  }

  /**
   * @param {Job} job
   * @param {number} [place] by default, last
   */
  add(job, place = this.jobs.length) {
    this.jobs.splice(place, 0, job);
    this.#schedule();
  }

  /**
   * @param {number} place
   * @param {Error} reason
   */
  cancel(place, reason) {
    this.jobs.splice(place, 1)[0].cancel(reason);
  }

  /** @param {Error} reason */
  cancelAll(reason) {
    for (const job of this.jobs.splice(0)) job.cancel(reason);
  }

  #schedule = () => {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(this.#drain);
  };

  #drain = () => {
    for (let round = 0; round < maxRounds; round++) {
      for (let left = Math.max(this.jobs.length, 1); left > 0; left--) {
        if (!this.#runNext()) {
          this.#isScheduled = false;
          return;
        }
      }
    }
    setTimeout(this.#drain);
  };

  #runNext() {
    const job = this.jobs[0];
    if (!this.#isOpen || !job?.prepare(this.#schedule) || job !== this.jobs[0]) return false;
    this.jobs.shift();
    if (!job.run()) this.jobs.unshift(job);
    return true;
  }
}

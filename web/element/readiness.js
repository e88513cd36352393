/** The element's `ready` promise, which is replaced whenever its answer changes. */
export class Readiness {
  /** @type {Promise<void>} */
  promise = Promise.resolve();
  /** @type {"pending" | "resolved" | "rejected"} */
  #state = "resolved";
  #resolve = () => {};
  /** @type {(error: Error) => void} */
  #reject = () => {};

  constructor() {
    this.reset();
  }

  get isPending() {
    return this.#state === "pending";
  }

  /** Makes it pending. Whoever is waiting already goes on waiting. */
  reset() {
    if (this.#state === "pending") return;
    this.#state = "pending";
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // Most pages never look at it, and hear of failures by the error event.
    this.promise.catch(() => {});
  }

  resolve() {
    if (this.#state === "resolved") return;
    this.reset();
    this.#state = "resolved";
    this.#resolve();
  }

  /** @param {Error} error */
  reject(error) {
    this.reset();
    this.#state = "rejected";
    this.#reject(error);
  }
}

/** Gives a function that starts each piece of work once the one before it has ended, well or badly. */
export function takeTurns() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template T
   * @param {() => T | Promise<T>} work
   */
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

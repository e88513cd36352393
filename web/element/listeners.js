/** @typedef {(data: any, name: string, tick: number) => unknown} Listener */

/** The page's subscriptions to game events. They belong to the element, and so outlive scenes and engines. */
export class Listeners {
  /** @type {Set<{pattern: string, listener: Listener}>} */
  #subscriptions = new Set();
  #onChange;

  /** @param {() => void} onChange called when `patterns` may have changed */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get patterns() {
    return [...new Set(Array.from(this.#subscriptions, ({ pattern }) => pattern))];
  }

  /**
   * @param {string} pattern
   * @param {Listener} listener
   */
  add(pattern, listener) {
    if (typeof pattern !== "string" || !/^(\*|[^*]+(\.\*)?)$/.test(pattern)) {
      throw new TypeError('on() needs an event name, "*", or a prefix that ends in ".*".');
    }
    if (typeof listener !== "function") throw new TypeError("on() needs a function to call.");
    const subscription = { pattern, listener };
    this.#subscriptions.add(subscription);
    this.#onChange();
    return () => {
      if (this.#subscriptions.delete(subscription)) this.#onChange();
    };
  }

  /**
   * As with DOM events, a listener added meanwhile is not called, and neither is one removed meanwhile.
   * @param {{event: string, tick: number, data: unknown}} message
   */
  deliver({ event, tick, data }) {
    for (const subscription of [...this.#subscriptions]) {
      const { pattern, listener } = subscription;
      if (!matches(pattern, event) || !this.#subscriptions.has(subscription)) continue;
      try {
        listener(data, event, tick);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/**
 * @param {string} pattern
 * @param {string} name
 */
function matches(pattern, name) {
  return pattern === name || (pattern.endsWith("*") && name !== "tick" && name.startsWith(pattern.slice(0, -1)));
}

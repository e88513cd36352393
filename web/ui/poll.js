/** Polling takes at most about one part in this many of the time, however large the scene. */
const idleFactor = 10;

/**
 * Repeats an update while an element can be seen, and never otherwise. Returns a way to update it now, which
 * with `ifCheap` leaves a slow update to its turn.
 * @param {Element} element
 * @param {{interval: number, signal: AbortSignal, onHidden?: () => void}} options the interval is in milliseconds
 * @param {() => Promise<unknown>} update
 */
export function pollWhileVisible(element, { interval, signal, onHidden }, update) {
  let isVisible = false;
  let timer = 0;
  let isSlow = false;

  async function run() {
    if (signal.aborted) return;
    const start = performance.now();
    // A game that has no scene says why itself, and the next round tries again.
    if (!element.ownerDocument.hidden) await update().catch(ignoreRefusal);
    clearTimeout(timer);
    const wait = Math.max(interval, Math.min(2000, (performance.now() - start) * idleFactor));
    isSlow = wait > interval;
    if (isVisible) timer = setTimeout(run, wait);
  }

  function hide() {
    if (isVisible) onHidden?.();
    isVisible = false;
    clearTimeout(timer);
  }

  const observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) return hide();
    isVisible = true;
    void run();
  });
  observer.observe(element);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    hide();
  });
  return async ({ ifCheap = false } = {}) => (isVisible && !(ifCheap && isSlow) ? run() : undefined);
}

/**
 * Lets the element's own refusals pass, and throws anything else on.
 * @param {unknown} error
 */
export function ignoreRefusal(error) {
  if (!(error instanceof Error && "code" in error)) throw error;
}

/**
 * Takes what the devices do into a session's engine. Ebitengine reads most devices itself, and is not told twice.
 * @param {import("../session.js").Session} session
 */
export const sinkOf = (session) => ({
  /** @type {(name: string, data: object) => void} */
  emit(name, data) {
    if (!session.hasScene || session.ebiten?.takes(name, data)) return;
    try {
      session.call("emit", JSON.stringify([name, data]));
    } catch (error) {
      if (session.isRunning) console.error(error);
    }
    session.deliver();
  },

  /** @type {(dx: number, dy: number, zoom: number) => void} */
  look(dx, dy, zoom) {
    if (!session.ebiten) session.run(() => session.engine?.look(dx, dy, zoom));
  },

  /** @type {import("./pointing.js").Point} */
  point(report) {
    const { engine } = session;
    if (!engine || !session.hasScene) return undefined;
    const waiting = engine.messages.length;
    try {
      return engine.point(report);
    } catch (error) {
      session.crash(error);
      return undefined;
    } finally {
      session.clock.wake();
      // A load reports the kind of pointer, and its own events must wait until it is over.
      if (engine.messages.length > waiting) session.deliver();
    }
  },
});

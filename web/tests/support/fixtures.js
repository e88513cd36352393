import { test as base } from "@playwright/test";
import { Server } from "./server.js";

export { expect } from "@playwright/test";
export { repository } from "./build.js";
export { pitlaneBinary, Server, shippedScene } from "./server.js";

/** Playwright's test with a `server` fixture: a running Server on an empty folder. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  server: async ({}, use) => {
    const server = new Server();
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
  },
});

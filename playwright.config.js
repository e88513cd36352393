import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "./web/tests/support/chromium.js";

const longest = "**/ship-install.spec.js";

export default defineConfig({
  testDir: "web/tests",
  testMatch: "**/*.spec.js",
  globalSetup: "./web/tests/support/build.js",
  // The specs are plain JavaScript. Compiling them, and mapping each call's stack back, would be waste.
  build: { external: ["**/*.js"] },
  // A test is idle between its polls, so two cores take three. More only queue for software WebGL.
  workers: 3,
  // A guard against hangs. Some tests compile Go's standard library on a cold cache.
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    // The longest file starts first, so that it does not end alone.
    { name: "install", testMatch: longest },
    { name: "all", testIgnore: longest },
    // What the element promises holds with either renderer.
    { name: "ebiten", grep: /@contract/, use: { renderer: "ebiten" } },
  ],
  use: {
    viewport: { width: 640, height: 400 },
    launchOptions: testLaunchOptions(),
  },
});

import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "./web/tests/support/chromium.js";

export default defineConfig({
  testDir: "web/tests",
  testMatch: "**/*.spec.js",
  globalSetup: "./web/tests/support/build.js",
  // A test is idle between its polls, so two cores take three. More only queue for software WebGL.
  workers: 3,
  // A guard against hangs. Some tests compile Go's standard library on a cold cache.
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "all" },
    // What the element promises holds with either renderer.
    { name: "ebiten", grep: /@contract/, use: { renderer: "ebiten" } },
  ],
  use: {
    viewport: { width: 640, height: 400 },
    launchOptions: testLaunchOptions(),
  },
});

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./web/tests/support/chromium.js";

export default defineConfig({
  testDir: "web/tests",
  testMatch: "**/*.spec.js",
  globalSetup: "./web/tests/support/build.js",
  // One test leaves a core idle while it waits. More than two only queue for software WebGL.
  workers: 2,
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
    // Painting a page straight on the CPU costs far less than painting it on an emulated GPU. WebGL is unaffected.
    launchOptions: launchOptions(["--disable-gpu-compositing"]),
  },
});

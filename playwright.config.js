import { defineConfig } from "@playwright/test";
import { launchOptions } from "./web/tests/support/chromium.js";

export default defineConfig({
  testDir: "web/tests",
  testMatch: "**/*.spec.js",
  globalSetup: "./web/tests/support/build.js",
  // WebGL is drawn in software, which already uses every core.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 640, height: 400 }, launchOptions: launchOptions() },
});

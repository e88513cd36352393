import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

const browsers = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The same engine without the browser's windows, which cost more to open and paint than most test pages. */
export const headlessShells = ["chromium-headless-shell", "chrome-headless-shell"];

/** The browser that $CHROMIUM names, or else the first of `wanted` on PATH. Throws when there is none. */
export function findChromium(wanted = [...browsers, ...headlessShells]) {
  const { CHROMIUM: chosen, PATH = "" } = process.env;
  const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (chosen ? [...onPath(chosen), chosen] : wanted.flatMap(onPath)).find(isExecutable);
  if (found) return found;
  throw new Error(
    chosen
      ? `CHROMIUM is set to ${chosen}, which is not a program.`
      : "No Chromium on PATH. Install it, or set CHROMIUM to the path of Chromium or Chrome.",
  );
}

const disabledFeatures = [
  // Every new window would load two hidden pages for its address bar, which cost more than loading a game.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // A spare process is started for every context, and most tests never use it.
  "SpareRendererForSitePerProcess",
  // Chromium heeds only the last list, so this one repeats Playwright's own.
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];

/** Playwright launch options for an offline Chromium with software WebGL2. */
export function launchOptions(moreArgs = /** @type {string[]} */ ([]), moreDisabled = /** @type {string[]} */ ([])) {
  return {
    executablePath: findChromium(),
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
      `--disable-features=${[...disabledFeatures, ...moreDisabled]}`,
      ...moreArgs,
    ],
  };
}

/** `launchOptions` at the least cost in CPU time. Benchmarks and screenshots keep the browser that players have. */
export function testLaunchOptions() {
  const args = [
    // Painting a page straight on the CPU costs far less than painting it on an emulated GPU. WebGL is unaffected.
    "--disable-gpu-compositing",
    // Every frame and every download would cross between more processes.
    "--in-process-gpu",
    // Chromium heeds only the last list, and the second name is Playwright's own.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    // Most pages close before optimised code has paid for its compilation. What runs for long is still optimised.
    "--js-flags=--wasm-tiering-budget=200000000 --invocation-count-for-turbofan=30000",
    // Each shader would be compiled ahead of its first use as well, and in parts.
    "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary",
    "--no-proxy-server",
  ];
  // Each of a page's hundred modules would cross between more threads.
  const disabled = ["BackgroundResourceFetch"];
  return { ...launchOptions(args, disabled), executablePath: findChromium([...headlessShells, ...browsers]) };
}

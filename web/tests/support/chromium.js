import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The browser that $CHROMIUM names, or else the first on PATH. Throws when there is none. */
export function findChromium() {
  const { CHROMIUM: chosen, PATH = "" } = process.env;
  const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (chosen ? [...onPath(chosen), chosen] : names.flatMap(onPath)).find(isExecutable);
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
export function launchOptions(moreArgs = /** @type {string[]} */ ([])) {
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
      `--disable-features=${disabledFeatures}`,
      ...moreArgs,
    ],
  };
}

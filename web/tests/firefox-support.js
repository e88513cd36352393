// Playwright drives only its own build of Firefox. This starts the system's, and leaves the talking to the page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const preferences = {
  // With no names resolved, only the test's own address can be reached.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.blockedURIs.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  // No page but the test's, and no process kept ready for one.
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "dom.ipc.processPrelaunch.enabled": false,
  "termsofuse.bypassNotification": true,
  // Software OpenGL is on the block list.
  "webgl.force-enabled": true,
  "devtools.console.stdout.content": true,
};

/** The browser that $FIREFOX names, or else the first on PATH. Throws when there is none. */
export function findFirefox() {
  const { FIREFOX: chosen, PATH = "" } = process.env;
  const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (chosen ? [...onPath(chosen), chosen] : ["firefox-esr", "firefox"].flatMap(onPath)).find(existsSync);
  if (found) return found;
  throw new Error(
    chosen ? `FIREFOX is set to ${chosen}, which is not there.` : "No Firefox on PATH. Install it, or set FIREFOX.",
  );
}

/** Starts an X server, since a headless Firefox has no WebGL without a GPU. */
async function startScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]);
  const stopped = once(server, "close").then(() => Promise.reject(new Error("Xvfb did not start.")));
  const [number] = await Promise.race([once(server.stdout, "data"), stopped]);
  return { display: `:${String(number).trim()}`, close: () => server.kill() };
}

/** Opens a URL with a new profile. `output` is what Firefox and the page's console have printed. */
export async function openInFirefox(url) {
  const binary = findFirefox();
  const screen = await startScreen();
  const profile = mkdtempSync(join(tmpdir(), "pitlane-firefox-"));
  const lines = Object.entries(preferences).map((pair) => `user_pref(${pair.map((each) => JSON.stringify(each))});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const child = spawn(binary, ["--no-remote", "--profile", profile, "--kiosk", url], {
    env: {
      ...process.env,
      DISPLAY: screen.display,
      MOZ_ENABLE_WAYLAND: "0",
      HOME: profile,
      LIBGL_ALWAYS_SOFTWARE: "1",
      MOZ_CRASHREPORTER_DISABLE: "1",
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", // or the server of those settings cannot be changed
    },
    detached: true,
  });
  const closed = once(child, "close");
  const firefox = {
    output: "",
    async close() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
      await closed;
      screen.close();
      rmSync(profile, { recursive: true, force: true });
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      firefox.output += chunk;
    });
  }
  return firefox;
}

import { spawnSync } from "node:child_process";
import { findBrowser } from "./find-browser.mjs";

if (!findBrowser()) {
  console.error("No Chrome or Chromium found. Downloading Chromium for the browser tests.");
  spawnSync(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "--no-shell", "chromium"], {
    stdio: "inherit",
  });
}
if (!findBrowser()) {
  console.error(`The browser tests need Chrome or Chromium, and the download failed. Do one of these, then run npm test again:
  Debian:     sudo apt-get install chromium
  macOS:      brew install --cask google-chrome
  Elsewhere:  install Chrome, and set CHROME_PATH to its program`);
  process.exit(1);
}

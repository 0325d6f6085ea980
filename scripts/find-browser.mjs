import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The path of a Chrome or Chromium for the browser tests, if there is one. */
export function findBrowser() {
  const { CHROME_PATH, PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
  return [
    CHROME_PATH,
    chromium.executablePath(),
    ...PATH.split(delimiter).flatMap((folder) => PROGRAMS.map((name) => join(folder, name))),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => folder && join(folder, "Google/Chrome/Application/chrome.exe")),
  ].find((path) => path && existsSync(path));
}

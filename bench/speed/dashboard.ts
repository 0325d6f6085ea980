import { spawn } from "node:child_process";
import { once } from "node:events";
import { BIN } from "../../server/testing/scratch-home";
import { NOW } from "./homes";
import { subjectAt } from "./prose";

/** Gives `work` the address of a running dashboard, and a function that calls its routes. */
export async function withDashboard(env, work) {
  const args = [BIN, "--port", "0", "--no-open", "--json", "--now", NOW];
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  try {
    const [output] = await Promise.race([once(child.stdout, "data"), exited]);
    const { url } = JSON.parse(output);
    const call = async (path, method = "GET") => {
      const headers = { origin: new URL(url).origin, "content-type": "application/json" };
      const response = await fetch(new URL(`/api${path}`, url), {
        method,
        headers,
        body: method === "GET" ? null : "{}",
      });
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
      return response.json();
    };
    return await work(url, call);
  } finally {
    child.kill();
    await exited;
  }
}

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** From the launch to the store's row on Overview, and then to its first note, with no index built yet. */
export function timeStart(page, env) {
  const launch = performance.now();
  return withDashboard(env, async (url, call) => {
    await page.goto(url, { waitUntil: "commit" });
    const row = page.getByRole("link", { name: "depot" }).first();
    await row.waitFor();
    const firstPage = (performance.now() - launch) / 1000;
    const notes = await seconds(async () => {
      await page.goto(new URL(`${await row.getAttribute("href")}/notes?path=${subjectAt(0).file}`, url).href, {
        waitUntil: "commit",
      });
      await page.getByText("service listens on port").first().waitFor();
    });
    const wasSyncing = (await call("/sync", "POST")).progress !== null;
    await page.goto("about:blank");
    return { firstPage, notes, wasSyncing };
  });
}

/** Runs in the page: ticks a row, and waits until the gauge's answer has come and the row's diff is painted. */
async function tick(box) {
  const isAnswered = (since, route) =>
    performance.getEntriesByType("resource").some(({ name, startTime }) => startTime >= since && name.endsWith(route));
  const shownDiff = () => document.querySelector("article[aria-label=Details] section[aria-label^='Changes to'] table");
  const wasSelected = box.closest("tr").ariaCurrent === "true";
  const before = shownDiff();
  performance.clearResourceTimings();
  const start = performance.now();
  box.click();
  const isDone = () => isAnswered(start, "/preview") && shownDiff() && (wasSelected || shownDiff() !== before);
  while (!isDone()) {
    if (performance.now() - start > 20_000) throw new Error("The gauge or the diff never came");
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

/** Milliseconds, as the unticked rows are ticked in turn: by a click that opens the row, then off, and on while it is open. */
export function timeTicks(page, env) {
  return withDashboard(env, async (url, call) => {
    const [{ store }] = (await call("/overview")).stores;
    await page.goto(new URL(`/stores/${store.id}`, url).href);
    await page.locator("section[aria-label^='Changes to'] table").first().waitFor();
    const boxes = await page.locator("tr[aria-current] input[type=checkbox]:not(:checked)").elementHandles();
    const timeOne = async (box) => {
      await page.waitForTimeout(400);
      return box.evaluate(tick);
    };
    const times = { opening: [], open: [] };
    for (const box of boxes) {
      times.opening.push(await timeOne(box));
      await timeOne(box);
      times.open.push(await timeOne(box));
    }
    await page.goto("about:blank");
    return times;
  });
}

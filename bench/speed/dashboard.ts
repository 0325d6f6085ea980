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

/** Runs in the page: ticks a row, and waits until the answer for the new ticks and the row's diff are painted. */
async function tick(box) {
  const shownDiff = () => document.querySelector("article[aria-label=Details] section[aria-label^='Changes to'] table");
  const applyButton = () => [...document.querySelectorAll("footer button")].at(-1);
  const wasSelected = box.closest("tr").ariaCurrent === "true";
  const [before, label] = [shownDiff(), applyButton().textContent];
  const start = performance.now();
  box.click();
  // The button's label comes from the same answer as the gauge, which not every tick moves.
  const isAnswered = () => applyButton().textContent !== label;
  while (!(isAnswered() && shownDiff() && (wasSelected || shownDiff() !== before))) {
    if (performance.now() - start > 20_000) throw new Error("The gauge or the diff never came");
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

const MOST_ROWS = 60;
const PAUSE_MS = 300;

/**
 * Milliseconds, as unticked rows are ticked in turn. Every other one has had the pointer on it for a moment, and the rest
 * are ticked with no warning, from the bottom up. Each is then unticked, and ticked again while it is open.
 */
export function timeTicks(page, env) {
  return withDashboard(env, async (url, call) => {
    const [{ store }] = (await call("/overview")).stores;
    await page.goto(new URL(`/stores/${store.id}`, url).href);
    await page.locator("section[aria-label^='Changes to'] table").first().waitFor();
    for (const closed of await page.getByRole("button", { name: /^Mechanical repairs/, expanded: false }).all())
      await closed.click();
    const boxes = await page.locator("tr[aria-current] input[type=checkbox]:not(:checked)").elementHandles();
    const timeOne = async (box, isPointedAt) => {
      await page.mouse.move(0, 0);
      await page.waitForTimeout(PAUSE_MS);
      if (isPointedAt) await box.hover();
      await page.waitForTimeout(isPointedAt ? PAUSE_MS : 0);
      return box.evaluate(tick);
    };
    const times = { open: [], pointedAt: [], unforeseen: [] };
    for (const [at, box] of boxes.slice(0, MOST_ROWS).reverse().entries()) {
      times[at % 2 ? "pointedAt" : "unforeseen"].push(await timeOne(box, at % 2 === 1));
      await timeOne(box);
      times.open.push(await timeOne(box));
    }
    await page.goto("about:blank");
    return times;
  });
}

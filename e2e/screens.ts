import { callOf, ROUTES } from "./routes";

const ITEMS = "main nav button, table[aria-label=Proposals] td:nth-child(3) > button";

/** Runs in the page: counts the requests that are under way. */
export function countRequests() {
  const { fetch } = window;
  window.underWay = 0;
  window.fetch = async (...args) => {
    window.underWay++;
    try {
      const response = await fetch(...args);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      window.underWay--;
    }
  };
}

/** Runs in the page: unfolds what is folded, and waits until nothing more is loading. */
export async function settle() {
  for (let calm = 0; calm < 3; ) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    const folded = [...document.querySelectorAll("main details:not([open])")];
    for (const details of folded) details.open = true;
    const isLoading = window.underWay > 0 || document.querySelector("[role=status][aria-label=Loading]");
    calm = isLoading || folded.length > 0 ? 0 : calm + 1;
  }
}

/** As `settle`, and waits for the colours that a diff gets a moment after it is drawn. */
export async function settleDrawn(page) {
  await page.evaluate(settle);
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".diff")].every((diff) => diff.querySelector("[style]")),
  );
}

/** Opens every page in app/, and calls `look` once it has loaded. `isThorough` also opens each item of its list. */
export async function visitEveryScreen(page, { url, known, isThorough }, look) {
  // Lists draw only the rows that fit.
  await page.setViewportSize({ width: 1280, height: 1500 });
  await page.addInitScript(countRequests);
  const after = async (step) => {
    await step;
    await page.evaluate(settle);
    await look();
  };
  const open = (path) => after(page.goto(new URL(path, url).href));

  for (const route of ROUTES.filter(({ isPage }) => isPage)) {
    await open(callOf(route, known).path);
    for (const item of isThorough ? await page.locator(ITEMS).all() : []) await after(item.dispatchEvent("click"));
  }
  if (!isThorough) return;
  const views = ["conversations?q=vault", "conversations?q=vault&speaker=tool", "notes?path=vault.md&view=raw"];
  for (const view of views) await open(`/stores/${known.store}/${view}`);
  await after(page.getByRole("button", { name: "Edit" }).click());
  await open("/no-such-page");
}

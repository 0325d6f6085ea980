import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { fakeToken, note } from "@/lib/testing/memory";
import { writeFiles } from "@/server/testing/scratch-home";
import { largeScenario, manyProjects } from "./large-home";
import { applyButton, rowOf, test } from "./product";

test("among many stores the worst is named and first, and a dream of all leads through them", async ({
  page,
  home,
  serve,
}) => {
  home.addHome(manyProjects(8, 1));
  home.addProject("untidy", largeScenario({ notes: 6, unlisted: 4 }));
  rmSync(home.addProject("abandoned", largeScenario({ notes: 9, unlisted: 8 })).projectDir, { recursive: true });
  const { memoryDir } = home.addProject("wallet", largeScenario({ notes: 1 }));
  writeFiles(memoryDir, { "auk-bay-census.md": note("auk-bay-census", `Log in with ${fakeToken()}.`) });
  await page.goto((await serve()).url);
  const stores = page.getByRole("main").getByRole("listitem");
  await expect(stores.first()).toContainText(/^wallet.*Secret/);
  await expect(stores.nth(1)).toContainText(/^untidy.*Not in the index.*4 in a quick check/);
  await expect(stores.last()).toContainText(/^abandoned.*folder gone/);
  await page.getByRole("button", { name: "Needs attention (3)" }).click();
  await expect(stores).toHaveCount(3);
  await page.getByRole("searchbox").fill("tidy");
  await expect(stores).toHaveText([/^untidy/]);

  await page.getByRole("button", { name: "Dream all" }).click();
  await page.getByRole("link", { name: "Review the first" }).click({ timeout: 60_000 });
  await rowOf(page, "Secret").getByRole("checkbox").check();
  await applyButton(page).click();
  await page.getByRole("button", { name: "Next to review" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("untidy");
  await expect(page.getByRole("link", { name: /^Review/ })).toHaveText("Review4");
  await expect(page.getByText(/^4 open/)).toBeVisible();
});

test("the demo stays out of the totals, and can be left", async ({ page, home, serve }) => {
  home.addProject("own", largeScenario({ notes: 2 }));
  await page.goto((await serve()).url);
  await page.getByRole("button", { name: "Try the demo" }).click();
  await expect(page.getByText(/A quick check found \d+ faults/)).toBeVisible();
  await page.getByRole("link", { name: "Dreamproof" }).click();
  await expect(page.getByRole("link", { name: "trailhead" })).toBeVisible();
  await expect(page.getByText("2 notes in 1 store.")).toBeVisible();
  await page.getByRole("button", { name: "Leave the demo" }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/^own/]);
});

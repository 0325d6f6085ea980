import { rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { fakeToken, note } from "@/lib/testing/memory";
import { sampleScenario, writeFiles } from "@/server/testing/scratch-home";
import { largeScenario, manyProjects } from "./large-home";
import { applyButton, command, rowOf, test } from "./product";

test("among many stores the worst is named and first, and a dream of all leads through them", async ({
  page,
  home,
  serve,
}) => {
  home.addHome(manyProjects(8, 1));
  home.addProject("untidy", largeScenario({ notes: 6, unlisted: 3 }));
  rmSync(home.addProject("abandoned", largeScenario({ notes: 9, unlisted: 8 })).projectDir, { recursive: true });
  const { memoryDir } = home.addProject("wallet", largeScenario({ notes: 1 }));
  writeFiles(memoryDir, { "auk-bay-census.md": note("auk-bay-census", `Log in with ${fakeToken()}.`) });
  await page.goto((await serve()).url);
  const stores = page.getByRole("main").getByRole("listitem");
  await expect(stores.first()).toContainText(/^wallet.*Secret/);
  await expect(stores.nth(1)).toContainText(/^untidy.*Not in the index/);
  await expect(stores.nth(2)).toContainText(/^abandoned.*Project gone, notes safe/);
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
  await expect(page.getByRole("link", { name: /^Review/ })).toHaveText("Review1");
  await expect(page.getByText(/^1 open/)).toBeVisible();
});

test("Next to review visits each waiting store once, with nothing applied, and ends", async ({ page, home, serve }) => {
  for (const [name, unlisted] of Object.entries({ alder: 3, birch: 2, cedar: 1, tidy: 0 }))
    home.addProject(name, largeScenario({ notes: 5, unlisted }));
  await page.goto((await serve()).url);
  await page.getByRole("button", { name: "Dream all" }).click();
  await page.getByRole("link", { name: "Review the first" }).waitFor({ timeout: 60_000 });
  const next = page.getByRole("button", { name: "Next to review" });
  const expectAt = async (name, position) => {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page.getByText(`Store ${position} of 3`)).toBeVisible();
  };
  await command(page, "next to review");
  await expectAt("alder", 1);
  await next.click();
  await expectAt("birch", 2);
  await page.keyboard.press("n");
  await expectAt("cedar", 3);
  await expect(next).toBeHidden();
  await page.getByRole("button", { name: "Finish reviewing" }).click();

  await page.getByRole("button", { name: "Review 1 in birch" }).click();
  await expectAt("birch", 1);
  await page.getByRole("link", { name: "Dreamproof" }).click();
  await page.getByRole("link", { name: "tidy" }).click();
  await expect(page.getByText("Nothing to propose")).toBeVisible();
  await next.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("alder");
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

for (const width of [1440, 390])
  test(`Overview leads with the five worst beliefs of all projects, each one click from its fix, at ${width}`, async ({
    page,
    home,
    serve,
  }) => {
    await page.setViewportSize({ width, height: 844 });
    home.addProject("trailhead", sampleScenario());
    const { memoryDir } = home.addProject("wallet", largeScenario({ notes: 1 }));
    writeFiles(memoryDir, { "auk-bay-census.md": note("auk-bay-census", `Log in with ${fakeToken()}.`) });
    await page.goto((await serve()).url);
    const section = page.getByRole("region", { name: "What would hurt most" });
    await expect(section).toContainText("Press Dream all");
    await page.getByRole("button", { name: "Dream all" }).click();
    await page.getByRole("link", { name: "Review the first" }).waitFor({ timeout: 60_000 });
    const beliefs = section.getByRole("listitem");
    await expect(beliefs).toHaveCount(5);
    await expect(beliefs.filter({ hasText: "wallet" })).toContainText("Secret");
    await expect(section).not.toContainText(fakeToken());
    const port = beliefs.filter({ has: page.locator("mark", { hasText: "5433" }) });
    await expect(port).toContainText("Staging database — staging Postgres is on port 5433, read-only role");
    await expect(port).toContainText(/Wrong fact trailhead · MEMORY\.md · loaded in every session/);

    await port.getByRole("link", { name: /^See the fix/ }).click();
    await page.getByRole("article", { name: "Details" }).getByRole("checkbox", { name: "Change 5433 to 5432" }).check();
    await applyButton(page).click();
    await expect(page.getByText(/^Applied \d+ change/)).toBeVisible();
    await page.getByRole("link", { name: "Dreamproof" }).click();
    await expect(beliefs).toHaveCount(5);
    await expect(port).toBeHidden();
  });

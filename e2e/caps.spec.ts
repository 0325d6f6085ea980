import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { note } from "@/lib/testing/memory";
import { crowdedScenario, session } from "@/server/testing/crowded";
import { readTree, writeFiles } from "@/server/testing/scratch-home";
import { applyButton, rowOf, test } from "./product";

const group = (page, name) => page.getByRole("button", { name });

async function openReview(page, home, serve, projectDir) {
  const { store } = home.json("dream", "--project", projectDir);
  const { url } = await serve();
  await page.goto(new URL(`/stores/${store.id}`, url).href);
  await expect(page.getByRole("table", { name: "Proposals" })).toBeVisible();
}

test("caps hold rows back on an ageing watch list, repairs share one box, and Settings lifts a cap", async ({
  page,
  home,
  serve,
}) => {
  const { projectDir, memoryDir } = home.addProject("shed", crowdedScenario());
  home.json("dream", "--project", projectDir);
  await openReview(page, home, serve, projectDir);
  await expect(page.getByRole("link", { name: /^Review/ })).toHaveText("Review18");
  await expect(page.getByText(/^18 open/)).toBeVisible();

  await page.getByRole("checkbox", { name: "Tick the mechanical repairs" }).setChecked(true);
  await page.getByRole("button", { name: "Show all 3" }).click();
  await rowOf(page, "tansy.md").getByRole("checkbox").uncheck();
  await group(page, /^Mechanical repairs \(1\).*1 ticked/).click();
  await expect(rowOf(page, "tansy.md")).toBeHidden();

  await group(page, /^Watch list \(3\)/).click();
  const waiting = rowOf(page, /Waiting since .* 2 dreams/);
  await expect(waiting).toHaveCount(3);
  await waiting.filter({ hasText: "Missing note" }).getByRole("checkbox").check();
  await page.getByRole("button", { name: "Apply 3 changes to 2 files" }).click();
  await expect(page.getByText(/^17 open/)).toBeVisible();
  expect(readTree(memoryDir)["MEMORY.md"].bytes.match(/(?:quince|sorrel|tansy)\.md/g)).toEqual([
    "quince.md",
    "sorrel.md",
  ]);

  const review = page.url();
  await page.getByRole("link", { name: "Settings" }).click();
  const caps = page.getByRole("form", { name: "Caps" });
  await caps.getByLabel("Memory changes").fill("0");
  await caps.getByRole("button", { name: "Save" }).click();
  await expect(caps).toContainText("Saved");
  await page.goto(review);
  await page.getByRole("button", { name: "Dream again" }).click();
  await expect(rowOf(page, "You corrected this")).toHaveCount(9);
  await expect(group(page, /^Watch list/)).toBeHidden();
});

test("a report is downloaded, ticked, loaded and applied, and the summary is copied", async ({
  page,
  context,
  dreamt,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const before = readTree(dreamt.memoryDir);
  await page.getByRole("button", { name: "Report" }).click();
  const dialog = page.getByRole("dialog", { name: "Report" });
  await dialog.getByRole("button", { name: "Copy summary" }).click();
  await expect(dialog.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^trailhead: \d+ memory changes/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Download" }).click(),
  ]);
  const report = readFileSync(await download.path(), "utf8");
  const load = async (text) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      dialog.getByRole("button", { name: /^Load/ }).click(),
    ]);
    await chooser.setFiles({ name: "report.md", mimeType: "text/markdown", buffer: Buffer.from(text) });
  };
  await load(report);
  await expect(dialog).toContainText("No box is ticked");
  await load(report.replaceAll(/\d{8}T/g, "20200101T"));
  await expect(dialog.getByRole("alert")).toContainText("of another dream");
  await load(
    report.replace(/\[ \](?= approve \S+ Change 5433)/, "[X]").replace(/\[ \](?= approve `\S+\/orphan-\w+-2`)/, "[x]"),
  );
  await expect(dialog).toContainText("Ticked 2 changes");
  await dialog.getByRole("button", { name: "Back to Review" }).click();
  await applyButton(page).click();
  await expect(page.getByText("Applied 2 changes to 3 files.")).toBeVisible();
  const after = readTree(dreamt.memoryDir);
  expect(
    Object.keys(before)
      .filter((file) => before[file].bytes !== after[file]?.bytes)
      .sort(),
  ).toEqual(["MEMORY.md", "on-call-dashboard.md", "staging-database.md"]);
});

test("a long unread note waits unticked until it is confirmed, beside what CLAUDE.md already holds", async ({
  page,
  home,
  serve,
}) => {
  const days = Array.from({ length: 90 }, (_, at) => session(`{{DAY-${at + 3}}}`, "@user carry on"));
  const instructions = "-- project/CLAUDE.md --\n# Shed\n\nAlways sort invoices by postcode before printing.\n";
  const { projectDir, memoryDir } = home.addProject(
    "shed",
    crowdedScenario({ changes: 0, rules: 1, orphans: 0 }) + instructions + days.join(""),
  );
  writeFiles(memoryDir, { "MEMORY.md": "- [Kiln](kiln.md)\n", "kiln.md": note("kiln", "The kiln is upstairs.") });
  await openReview(page, home, serve, projectDir);
  await expect(rowOf(page, "91 observed days").getByRole("checkbox")).not.toBeChecked();
  await page.getByRole("button", { name: "Still true" }).click();
  await expect(group(page, /^Already settled \(2\)/)).toBeVisible();
  await expect(rowOf(page, "kiln.md")).toContainText("Confirmed on");
  await expect(rowOf(page, "invoices")).toContainText("In CLAUDE.md line 3");
  expect(readFileSync(join(memoryDir, "kiln.md"), "utf8")).toContain("upstairs");
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { CORRECTION, LOSSY_MERGE, NEW_NOTE } from "@/server/testing/proposals";
import { writeFiles } from "@/server/testing/scratch-home";
import { SEED_BANK } from "@/server/testing/seed-bank";
import { applyButton, rowOf, test } from "./product";

test("proposals from the command line appear in an open Review, and are applied there", async ({
  home,
  serve,
  page,
}) => {
  const { projectDir, memoryDir } = home.addProject("seed-bank", SEED_BANK);
  await page.goto((await serve()).url);
  await page.getByRole("button", { name: "Dream seed-bank" }).click();
  await expect(rowOf(page, "gone.md")).toBeVisible();

  writeFiles(home.homeDir, { "proposals.json": JSON.stringify([CORRECTION, NEW_NOTE, LOSSY_MERGE]) });
  expect((await home.finish("propose", "proposals.json", "--project", projectDir)).stdout).toContain("3 accepted");
  const ofSkill = rowOf(page, "/dream");
  await expect(ofSkill).toHaveCount(3);
  await expect(ofSkill.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await expect(rowOf(page, "gone.md")).toBeVisible();

  const details = page.getByRole("article", { name: "Details" });
  await rowOf(page, "reads too warm").click();
  await expect(details.getByRole("region", { name: "Fact by fact" })).toContainText("Drops QX-4471");
  await rowOf(page, "kept for 12 hours").click();
  await expect(details).toContainText("hold on to the results for 12 hours");
  await rowOf(page, "kept for 12 hours").getByRole("checkbox").check();
  await applyButton(page).click();
  await expect(rowOf(page, "kept for 12 hours")).toContainText("Applied");
  expect(readFileSync(join(memoryDir, "no-reuse.md"), "utf8")).toContain("Cache between runs for 12 hours. Rebuild");

  await home.finish("dream", "--project", projectDir);
  await expect(ofSkill).toHaveCount(2);
});

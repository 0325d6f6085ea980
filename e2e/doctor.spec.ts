import { expect } from "@playwright/test";
import { test } from "./product";

test("Settings gives a report to copy, which names no project or path", async ({ dreamt, home, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(new URL("/settings#doctor", dreamt.url).href);
  const doctor = page.getByRole("region", { name: "Doctor" });
  await doctor.getByRole("button", { name: "Run doctor" }).click();
  await doctor.getByRole("button", { name: "Copy report" }).click();
  await expect(doctor.getByRole("button", { name: "Copied" })).toBeVisible();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/#1 project +\d+ notes/);
  expect(report).not.toContain("trailhead");
  expect(report).not.toContain(home.homeDir);
});

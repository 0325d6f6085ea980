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

test("the report shows every word that it copies, and a long value wraps beside its label", async ({
  dreamt,
  page,
}) => {
  await page.setViewportSize({ width: 640, height: 800 });
  const tallies = Array.from({ length: 20 }, (_, at) => `2.1.${at}: 4`).join(", ");
  const real = (await (await page.request.get(`${dreamt.url}api/doctor`)).json()).text;
  const text = real.replace(/(Sessions by version +).*/, `$1${tallies}`);
  await page.route("**/api/doctor", (route) => route.fulfill({ json: { text } }));
  await page.goto(new URL("/settings#doctor", dreamt.url).href);
  await page.getByRole("button", { name: "Run doctor" }).click();

  const label = await page.getByRole("term").filter({ hasText: "Sessions by version" }).boundingBox();
  const value = await page.getByText(tallies).boundingBox();
  expect(value.height).toBeGreaterThan(30);
  expect(value.x).toBeGreaterThanOrEqual(label.x + label.width);
  const wordsOf = (words) => words.split(/\s+/).join(" ");
  expect(wordsOf(await page.getByRole("region", { name: "Doctor" }).innerText())).toContain(wordsOf(text));
});

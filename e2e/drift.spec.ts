import { execFileSync } from "node:child_process";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { fakeToken } from "@/lib/testing/memory";
import { DREAMS } from "@/server/saved/dreams";
import { CITING_NOTES, DRIFTED, SUBJECT } from "@/server/testing/drifted";
import { faultsOn } from "./axe";
import { applyButton, test as product, rowOf } from "./product";
import { settleDrawn } from "./screens";

const test = product.extend({
  mill: async ({ home, serve, page }, use) => {
    const project = home.addProject("mill", DRIFTED);
    const scales = join(project.memoryDir, "scales.md");
    writeFileSync(scales, readFileSync(scales, "utf8").replaceAll("\n", "\r\n"));
    utimesSync(scales, new Date(0), new Date(0));
    const { store, run } = home.json("dream", "--project", project.projectDir);
    const url = `${(await serve()).url}stores/${store.id}`;
    const git = (...args) => execFileSync("git", args, { cwd: project.projectDir, env: home.env }).toString().trim();
    await page.goto(url);
    await use({ ...project, store, run, url, git, idOf: (commit) => git("rev-parse", commit).slice(0, 7) });
  },
});

const details = (page) => page.getByRole("article", { name: "Details" });
const places = (page) => page.getByRole("region", { name: "Words at fault" });
const commit = (page) => details(page).getByRole("listitem", { name: /^Commit / });
const open = (page, text) => rowOf(page, text).getByRole("button").click();
const editor = (page) => page.getByRole("dialog").getByRole("textbox", { name: "Text" });
const selection = (page) =>
  editor(page).evaluate(({ value, selectionStart: start, selectionEnd: end }) => [
    value.slice(start - 8, start),
    value.slice(start, end),
  ]);

async function applyEdit(page, words) {
  await page.keyboard.insertText(words);
  await page.keyboard.press("Control+Enter");
  await page.getByRole("button", { name: "Apply to 1 file" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("words at the end of a long paragraph are in sight with their commit, and the diff is cut to them", async ({
  page,
  mill,
}) => {
  expect(readFileSync(join(mill.memoryDir, "long.md"), "utf8").indexOf("MAX_RETRIES")).toBeGreaterThan(3000);
  await open(page, "long.md");
  await expect(places(page).locator("p")).toHaveText(
    "A weighing is repeated with `MAX_RETRIES = 3 → MAX_RETRIES = 80` at most.",
  );
  await expect(places(page).locator("mark")).toHaveText("MAX_RETRIES = 3");
  await expect(commit(page)).toContainText(`Commit ${mill.idOf("HEAD^")}Try the scales more often`);
  await expect(commit(page).locator("time")).toHaveAttribute(
    "datetime",
    new Date(mill.git("log", "-1", "--format=%cI", "HEAD^")).toJSON(),
  );
  await expect(commit(page).getByRole("listitem")).toHaveText([
    "src/yard/limits.ts1-export const MAX_RETRIES = 3;",
    "1+export const MAX_RETRIES = 80;",
  ]);
  for (const part of [places(page), commit(page)]) await expect(part).toBeInViewport({ ratio: 1 });
  await expect(rowOf(page, "long.md").locator("code")).toHaveText("MAX_RETRIES");

  const line = page.locator(".d2h-ins .d2h-code-line-ctn");
  await expect(line.locator("ins")).toHaveText("80");
  await settleDrawn(page);
  expect((await line.innerText()).length).toBeLessThan(120);
  await line.getByRole("button", { name: /unchanged characters/ }).click();
  expect(await line.innerText()).toMatch(/^The rye silo number 0 .{3000,}MAX_RETRIES = 80` at most\.$/);
});

test("a row of forty places shows two beside its commit, whose words stay text, and mends them all", async ({
  page,
  mill,
}) => {
  await open(page, "moved src/billing/");
  const total = 2 * CITING_NOTES + 1;
  await expect(places(page).getByRole("heading")).toHaveText(`Words at fault: ${total} places in 21 files`);
  await expect(places(page).locator("mark")).toHaveCount(2);
  await expect(commit(page)).toContainText(SUBJECT);
  await expect(commit(page).locator("b, code")).toHaveCount(0);
  await expect(commit(page)).toContainText("Moved src/billing/tax.ts → packages/billing/tax.ts");
  for (const part of [places(page), commit(page)]) await expect(part).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".diff")).toHaveCount(3);
  await expect(rowOf(page, "moved src/billing/")).not.toContainText("drops");

  await places(page)
    .getByRole("button", { name: `Show ${total - 2} more places` })
    .click();
  await expect(places(page).locator("ins")).toHaveCount(total);
  await expect(places(page).getByRole("button", { name: /^Reword/ })).toHaveCount(0);
  await rowOf(page, "moved src/billing/").getByRole("checkbox").check();
  await applyButton(page).click();
  await expect(page.getByText(/^Applied \d+ change/)).toBeVisible();
  expect(readFileSync(join(mill.memoryDir, "farm-7.md"), "utf8")).toContain("`packages/billing/tax.ts`");
});

test("Reword selects the words in a note, past a secret and CRLFs, and in an instruction file", async ({
  page,
  mill,
}) => {
  const path = join(mill.memoryDir, "scales.md");
  const before = readFileSync(path, "utf8");
  await open(page, "scales.md");
  await expect(commit(page)).toContainText("-export function weighLorry(lorry)");
  await page.getByRole("button", { name: "Reword scales.md:8" }).click();
  await expect.poll(() => selection(page)).toEqual(["passes `", "weighLorry"]);
  await applyEdit(page, "the haulier's own scales");
  expect(readFileSync(path, "utf8")).toBe(before.replace("weighLorry", "the haulier's own scales"));
  await expect(places(page).getByRole("listitem").first()).toContainText("Changed since the dream");
  await page.getByRole("button", { name: "Reword scales.md:9" }).click();
  await expect.poll(() => selection(page)).toEqual(["trusts `", "weighLorry"]);
  await page.keyboard.press("Escape");

  await open(page, "CLAUDE.md");
  await page.getByRole("button", { name: "Reword CLAUDE.md:3" }).click();
  await expect.poll(() => selection(page)).toEqual(["hrough `", "weighLorry"]);
  await applyEdit(page, "openGate");
  expect(readFileSync(join(mill.projectDir, "CLAUDE.md"), "utf8")).toContain("goes through `openGate` before");
});

test("a belief with no fix is one click from the editor, which opens only once", async ({ page, mill }) => {
  await page.goto(new URL("/", mill.url).href);
  await page.getByRole("link", { name: "Reword it: CLAUDE.md" }).click();
  await expect.poll(() => selection(page)).toEqual(["hrough `", "weighLorry"]);
  await applyEdit(page, "openGate");
  expect(readFileSync(join(mill.projectDir, "CLAUDE.md"), "utf8")).toContain("goes through `openGate` before");
  await page.reload();
  await expect(places(page)).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a record is folded away, and an older dream's commit shows its sentence", async ({ page, home, mill }) => {
  const hints = page.getByRole("button", { name: /^Drift hints \(1\)/ });
  await expect(hints).toHaveAttribute("aria-expanded", "false");
  await expect(rowOf(page, "diary.md")).toHaveCount(0);
  await hints.click();
  await open(page, "diary.md");
  await expect(places(page).locator("mark")).toHaveText("src/billing/tax.ts");

  const { references: _, ...dream } = DREAMS.read(home.workspace, mill.store.id, mill.run);
  const asOfOld = ({ spans: _, evidence, ...row }) => ({
    ...row,
    evidence: evidence.map(({ subject, time, lines, files, ...rest }) => rest),
  });
  const run = mill.run.replace(/^\d{4}/, "2999");
  DREAMS.write(home.workspace, mill.store.id, run, { ...dream, run, proposals: dream.proposals.map(asOfOld) });
  await page.reload();
  await open(page, "long.md");
  await expect(commit(page).locator("blockquote")).toContainText("changed `MAX_RETRIES` from 3 to 80");
  await expect(details(page).getByRole("link", { name: "Open note" })).toBeVisible();
  await expect(places(page)).toHaveCount(0);
});

test("a note marks how each reference stands, rendered and raw, and opens its place in the code", async ({
  page,
  mill,
}) => {
  const tally = `3 of 48 references hold at ${mill.idOf("HEAD")}, and 1 more is unknown`;
  await expect(page.getByText(tally)).toBeVisible();
  await page.goto(`${mill.url}/notes?path=mixed.md`);
  await expect(page.getByText(tally)).toBeVisible();
  await expect(page.getByRole("article")).toContainText(
    `3 of 4 references hold at ${mill.idOf("HEAD")}, and 1 more is unknown`,
  );
  const marked = (is) => page.locator(`[data-reference=${is}]`);
  for (const [view, link] of [
    ["Raw", "src/yard/gate.ts"],
    ["Rendered", "its code"],
  ]) {
    await page.getByRole("button", { name: view }).click();
    await expect(marked("holding")).toHaveText(["openGate", /^src\/yard\/?$/, link]);
    await expect(marked("changed")).toHaveText(["src/billing/tax.ts"]);
    await expect(marked("unknown")).toHaveText(["formatDistance"]);
    for (const [is, shape] of Object.entries({ holding: "solid", changed: "wavy", unknown: "dotted" }))
      await expect(marked(is).first()).toHaveCSS("text-decoration-style", shape);
  }
  await marked("unknown").focus();
  await expect(marked("unknown")).toHaveAccessibleDescription(/^Unknown\. This repository never had it/);
  await page.keyboard.press("Escape");
  await marked("changed").hover();
  await expect(page.getByRole("tooltip")).toContainText("moved src/billing/tax.ts to packages/billing/tax.ts");

  await marked("holding").first().click();
  const dialog = page.getByRole("dialog", { name: "src/yard/gate.ts:201" });
  await expect(dialog.locator("[aria-current]")).toHaveText("201export function openGate() {");
  await expect(dialog.locator("[aria-current]")).toBeInViewport();
  await expect(dialog).toContainText('return "[redacted]"');
  expect(await page.content()).not.toContain(fakeToken());
  await page.reload();
  await expect(dialog.locator("[aria-current]")).toBeInViewport();
  await page.keyboard.press("Escape");
  await marked("holding").nth(1).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText(["gate.ts", "limits.ts", "scales.ts"]);
  await page.getByRole("button", { name: "limits.ts" }).click();
  await expect(page.getByRole("dialog")).toContainText("MAX_RETRIES = 80");

  mill.git("mv", "packages/billing", "src/billing");
  mill.git("-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-m", "Move billing back");
  await page.goto(`${mill.url}/notes?path=mixed.md`);
  await expect(page.getByRole("article")).toContainText(`4 of 4 references hold at ${mill.idOf("HEAD")}`);
});

test("axe finds nothing serious in a drift row, a marked note or the code", async ({ page, mill }) => {
  const walk = async (look) => {
    for (const row of ["long.md", "moved src/billing/", "scales.md"]) {
      await open(page, row);
      await expect(commit(page)).toBeVisible();
      await settleDrawn(page);
      await look(row);
    }
    for (const view of ["rendered", "raw"]) {
      await page.goto(`${mill.url}/notes?path=mixed.md&view=${view}`);
      await page.locator("[data-reference=changed]").focus();
      await expect(page.getByRole("tooltip")).toBeVisible();
      await look(view);
    }
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toContainText("taxOn");
    await look("the code");
  };
  expect(await faultsOn(page, walk)).toEqual([]);
});

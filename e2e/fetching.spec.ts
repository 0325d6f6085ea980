import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { largeScenario } from "./large-home";
import { openTab, test } from "./product";

test("the next row's diff, and that of the row under the pointer, are there before they are opened", async ({
  page,
  home,
  serve,
}) => {
  const scenario = largeScenario({ notes: 15, unlisted: 3 });
  const { store, proposals } = home.json("dream", "--project", home.addProject("aviary", scenario).projectDir);
  const answered = new Set();
  page.on("response", (answer) => answer.url().endsWith("/diffs") && answered.add(answer.request().postData()));
  await page.goto(`${(await serve()).url}stores/${store.id}?row=${proposals[0].parts[0].choice.group}`);
  const rows = page.getByRole("table", { name: "Proposals" }).locator("tr[aria-current]").filter({ hasText: ".md" });
  await expect.poll(() => answered.size).toBe(2);
  await rows.nth(2).hover();
  await expect.poll(() => answered.size).toBe(3);

  // From here on the server is never heard again.
  await page.route("**/diffs", () => {});
  const expectDiffOf = async (at) => {
    const [file] = /\S+\.md/.exec(await rows.nth(at).getByRole("button").innerText());
    await expect(page.locator(".diff table")).toContainText(file);
  };
  await page.keyboard.press("j");
  await expectDiffOf(1);
  await rows.nth(2).getByRole("button").click();
  await expectDiffOf(2);
});

test("a tick of the open row needs no wait, and one that was foreseen long ago is checked before Apply", async ({
  page,
  home,
  serve,
}) => {
  const { projectDir, memoryDir } = home.addProject("aviary", largeScenario({ notes: 13, unlisted: 1 }));
  const { store } = home.json("dream", "--project", projectDir);
  await page.clock.install();
  let answers = 0;
  page.on("response", (answer) => answer.url().endsWith("/preview") && answers++);
  await page.goto(`${(await serve()).url}stores/${store.id}`);
  await expect.poll(() => answers).toBe(2);
  const apply = page.locator("footer").getByRole("button").last();
  const before = await apply.innerText();

  const held = [];
  await page.route("**/preview", (route) => held.push(route));
  await page.clock.fastForward(10_000);
  appendFileSync(join(memoryDir, "MEMORY.md"), "A line that came later.\n");
  await page.keyboard.press("x");
  await expect(apply).not.toHaveText(before);
  await expect(apply).toBeDisabled();
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await apply.click();
  await expect
    .poll(() => readFileSync(join(memoryDir, "MEMORY.md"), "utf8").split("](").length - 1)
    .toBeGreaterThan(12);
});

test("a search gives its newest turns first, and all the others as the list is scrolled", async ({
  page,
  home,
  serve,
}) => {
  const { projectDir } = home.addProject("aviary", largeScenario({ notes: 2, turns: 700 }));
  const { store } = home.json("dream", "--project", projectDir);
  await page.goto(`${(await serve()).url}stores/${store.id}`);
  await openTab(page, "Conversations");
  const first = page.waitForResponse(/\/search\?/);
  await page.getByRole("searchbox").fill("message");
  expect(await (await first).json()).toHaveLength(50);

  const results = page.getByRole("navigation", { name: "Search results" });
  await expect(results.getByRole("button").first()).toContainText("message 699 ");
  await expect(async () => {
    await results.evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(results.getByRole("button").last()).toContainText("message 0 ", { timeout: 300 });
  }).toPass();
});

import { expect } from "@playwright/test";
import { openTab, test } from "./product";

/** Escape and then a key with no frame between them, as a busy machine delivers two quick keys. */
const escapeThen = (page, key) =>
  page.getByRole("dialog").evaluate(async (dialog, key) => {
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
    await Promise.resolve();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ...key }));
    // By the second frame, a late `close` has done what it would.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, key);

test("a key that follows Escape at once opens its dialog, and the dialog stays", async ({ page, dreamt: _ }) => {
  await openTab(page, "Still true?");
  await page.getByRole("button", { name: /^Fix/ }).click();
  await escapeThen(page, { key: "r" });
  await expect(
    page
      .getByRole("dialog", { name: /^Retire/ })
      .locator(".diff")
      .first(),
  ).toBeVisible();
});

for (const [name, key] of [
  ["Keys", { key: "?" }],
  ["Command palette", { key: "k", ctrlKey: true }],
])
  test(`a key that follows Escape from the palette at once opens its dialog: ${name}`, async ({ page, serve }) => {
    await page.goto((await serve()).url);
    await page.getByText("No memory on this machine yet").waitFor();
    await page.keyboard.press("Control+k");
    await escapeThen(page, key);
    await expect(page.getByRole("dialog", { name })).toBeVisible();
  });

test("a draft that you keep outlasts any number of Escapes, and goes once you agree", async ({ page, dreamt: _ }) => {
  await openTab(page, "Still true?");
  await page.getByRole("button", { name: /^Fix/ }).click();
  const text = page.getByRole("dialog").getByRole("textbox");
  await text.fill("Half a thought");
  let asked = 0;
  page.on("dialog", (question) => (++asked <= 3 ? question.dismiss() : question.accept()));
  // Nothing may touch the page between these: the browser lets only the first of a run be refused.
  for (let presses = 1; presses <= 3; presses++) {
    await page.keyboard.press("Escape");
    await page.waitForTimeout(200);
  }
  await expect(text).toHaveValue("Half a thought");
  await expect(text).toBeFocused();
  while (asked < 4) await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("Escape asks before it discards a question that you have begun", async ({ page, dreamt: _ }) => {
  await openTab(page, "Recall");
  await page.getByRole("button", { name: "Add a question" }).click();
  const answer = page.getByRole("textbox", { name: "Reference answer" });
  await answer.fill("Half a thought");
  const asked = page.waitForEvent("dialog").then((question) => question.dismiss());
  await page.keyboard.press("Escape");
  await asked;
  await expect(answer).toHaveValue("Half a thought");
});

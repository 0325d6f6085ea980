import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { writeFiles } from "@/server/testing/scratch-home";
import { rowOf, test } from "./product";

test("with no memory, the first page says why and offers the demo", async ({ page, serve, home }) => {
  await page.goto((await serve()).url);
  await expect(page.getByText("No memory on this machine yet")).toBeVisible();
  await page.getByRole("button", { name: "Try the demo" }).click();
  await page.waitForURL(/\/stores\//);
  await expect(page.getByRole("navigation", { name: "Store" })).toBeVisible();
  await page.getByRole("main").getByRole("button", { name: "Dream" }).click();
  await expect(rowOf(page, "staging-database.md")).toBeVisible();
  expect(existsSync(join(home.dataDir, "stores"))).toBe(false);
});

test("the demo command serves a sample that goes with the process", async ({ page, serve }) => {
  const { url, stop } = await serve("demo");
  const { stores } = await (await page.request.get(`${url}api/overview`)).json();
  const { store } = stores.find((each) => each.store.name === "trailhead");
  expect(existsSync(store.memoryDir)).toBe(true);
  await page.goto(`${url}patterns`);
  await expect(page.getByRole("navigation", { name: "Patterns" })).toContainText(
    /Suggested rule.*(?:Shared blocker|Conflicting rules).*Watch/,
  );
  await stop();
  expect(existsSync(store.memoryDir)).toBe(false);
});

test("any folder can be added, and a wrong path is explained", async ({ page, serve, home }) => {
  writeFiles(join(home.homeDir, "vault"), { "index.md": "[[idea]]", "idea.md": "An idea." });
  await page.goto((await serve()).url);
  await page.getByRole("button", { name: "Add a folder" }).click();
  await page.getByLabel("Folder of notes").fill("~/valut");
  const survey = page.getByRole("region", { name: "What was found" });
  await expect(survey).toContainText("valut is not a folder");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/valut is not a folder.*Check the path\.$/);
  await expect(survey).not.toContainText("is not a folder");
  await page.getByLabel("Folder of notes").fill("~/vault");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "vault" })).toBeVisible();
});

test("a taken port gets a clear message", async ({ serve, home }) => {
  const { port } = new URL((await serve()).url);
  expect(home.run("--port", port, "--no-open")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  });
});

import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { note } from "@/lib/testing/memory";
import { REDACTED } from "@/lib/text/secrets";
import { hashOf } from "@/server/storage/blobs";
import { plantProject, runEveryCommand } from "@/server/testing/planted";
import { readTree } from "@/server/testing/scratch-home";
import { applyButton, openTab, rowOf, test } from "./product";
import { callOf, ROUTES, realIds, send } from "./routes";
import { visitEveryScreen } from "./screens";

/** By place, the part of each secret that would give it away, whatever was cut from it or done to its case. */
const planted = new Map();

function valueFor(place) {
  const value = Buffer.from(hashOf(place), "hex").toString("base64").replace(/\W/g, "").slice(0, 34);
  planted.set(place, value.slice(0, 12).toLowerCase());
  return value;
}

const token = (place) => ["ghp", valueFor(place)].join("_");
/** Known only by the label before it. */
const password = (place) => `DB_PASSWORD=${valueFor(place).slice(0, 12).toLowerCase()}`;
const strong = (place) => `${valueFor(place).slice(0, 12)}4!`;

/** Saved records name their files, as backups do. */
const isFileName = (place) => place === "file name";

const ofOtherKinds = () => `-- memory/database.md --
${note("database", `The database takes \`${password("labelled in a note")}\`.\n\nIt is at postgres://app:${valueFor("in an address")}@db/app since yesterday.`)}-- memory/signing.md --
${note("signing", ["-----BEGIN PRIVATE", " KEY-----\n", valueFor("key"), "\n", valueFor("key, line 2"), "\n-----END PRIVATE KEY-----"].join(""))}-- memory/repeats.md --
${note("repeats", `Sign in with ${strong("labelled in a table")}.\n\n| User | Password |\n|---|---|\n| ops | ${strong("labelled in a table")} |`)}-- project/config.env --
${password("labelled in a project file")}
-- session 2026-04-12T09:00:00Z --
@write database.md
@read signing.md
@user try ${strong("labelled in a table")}
@user no, the database takes ${password("labelled in a turn")} now
`;

test("a planted secret appears in no page, response, output, log, index, dream or prompt", async ({ home, page }) => {
  const project = await plantProject(home, token, { more: ofOtherKinds() });
  const leaks = new Set();
  const masked = [];
  const search = (where, text, isExcused = () => false) => {
    if (text.includes(REDACTED)) masked.push(where);
    const folded = text.toLowerCase();
    for (const [place, value] of planted)
      if (folded.includes(value) && !isExcused(place)) leaks.add(`${place} in ${where}`);
  };

  for (const { call, text } of await runEveryCommand(home, project, token)) search(call.join(" "), text);

  const server = home.start("--port", "0", "--no-open", "--json");
  const closed = once(server, "close");
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (log += chunk));
  try {
    const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
    const known = await realIds(url);
    const ask = async (path) => JSON.parse((await send(url, { path: `/api/stores/${known.store}${path}` })).text);
    const { proposals } = await ask(`/dreams/${known.run}`);
    const variants = [
      { ids: proposals.filter(({ choice }) => choice?.recommended !== false).map(({ id }) => id) },
      { path: "CLAUDE.md" },
      ...proposals.map(({ id }) => ({ id, ids: [id] })),
      ...(await ask("/notes")).map(({ path }) => ({ path })),
      ...(await ask("/sessions")).sessions.map(({ session }) => ({ session })),
      ...(await ask("/history")).map(({ id }) => ({ backup: id })),
    ];
    const reading = ROUTES.filter(
      ({ method, pattern }) => method === "GET" || /(?:preview|diffs|context)$/.test(pattern),
    );
    for (const route of reading) {
      const calls = variants.map((variant) => JSON.stringify(callOf(route, { ...known, ...variant })));
      for (const call of new Set(calls)) search(route.pattern, (await send(url, JSON.parse(call))).text);
    }
    await visitEveryScreen(page, { url, known }, async () => search(page.url(), page.url() + (await page.content())));
  } finally {
    server.kill();
    project.api.close();
    await closed;
  }
  search("the log", log);
  // A later turn, and the second reader's prompt, hold the model's own words.
  for (const { job, body } of project.api.requests)
    search(`a ${job} prompt`, JSON.stringify(body), (place) => place.startsWith("model's"));

  const stored = Object.entries(readTree(home.dataDir));
  const isCopy = ([path]) => path.startsWith("blobs/");
  for (const [path, { bytes }] of stored.filter((file) => !isCopy(file)))
    search(path, bytes, (place) => !path.startsWith("cache/") && isFileName(place));
  expect([...leaks]).toEqual([]);
  // Each kind of place was given a secret, and holds its mask.
  for (const kind of [
    /^said/,
    /^dream/,
    /^http/,
    /\/diffs$/,
    /\/note$/,
    /investigate prompt/,
    /^cache/,
    /^stores.*dreams/,
  ])
    expect(masked).toContainEqual(expect.stringMatching(kind));

  // Backups do hold the exact bytes, so nobody else may read anything in the data folder.
  expect(stored.filter(isCopy).some(([, { bytes }]) => bytes.includes(token("note body")))).toBe(true);
  const paths = ["", ...readdirSync(home.dataDir, { recursive: true })];
  expect(paths.filter((path) => statSync(join(home.dataDir, path)).mode & 0o077)).toEqual([]);
});

test("a note whose name holds a secret is opened, edited and renamed, and the secret is then forgotten", async ({
  home,
  serve,
  page,
}) => {
  const secret = token("a name");
  const { memoryDir } = home.addProject(
    "app",
    `-- memory/MEMORY.md --\n- [Deploys](deploy-${secret}.md) — when they run\n-- memory/deploy-${secret}.md --\n${note("deploys", `Deploys run on Fridays, with ${secret}.`)}`,
  );
  const isInData = () => Object.values(readTree(home.dataDir)).some(({ bytes }) => bytes.includes(secret));
  const first = await serve();
  await page.goto(first.url);
  await page.getByRole("button", { name: "Dream app" }).click();
  await openTab(page, "Notes");
  await page.getByText("Deploys", { exact: true }).first().click();
  await expect(page).toHaveURL(/path=deploy-%5Bredacted-/);

  // The link outlives the server that gave it out.
  await first.stop();
  await page.goto(page.url().replace(first.url, (await serve()).url));
  await expect(page.getByText("Deploys run on Fridays, with [redacted].")).toBeVisible();
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  const dialog = page.getByRole("dialog");
  const editor = dialog.getByRole("textbox", { name: "Text" });
  await editor.fill((await editor.inputValue()).replace("name: deploys", "name: releases"));
  await dialog.getByRole("button", { name: "Preview" }).click();
  await dialog.getByRole("button", { name: /^Apply to/ }).click();
  await expect(dialog).toBeHidden();
  expect(readTree(memoryDir)[`deploy-${secret}.md`].bytes).toMatch(new RegExp(`name: releases.*${secret}`, "s"));

  await openTab(page, "Review");
  for (const words of ["name holds a secret", "This holds a secret"])
    await rowOf(page, words).getByRole("checkbox").check();
  await applyButton(page).click();
  await expect(page.getByText("took 1 secret out of the notes")).toBeVisible();
  expect(Object.keys(readTree(memoryDir))).toEqual(["MEMORY.md", "deploy-removed.md"]);
  await openTab(page, "History");
  // Review has the same button until History is drawn.
  await expect(page.getByRole("navigation", { name: "Backups" })).toBeVisible();
  await page.getByRole("button", { name: "Forget it" }).click();
  expect([isInData(), (await page.content()).includes(secret)]).toEqual([true, false]);
  await page.getByRole("button", { name: "Erase for good" }).click();
  await expect(page.getByText(/^Erased from \d+ places/)).toBeVisible();
  expect(isInData()).toBe(false);
  await page.getByRole("button", { name: "Restore", exact: true }).click();
  await expect(page.getByText("Restored 3 files.")).toBeVisible();
  expect(readTree(memoryDir)["MEMORY.md"].bytes).toMatch(/\(deploy-ERASED_\w+\.md\)/);
});

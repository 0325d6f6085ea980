import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { note } from "@/lib/testing/memory";
import { REDACTED } from "@/lib/text/secrets";
import { hashOf } from "@/server/storage/blobs";
import { plantProject, runEveryCommand } from "@/server/testing/planted";
import { readTree } from "@/server/testing/scratch-home";
import { test } from "./product";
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

/** A note is addressed by its file name, so pages, JSON and records hold that. Text output and prompts do not. */
const isFileName = (place) => place === "file name";

const ofOtherKinds = () => `-- memory/database.md --
${note("database", `The database takes \`${password("labelled in a note")}\`.\n\nIt is at postgres://app:${valueFor("in an address")}@db/app since yesterday.`)}-- memory/signing.md --
${note("signing", ["-----BEGIN PRIVATE", " KEY-----\n", valueFor("key"), "\n", valueFor("key, line 2"), "\n-----END PRIVATE KEY-----"].join(""))}-- project/config.env --
${password("labelled in a project file")}
-- session 2026-04-12T09:00:00Z --
@write database.md
@read signing.md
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

  for (const { call, text } of await runEveryCommand(home, project, token))
    search(call.join(" "), text, (place) => call.includes("--json") && isFileName(place));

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
      ({ method, pattern }) => method === "GET" || /(?:preview|diffs|sight)$/.test(pattern),
    );
    for (const route of reading) {
      const calls = variants.map((variant) => JSON.stringify(callOf(route, { ...known, ...variant })));
      for (const call of new Set(calls)) search(route.pattern, (await send(url, JSON.parse(call))).text, isFileName);
    }
    await visitEveryScreen(page, { url, known }, async () => search(page.url(), await page.content(), isFileName));
  } finally {
    server.kill();
    project.api.close();
    await closed;
  }
  search("the log", log);
  // A request for repair holds the model's own answer.
  for (const { job, body } of project.api.requests)
    search(`a ${job} prompt`, JSON.stringify(body), (place) => place.startsWith("model's"));

  const stored = Object.entries(readTree(home.dataDir));
  const isCopy = ([path]) => path.startsWith("blobs/");
  for (const [path, { bytes }] of stored.filter((file) => !isCopy(file)))
    search(path, bytes, (place) => !path.startsWith("cache/") && isFileName(place));
  expect([...leaks]).toEqual([]);
  // Each kind of place was given a secret, and holds its mask.
  for (const kind of [/^said/, /^dream/, /^http/, /\/diffs$/, /\/note$/, /review prompt/, /^cache/, /^stores.*dreams/])
    expect(masked).toContainEqual(expect.stringMatching(kind));

  // Backups do hold the exact bytes, so nobody else may read anything in the data folder.
  expect(stored.filter(isCopy).some(([, { bytes }]) => bytes.includes(token("note body")))).toBe(true);
  const paths = ["", ...readdirSync(home.dataDir, { recursive: true })];
  expect(paths.filter((path) => statSync(join(home.dataDir, path)).mode & 0o077)).toEqual([]);
});

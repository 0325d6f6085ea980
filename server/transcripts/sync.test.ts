import { appendFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { once } from "@/lib/collections";
import { fakeToken } from "@/lib/testing/memory";
import { scratchHome } from "../testing/harness";
import { readTree, writeFiles } from "../testing/scratch-home";
import { conversationsOf } from "./evidence";
import { discardIndex, indexPath, select } from "./index-file";
import { scopeOf } from "./ownership";
import { searchTurns } from "./search";
import { readSession } from "./sessions";
import { syncTranscripts } from "./sync";
import { findSaid } from "./turns";

const line = (uuid, content, more) =>
  `${JSON.stringify({ type: "user", uuid, cwd: "/app", timestamp: "2026-04-01T09:00:00Z", message: { content }, ...more })}\n`;

function setUp(files) {
  const home = scratchHome();
  const folder = writeFiles(join(home.claudeDir, "projects", "-app"), files);
  const scope = () => scopeOf(home.workspace, "all");
  return {
    home,
    scope,
    path: (name) => join(folder, name),
    sync: () => syncTranscripts(home.workspace, () => {}),
    said: () => findSaid(scope(), 0).map(({ text }) => text),
    search: (query, since) => searchTurns(scope(), query, { since, limit: 10 }).map(({ uuid }) => uuid),
  };
}

test("reads only the new bytes, and waits for a line that is still being written", async () => {
  const { path, sync, said } = setUp({ "a.jsonl": line("1", "one") });
  await sync();
  const second = line("2", "two\u2028halves");
  appendFileSync(path("a.jsonl"), second.slice(0, 20));
  expect(await sync()).toMatchObject({ bytesRead: 20, skippedLines: 1 });
  appendFileSync(path("a.jsonl"), second.slice(20));
  expect(await sync()).toMatchObject({ bytesRead: Buffer.byteLength(second), skippedLines: 0 });
  expect(await sync()).toMatchObject({ bytesRead: 0 });
  expect(said()).toEqual(["one", "two\u2028halves"]);
});

test("a turn without a time takes that of the record before it, or else the file's", async () => {
  const undated = { timestamp: undefined };
  const { path, sync, scope } = setUp({
    "a.jsonl": line("1", "x", undated) + line("2", "y") + line("3", "z", undated),
  });
  utimesSync(path("a.jsonl"), new Date("2026-03-01"), new Date("2026-03-01"));
  await sync();
  expect(findSaid(scope(), 0).map(({ time }) => time.slice(0, 10))).toEqual(["2026-03-01", "2026-04-01", "2026-04-01"]);
});

test("what the user rewound past is no evidence, and a repeated record is no rewind", async () => {
  const { sync, scope, said } = setUp({
    "a.jsonl": [
      line("1", "kept", { parentUuid: "0" }),
      line("1", "kept", { parentUuid: "0" }),
      line("2", "taken back", { parentUuid: "a" }),
      line("3", "and its sequel", { parentUuid: "b" }),
      line("4", "in its place", { parentUuid: "a" }),
    ].join(""),
  });
  await sync();
  const conversations = conversationsOf(scope());
  expect(conversations.said.map(({ text }) => text)).toEqual(["kept", "in its place"]);
  expect(conversations.turnsAt("a", "2")).toEqual([]);
  expect(said()).toHaveLength(4);
});

test("counts what it skips and reads on", async () => {
  const { sync, said } = setUp({ "a.jsonl": `{"torn\n{"type":"hologram"}\n\n${line("1", "one")}`, "empty.jsonl": "" });
  expect(await sync()).toMatchObject({ files: 2, tornLines: 1, unknownRecords: 1, skippedLines: 2 });
  expect(said()).toEqual(["one"]);
});

test("finds the user's words beside megabytes of tool output", async () => {
  const output = { type: "tool_result", content: "x".repeat(9_000_000) };
  const { sync, said } = setUp({
    "a.jsonl": line("1", [output]) + line("2", [output, { type: "text", text: "and tag it" }]),
  });
  await sync();
  expect(said()).toEqual(["and tag it"]);
});

test("a fork counts once, as typed, and outlives its original", async () => {
  const { path, sync, said } = setUp({
    "a.jsonl": line("1", "one", { entrypoint: "sdk-cli" }),
    "b.jsonl": line("1", "one"),
    "c.jsonl": line("1", "one"),
  });
  await sync();
  expect(said()).toEqual(["one"]);
  rmSync(path("b.jsonl"));
  await sync();
  expect(said()).toEqual(["one"]);
});

test("history.jsonl speaks once the transcript is gone", async () => {
  const { home, path, scope, sync } = setUp({ "a.jsonl": line("1", "one") });
  writeFiles(home.claudeDir, {
    "history.jsonl": '{"display":"one","timestamp":1775034000000,"project":"/app","sessionId":"a"}\n',
  });
  await sync();
  expect(findSaid(scope(), 0)).toMatchObject([{ uuid: "1" }]);
  rmSync(path("a.jsonl"));
  await sync();
  expect(findSaid(scope(), 0)).toMatchObject([{ uuid: null, session: "a", text: "one" }]);
});

test("a rewritten transcript is read again, and a damaged index rebuilds itself", async () => {
  const { home, path } = setUp({ "a.jsonl": line("1", "one") });
  const said = () => home.json("said", "all").turns.map(({ text }) => text);
  expect(said()).toEqual(["one"]);
  writeFileSync(path("a.jsonl"), line("2", "another and longer"));
  expect(said()).toEqual(["another and longer"]);
  for (const suffix of ["", "-wal"]) writeFileSync(indexPath(home.workspace) + suffix, "not a database".repeat(100));
  expect(said()).toEqual(["another and longer"]);
});

test("a secret never reaches the data folder", async () => {
  const { home, sync, said } = setUp({ "a.jsonl": line("1", `take ${fakeToken()}`) });
  await sync();
  expect(said()).toEqual(["take [redacted]"]);
  expect(JSON.stringify(readTree(home.dataDir)).toLowerCase()).not.toContain(fakeToken().slice(4).toLowerCase());
});

test("search takes any text as words, in any script", async () => {
  const { sync, search } = setUp({
    "a.jsonl":
      line("1", "open foo-bar.ts NEAR the café") +
      line("2", "数据库端口是五四三二", { timestamp: "2026-05-01T00:00:00Z" }),
  });
  await sync();
  expect(["foo-bar.ts", "cafe NEAR", "端口", "口端", '"the open"', '* " ('].map((query) => search(query))).toEqual([
    ["1"],
    ["1"],
    ["2"],
    [],
    [],
    [],
  ]);
  expect(search("open", "2026-04-15")).toEqual([]);
  expect([search("caf"), search('"caf"')]).toEqual([["1"], []]);
});

test("a long session opens at the page of the cited turn", async () => {
  const { scope, sync } = setUp({
    "a.jsonl": Array.from({ length: 450 }, (_, at) => line(`u${at}`, `turn ${at}`)).join(""),
  });
  await sync();
  const page = readSession(scope(), "a", { at: "u333" });
  expect([page.total, page.turns[333 - page.offset].text]).toEqual([450, "turn 333"]);
});

test("a word that thousands of turns hold gives the newest, each once", async () => {
  const at = (minute) => ({ timestamp: new Date(Date.UTC(2026, 3, 1, 0, (minute * 7) % 2000)).toISOString() });
  const turns = Array.from({ length: 2000 }, (_, minute) => line(`${(minute * 7) % 2000}`, "kettle", at(minute))).join(
    "",
  );
  const { sync, search } = setUp({ "a.jsonl": turns, "fork.jsonl": turns, "b.jsonl": line("x", "teapot") });
  await sync();
  expect(search("kettle")).toEqual(Array.from({ length: 10 }, (_, back) => `${1999 - back}`));
  expect(search("kettle", "2026-04-02T09:17:00Z")).toEqual(["1999", "1998"]);
});

test("a sync that stops half way through a file keeps nothing twice", async () => {
  const output = line("out", [{ type: "tool_result", content: "x".repeat(3_000_000) }]);
  const { home, sync, said } = setUp({
    "a.jsonl": ["one", "two", "three", "four"].map((word) => line(word, word) + output).join(""),
  });
  const stop = ({ fraction }) => {
    if (fraction > 0.5) throw new Error("stopped");
  };
  await expect(syncTranscripts(home.workspace, stop)).rejects.toThrow("stopped");
  await sync();
  expect(said()).toEqual(["one", "two", "three", "four"]);
});

test("a home large enough for several threads is read whole and in order, and so is its tool output", () => {
  const home = scratchHome();
  const { projectDir, memoryDir } = home.addProject(
    "kiosk",
    `-- memory/MEMORY.md --\n- [Key](key.md)\n-- memory/key.md --\nHello.\n`,
  );
  const record = (uuid, content) => line(uuid, content, { cwd: projectDir });
  const output = (uuid, text) => record(uuid, [{ type: "tool_result", tool_use_id: uuid, content: text }]);
  const words = Array.from({ length: 160 }, (_, at) => `turn ${at}`);
  const filler = (at) => `${"→ a line of output\n".repeat(at % 50 === 7 ? 300_000 : 30_000)}`;
  const lines = words.map(
    (word, at) => record(word, word) + output(`out ${at}`, filler(at) + (at === 150 ? fakeToken() : "")),
  );
  const text = `${lines.join("")}{"torn\n`;
  writeFileSync(join(memoryDir, "..", "long.jsonl"), text);
  expect(home.json("sync")).toMatchObject({ bytesRead: Buffer.byteLength(text), turns: words.length, tornLines: 1 });
  expect(home.json("said", "--project", projectDir).turns.map((turn) => turn.text)).toEqual(words);
  const { findings } = home.json("dream", "--project", projectDir);
  expect(findings.filter(({ kind }) => kind === "secret")).toHaveLength(1);
  const leaks = select(home.workspace, "SELECT uuid FROM turns WHERE kind = 'leak'");
  expect(leaks.map(({ uuid }) => uuid)).toEqual(["out 150"]);
});

test.each(["a.jsonl", "b.jsonl"])("%s, rewritten during a sync, is read anew by the next", async (name) => {
  const output = (age) => line("out", [{ type: "tool_result", content: age.repeat(1_000_000) }]);
  const turns = (age, uuids) => uuids.map((uuid) => line(`${name} ${uuid}`, `${age} ${uuid}`) + output(age)).join("");
  const { home, path, sync, said } = setUp({ "a.jsonl": "", "b.jsonl": "" });
  writeFileSync(path(name), turns("old", [1]));
  await sync();
  appendFileSync(path(name), turns("old", [2, 3, 4]));
  if (name === "b.jsonl") appendFileSync(path("a.jsonl"), output("any"));
  await syncTranscripts(
    home.workspace,
    once(() => writeFileSync(path(name), turns("new", [1, 2, 3, 4]))),
  );
  await sync();
  expect(said()).toEqual(["new 1", "new 2", "new 3", "new 4"]);
});

test("a store's conversations follow each sync, and an index that is built anew", async () => {
  const { home, path, sync } = setUp({ "a.jsonl": line("1", "one") });
  const store = { kind: "project", projectDir: "/app", memoryDir: path("memory") };
  const said = () => findSaid(scopeOf(home.workspace, [store]), 0).map(({ text }) => text);
  expect(said()).toEqual([]);
  await sync();
  expect(said()).toEqual(["one"]);
  writeFileSync(path("b.jsonl"), line("2", "two"));
  await sync();
  expect(said()).toEqual(["one", "two"]);
  writeFileSync(path("c.jsonl"), line("3", "three"));
  discardIndex(home.workspace);
  await sync();
  expect(said()).toEqual(["one", "two", "three"]);
});

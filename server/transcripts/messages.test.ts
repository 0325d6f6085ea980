import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LATEST } from "@/lib/conversation/conversations";
import { readMessage } from "@/lib/conversation/reading";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { conversationsOf } from "./evidence";
import { openForWriting, select } from "./index-file";
import { openMessages } from "./messages";
import { scopeOf } from "./ownership";
import { syncTranscripts } from "./sync";

const record = (type, content, at) =>
  `${JSON.stringify({ type, uuid: `u${at}`, cwd: "/app", timestamp: new Date(1e12 + at * 1000).toISOString(), message: { content } })}\n`;
const typed = (text, at) => record("user", text, at);

async function setUp(lines) {
  const { workspace, claudeDir } = scratchHome();
  const path = join(writeFiles(join(claudeDir, "projects", "-app"), { "a.jsonl": lines.join("") }), "a.jsonl");
  const sync = () => syncTranscripts(workspace, () => {});
  const read = async () => {
    await sync();
    const messages = openMessages(scopeOf(workspace, "all"));
    const all = messages.read();
    await messages.keep(() => {});
    return all;
  };
  await sync();
  return { workspace, path, read, sync, kept: () => select(workspace, "SELECT turn FROM readings").length };
}

test("a dream gets the latest messages, and of the older ones those that still matter", async () => {
  const old = ["the port is 5432, not 5433", "tidy the footer", "remember that invoices round up"];
  const { read } = await setUp([...old, ...Array(LATEST.messages).fill("go on")].map(typed));
  const first = await read();
  expect(first.map(({ text }) => text).slice(0, 3)).toEqual([old[0], old[2], "go on"]);
  expect(first).toHaveLength(LATEST.messages + 2);
  expect(await read()).toEqual(first);
});

test("of too many older corrections, the oldest go", async () => {
  const old = Array.from({ length: LATEST.lasting + 2 }, (_, at) => `the port is ${6000 + at}, not 5433`);
  const { read } = await setUp([...old, ...Array(LATEST.messages).fill("go on")].map(typed));
  const first = await read();
  expect(first.map(({ text }) => text).filter((text) => text !== "go on")).toEqual(old.slice(2));
  expect(await read()).toEqual(first);
});

test("each of so many messages that other threads read them gets its own reading", () => {
  const home = scratchHome();
  const { projectDir, memoryDir } = home.addProject("kiosk", "-- memory/MEMORY.md --\n");
  const texts = Array.from({ length: 420 }, (_, at) => `${"Look at the page. ".repeat(20 + (at % 41))}Always tidy it.`);
  writeFiles(join(memoryDir, ".."), { "a.jsonl": texts.map(typed).join("") });
  home.json("dream", "--project", projectDir);
  const kept = select(home.workspace, "SELECT reading FROM readings ORDER BY turn");
  expect(kept.map(({ reading }) => JSON.parse(reading))).toEqual(texts.map(readMessage));
});

test("a message that is masked after it was read ahead is read again", async () => {
  const { workspace } = await setUp([typed("Log in with correcthorsebattery. Tidy the footer.", 0)]);
  const messages = openMessages(scopeOf(workspace, "all"));
  await messages.readAhead(() => {});
  const masked = "Log in with [redacted]. Tidy the footer.";
  openForWriting(workspace).run("UPDATE turns SET text = ?", masked);
  expect(messages.read()[0].reading).toEqual(readMessage(masked));
});

test("a message is read once, and again only if its text or the build has changed", async () => {
  const { workspace, path, read, sync, kept } = await setUp([typed("tidy the footer", 0)]);
  const [{ reading }] = await read();
  const database = openForWriting(workspace);
  const plant = () => database.run("UPDATE readings SET reading = '{}'");
  plant();
  appendFileSync(path, typed("tidy the header", 1));
  expect((await read()).map((each) => each.reading)).toEqual([{}, reading]);
  database.run("UPDATE readings SET build = 'another'");
  expect((await read())[0].reading).toEqual(reading);
  plant();
  database.run("UPDATE turns SET text = 'tidy the margin'");
  expect((await read())[0].reading).toEqual(reading);
  rmSync(path);
  await sync();
  expect(kept()).toBe(0);
});

test("the calls on a store's notes are found in a folder of any name", async () => {
  const reads = ["/home/Dev's notes/a.md", "/app/docs/b.md", "/c/memory/c.md"].map((file_path, at) =>
    record("assistant", [{ type: "tool_use", id: `t${at}`, name: "Read", input: { file_path } }], at),
  );
  const { workspace } = await setUp(reads);
  const found = (root) => conversationsOf(scopeOf(workspace, "all"), root).calls.map(({ uuid }) => uuid);
  expect(found("/home/Dev's notes")).toEqual(["u0", "u2"]);
  expect(found("")).toEqual(["u2"]);
});

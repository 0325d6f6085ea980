import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fakeToken } from "@/lib/testing/memory";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { called, claude, timeAt, transcript, user } from "../testing/transcripts";
import { scopeOf } from "./ownership";
import { searchTurns } from "./search";
import { listSessions, readSession } from "./sessions";
import { syncTranscripts } from "./sync";
import { readToolOutput, searchToolOutput } from "./tool-output";

async function synced(files) {
  const home = scratchHome();
  writeFiles(
    join(home.claudeDir, "projects", "-app"),
    Object.fromEntries(Object.entries(files).map(([name, records]) => [name, transcript("/app", records)])),
  );
  await syncTranscripts(home.workspace, () => {});
  const scope = scopeOf(home.workspace, "all");
  return {
    home,
    scope,
    texts: (query, options) => searchTurns(scope, query, { limit: 0, ...options }).map(({ text }) => text),
    outputs: (query, options, report = () => {}) => searchToolOutput(scope, query, { limit: 0, ...options }, report),
  };
}

const said = (texts) => texts.map((text, minute) => user(minute, text));

test("a term with punctuation is found as typed, and so are words of any script", async () => {
  const found = {
    "--model": "run it with --model",
    ".env": "it is in .env",
    in_progress: "the state is in_progress",
    "C++": "port it to C++",
    "??": "use a ?? b",
    ฐานข้อมูล: "ย้ายฐานข้อมูลวันนี้",
    काम: "यह काम करो",
    포트: "포트는 닫혔다".normalize("NFD"),
    api: "新しいＡＰＩを使う",
    shipped: "shipped🥳",
  };
  const near = ["which model?", "the env is broken", "work in progress", "port it to C#", "यह कम है"];
  const { texts } = await synced({ "a.jsonl": said([...Object.values(found), ...near]) });
  for (const [query, text] of Object.entries(found)) expect(texts(query)).toEqual([text]);
});

test("the limit counts hits, however many newer turns only have the words", async () => {
  const near = Array.from({ length: 1700 }, (_, at) => user(3 + (at >> 3), "a model", { uuid: `near ${at}` }));
  const { texts } = await synced({ "a.jsonl": [...said(["--model 1", "--model 2", "--model 3"]), ...near] });
  expect(texts("--model", { limit: 2 })).toEqual(["--model 3", "--model 2"]);
  expect(texts("--model", { until: timeAt(2) })).toEqual(["--model 2", "--model 1"]);
  expect(texts("model", { limit: 1701 })).toHaveLength(1701);
});

const WITH_SUBAGENT = {
  "a.jsonl": [
    user(0, "look around"),
    ...called(1, "Agent", { prompt: "Find the kiln" }, "done"),
    ...called(2, "Bash", { command: "ls" }, "a"),
  ],
  "a/subagents/agent-1.jsonl": [
    user(3, "Find the kiln", { isSidechain: true }),
    ...called(4, "Bash", { command: "grep -r oven" }, "shed/firing.md"),
    claude(5, "It is in the shed."),
  ],
};

test("a hit in a subagent's transcript opens that transcript, with the way back to its call", async () => {
  const { scope, outputs } = await synced(WITH_SUBAGENT);
  for (const hit of [searchTurns(scope, "shed", { limit: 0 })[0], outputs("firing.md")[0]]) {
    expect(hit).toMatchObject({ session: "a", inSubagent: true });
    const page = readSession(scope, "a", { at: hit.uuid });
    expect(page.turns.map(({ text }) => text)).toEqual(["Find the kiln", "Bash grep -r oven", "It is in the shed."]);
    expect(page).toMatchObject({ subagents: [{ title: "Find the kiln", isOpen: true }], calledAt: "call 1" });
  }
  expect(readSession(scope, "a", {})).toMatchObject({ total: 3, subagents: [{ at: "user 3", isOpen: false }] });
});

test("a subagent's transcript opens when its parent's is gone", async () => {
  const { "a.jsonl": _, ...orphan } = WITH_SUBAGENT;
  const { scope } = await synced(orphan);
  expect(readSession(scope, "a", { at: "claude 5" })).toMatchObject({ total: 3, summary: { hasTranscript: false } });
});

test("a record that is written again is shown and counted once, and a fork shows its copies", async () => {
  const start = [user(0, "again"), claude(1, "Yes."), user(2, "again")];
  const { scope } = await synced({
    "a.jsonl": [...start, ...start, claude(3, "Done.")],
    "fork.jsonl": start,
    "../-copy/fork.jsonl": start,
  });
  expect(readSession(scope, "a", {}).turns.map(({ text }) => text)).toEqual(["again", "Yes.", "again", "Done."]);
  expect(readSession(scope, "fork", {}).total).toBe(3);
  expect(listSessions(scope).sessions.map(({ prompts }) => prompts)).toEqual([2, 2]);
});

const printed = (minute, output) => called(minute, "Bash", { command: "run" }, output);

test("tool output is matched as speech is: by phrase, punctuation and any form of a letter", async () => {
  const texts = ["build failed", "failed to build", 'C:\\temp\\"a b"', "Ｃafé --all", "all cafes"];
  const { outputs } = await synced({ "a.jsonl": texts.flatMap((text, minute) => printed(minute, text)) });
  const found = (query) => outputs(query).map(({ text }) => texts.indexOf(text));
  expect(["build failed", '"build failed"', "c:\\temp", "cafe --all"].map(found)).toEqual([[1, 0], [0], [2], [3]]);
});

test("tool output comes newest first across transcripts, each once, and old ones are not read past the limit", async () => {
  const ticks = (...minutes) => minutes.flatMap((minute) => printed(minute, `tick ${minute}`));
  const { outputs } = await synced({
    "a.jsonl": ticks(10, 40, 40),
    "b.jsonl": ticks(20, 30, 50),
    "fork.jsonl": ticks(20),
    "old.jsonl": ticks(1),
  });
  const minutes = (...args) => outputs("tick", ...args).map(({ text }) => Number(text.slice(5)));
  expect(minutes()).toEqual([50, 40, 30, 20, 10, 1]);
  expect(minutes({ since: timeAt(20), until: timeAt(50) })).toEqual([40, 30, 20]);
  let read = 0;
  expect(minutes({ limit: 3 }, () => read++)).toEqual([50, 40, 30]);
  expect(read).toBe(2);
});

test("colour codes hide no word, and dropping them gives no secret away", async () => {
  const [red, token] = ["\u001B[31m", fakeToken()];
  const text = `${red}FAIL\u001B[0m: key${red}${token} or ${token.slice(0, 9)}${red}${token.slice(9).toUpperCase()}`;
  const { texts, outputs } = await synced({ "a.jsonl": [claude(0, text), ...printed(1, text)] });
  const shown = "FAIL: key[redacted] or [redacted]";
  expect([texts("fail:"), outputs("fail:").map((hit) => hit.text)]).toEqual([[shown], [shown]]);
});

test("a long output opens at what was found, and a secret in it cannot be searched for", async () => {
  const { scope, outputs } = await synced({
    "a.jsonl": printed(0, `${"a line\n".repeat(9000)}exit_code ${fakeToken()}`),
  });
  const [{ call }] = outputs("exit_code");
  expect(readToolOutput(scope, call, "exit_code")).toMatch(/^…(?:line\n)?a line\n.*exit_code \[redacted\]$/s);
  expect(readToolOutput(scope, call)).not.toContain("exit_code");
  expect(outputs(fakeToken().slice(0, 12))).toEqual([]);
});

test("the command takes a flag as its query, shows the match of a long turn, and reads tool output", async () => {
  const { home } = await synced({
    ...WITH_SUBAGENT,
    "b.jsonl": [user(9, `${"Some model. ".repeat(90)}Use --model here.`)],
  });
  expect(home.run("search", "--model", "all").stdout).toMatch(/user +….*Use --model here\.\n$/);
  expect(home.run("search", "shed", "all").stdout).toContain("subagent   It is in the shed.");
  expect(home.json("search", "firing", "all", "--speaker", "tool").turns).toMatchObject([{ text: "shed/firing.md" }]);
  expect(home.run("search", "shed", "--sinse")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unknown option '--sinse'"),
  });
});

test("the command says when no conversation falls in its dates", async () => {
  const { home } = await synced(WITH_SUBAGENT);
  const search = (...args) => home.run("search", "nowhere", "all", ...args);
  expect(search("--since", "2026-05-01").stdout).toContain(
    "No conversation falls in these dates. The first began 2026-04-01",
  );
  expect(search("--since", "2026-04-01").stdout).not.toContain("dates");
  expect(search("--since", "2026-05-01", "--until", "2026-04-01").status).toBe(2);
});

test("a search that finds nothing does not blame the memory of a project that has conversations", () => {
  const home = scratchHome();
  const { projectDir, memoryDir } = home.addProject("kiosk", "-- repo/README.md --\nHello.\n");
  const search = () => home.run("search", "nowhere", "--project", projectDir).stdout;
  expect(search()).toContain("There is no memory for");
  writeFiles(dirname(memoryDir), { "a.jsonl": transcript(projectDir, [user(0, "hello")]) });
  expect(search()).toBe("Nothing found.\n");
});

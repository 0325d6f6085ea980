import { expect, test } from "vitest";
import { memoryOf } from "@/lib/testing/memory";
import { cutsWords } from "../edit";
import { findLosses } from "./losses";

test.each([
  ["Frozen until 2031-04-17.", ["2031-04-17"]],
  ["Frozen until 17 April 2031.", ["17 April 2031"]],
  ["Pinned to v4.12.3 on port 8443.", ["v4.12.3", "8443"]],
  ["Pinned to 4.12.3-rc.1.", ["4.12.3-rc.1"]],
])("a lost date or version is listed whole: %s", (text, losses) => {
  const lost = findLosses(memoryOf({ "a.md": text }), { files: new Map([["a.md", { text: null }]]) });
  expect(lost.toSorted()).toEqual(losses.toSorted());
});

test.each([
  ["stays", (stamp) => `${stamp}Tell the potters first.\n`],
  ["goes with its note", () => null],
])("a time stamp that %s is no lost date", (_, rest) => {
  const stamp = "---\nmetadata:\n  modified: 2031-03-02T09:00:00Z\n---\n";
  const memory = memoryOf({ "a.md": `${stamp}Frozen until 2031-04-17. Tell the potters first.\n` });
  expect(findLosses(memory, { files: new Map([["a.md", { text: rest(stamp) }]]) })).toEqual(["2031-04-17"]);
});

test.each([
  ["fix", "expired", "", true],
  ["fix", "contradiction", "", true],
  ["fix", "corrected", "5432", false],
  ["fix", "secret", "", false],
  ["merge", "duplicate", "", false],
])("a %s of the kind %s that writes %j cuts words: %s", (action, kind, text, cuts) => {
  const edits = [{ op: "replace", file: "a.md", start: 4, end: 40, text }];
  expect(cutsWords({ action, kind, origin: "rule", edits })).toBe(cuts);
});

const lostWith = (text, other) =>
  findLosses(memoryOf({ "a.md": text, "b.md": other }), { files: new Map([["a.md", { text: "Frozen.\n" }]]) });

test.each([
  ["2031-04-17", "Opened on 2031-04-02, closed on 2031-09-17."],
  ["17 April 2031", "In 2031 we had 17 kilns."],
  ["April 17", "We have 17 kilns since April 2."],
  ["2031年4月17日", "2031年5月17日"],
  ["17.04.2031", "Seit dem 17.05.2031, Ofen 04."],
  ["4.12.3", "Between 4.12.30 and 5.12.3."],
])("%s is lost though another note has its pieces", (whole, other) => {
  expect(lostWith(`Frozen until ${whole}.\n`, other)).toEqual([whole]);
});

test.each([
  ["17 April 2031", "See 2031-04-17."],
  ["2031-04-17", "The freeze ends on April 17, 2031."],
  ["v4.12.3", "https://example.com/dl/4.12.3/notes"],
])("%s is kept by another spelling", (whole, other) => {
  expect(lostWith(`Frozen until ${whole}.\n`, other)).toEqual([]);
});

test("no other note is read unless a detail leaves its file", () => {
  const memory = memoryOf({ "a.md": "Port 8443 is open.\nAsk the potters.\n", "b.md": "Shelf 12.\n" });
  let reads = 0;
  const other = Object.defineProperty({ path: "b.md" }, "text", { get: () => `Shelf ${++reads}.` });
  const watched = { ...memory, files: new Map([...memory.files, ["b.md", other]]) };
  const lossesOf = (text) => findLosses(watched, { files: new Map([["a.md", { text }]]) });
  expect([lossesOf("The port is 8443.\n"), reads]).toEqual([[], 0]);
  expect([lossesOf("The port is shut.\n"), reads]).toEqual([["8443"], 1]);
});

test("among a hundred details, each is found where it stays, in whatever spelling", () => {
  const hosts = Array.from({ length: 99 }, (_, at) => `host_rack${at}x`);
  const held = (place) => hosts.filter((_, at) => at % 3 === place).join(", ");
  const memory = memoryOf({
    "a.md": `Since 2031-04-17: ${hosts.join(" ")} until 2031-05-18\n`,
    "b.md": `On 17 April 2031 we had ${held(0)}.\n`,
  });
  const text = `Until 18 May 2031 we have ${held(1)}.\n`;
  expect(findLosses(memory, { files: new Map([["a.md", { text }]]) }).join(", ")).toBe(held(2));
});

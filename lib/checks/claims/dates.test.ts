import { expect, test } from "vitest";
import { mended, note, review, storeOf } from "@/lib/testing/memory";

const SOON = { now: "2026-03-05T00:00:00Z" };

test.each([
  ["Yesterday the mirror moved.", "On 2026-03-03 the mirror moved."],
  ["The mirror has been down since yesterday.", "The mirror has been down since 2026-03-03."],
  ["The audit starts next Friday.", "The audit starts on 2026-03-06."],
  ["The mirror moved two weeks ago.", "The mirror moved on 2026-02-18."],
  ["The mirror moved last week.", "The mirror moved in the week of 2026-02-23."],
  ["El proveedor cambió hace 3 días.", "El proveedor cambió el 2026-03-01."],
  ["A auditoria começa na próxima sexta-feira.", "A auditoria começa em 2026-03-06."],
  ["Le miroir a changé avant-hier.", "Le miroir a changé le 2026-03-02."],
  ["Der Umzug ist seit gestern fertig.", "Der Umzug ist seit 2026-03-03 fertig."],
  ["镜像3天前迁移了。", "镜像2026-03-01迁移了。"],
  ["監査は来週の金曜日に始まります。", "監査は2026-03-13に始まります。"],
  ["미러가 어제 바뀌었습니다.", "미러가 2026-03-03 바뀌었습니다."],
])("a relative date becomes absolute: %s", (before, after) => {
  expect(mended(before, SOON)).toBe(after);
});

test.each([
  'The tab is called "Yesterday", and reads `range=yesterday`.',
  "The job sums up yesterday's orders.",
  "Every report covers last week.",
  "Tokens expire in 30 days.",
  "Today the cache is shared.",
  "Nunca se despliega por la mañana.",
  "Die Prüfung läuft jeden Morgen.",
  "On 2026-03-01 we found what broke last week.",
])("names no date: %s", (body) => {
  expect(review(storeOf({ facts: body }), SOON).all).toEqual([]);
});

test("in a copied folder the date is marked unknown, once", () => {
  const files = {
    "MEMORY.md": "[[a]] [[b]]",
    "a.md": note("a", "The mirror moved yesterday."),
    "b.md": note("b", "Other."),
  };
  const { after } = review(files);
  expect(after["a.md"]).toContain("yesterday (date unknown).");
  expect(review(after).all).toEqual([]);
});

test.each([
  "No merges until 2026-03-20.",
  "No merges until March 20.",
  "Bis zum 20. März 2026 gilt ein Merge-Stopp.",
  "3月20日まで凍結します。",
  "The audit will start on 20 March 2026.",
])("a passed deadline retires its note, and not before: %s", (body) => {
  expect(mended(body)).toBeUndefined();
  expect(mended(body, { now: "2026-03-20T18:00:00Z" })).toBe(body);
});

test("retiring keeps the lasting lesson", () => {
  expect(
    mended("No merges until 2026-03-20.\n\n**How to apply:** Park pull requests. Always tell support before a freeze."),
  ).toBe("**How to apply:** Always tell support before a freeze.");
});

test.each([
  "Data before 2026-01-10 is unreliable.",
  "From 2026-04-01 on, prices will include tax.",
  "The freeze was lifted by 2026-03-20.",
])("is no deadline: %s", (body) => {
  expect(mended(body)).toBe(body);
});

test("a relative deadline that has passed is dated and marked in one step", () => {
  const { after } = review(storeOf({ facts: "No merges until next Friday." }));
  expect(after["facts.md"]).toContain("(no longer true) No merges until 2026-03-06.");
  expect(review(after).proposals).toEqual([]);
});

test.each([
  "No deploys until 2026-04-20. Hold all merges.",
  "A freeze is currently on for the audit. No deploys until 2026-04-20.",
])("taking a passed deadline out of %j does not make its rule permanent", (body) => {
  expect(mended(body)).toBeUndefined();
});

const copied = (body, type = "project") => ({
  "MEMORY.md": "[[a]] [[b]]",
  "a.md": note("a", body, `type: ${type}`),
  "b.md": note("b", "Other."),
});

test.each([
  "The archive holds all entries from 2026-02-10 through 2026-02-12, not the drafts.",
  "Before 2026-02-10 the command does not delete for good.",
  "2026-02-10 前删除只是标记,现已改为彻底删除,不要依赖恢复。",
])("with no date of writing, the day of a change or of a count is no deadline: %s", (body) => {
  expect(review(copied(body)).all).toEqual([]);
});

test("with no date of writing, a ban until a day is a deadline", () => {
  expect(review(copied("No merges until 2026-02-10.")).all[0].kind).toBe("expired");
});

test.each([
  "The upload fails due to the proxy (2026-03-20).",
  "Coverage stands at 91% by 2026-03-05.",
  "The queue moved to Redis by 2026-03-20.",
])("a stamp, the writer's own day or a report is no deadline: %s", (body) => {
  expect(mended(body)).toBe(body);
});

test("a journal entry keeps what it expected", () => {
  expect(review(storeOf({ "standup-2026-03-04": "The audit will start on 2026-03-20." })).alarms).toEqual([]);
});

test.each([
  "**2026-02-10:** The run is slow.\nThe mirror moves tomorrow.",
  "## 2026-02-10\n\nThe mirror moves tomorrow.",
])("a dated paragraph is not given the date of its note (%#)", (body) => {
  expect(mended(body, SOON)).toBe(body);
});

test.each([
  "The page follows the yesterday-scores template.",
  "Read [Never say tomorrow](https://example.com/rule) first.",
  "The trial raised the count in 12 months.",
  'She wrote: "All is well. The mirror moves tomorrow. Thanks!"',
])("a name, a time that it took or a quotation names no day: %s", (body) => {
  expect(mended(body, SOON)).toBe(body);
});

test("a time from now in a note on the project is a day", () => {
  expect(mended("The ferry returns in two weeks.", SOON)).toBe("The ferry returns on 2026-03-18.");
});

test("a note named for its day with underscores anchors its own words", () => {
  expect(review(storeOf({ status_2026_03_04: "The mirror moves tomorrow." }), SOON).all).toEqual([]);
});

test("a day in an undated rule gets no row", () => {
  expect(review(copied("Split commits so that the team can review them tomorrow.", "feedback")).all).toEqual([]);
});

test("a deadline deep in a long note is a hint, and no row", () => {
  const steps = Array.from({ length: 9 }, (_, at) => `Step ${at + 1} takes the next table.`).join("\n");
  const deadline = "The audit must be done by 2026-03-20.";
  const gradeOf = (body) => review(storeOf({ plan: body })).all.find(({ kind }) => kind === "expired").grade;
  expect([gradeOf(`${deadline}\n${steps}`), gradeOf(`${steps}\n${deadline}`)]).toEqual(["likely", "hint"]);
});

import { expect, test } from "vitest";
import { recommendedOf } from "@/lib/edits/edit";
import { plan } from "@/lib/edits/plan";
import { evidenceKeyOf, NO_DECISIONS } from "@/lib/review/decisions";
import { proposalsOf } from "@/lib/review/proposal-set";
import { runRules } from "@/lib/review/run-rules";
import { fakeToken, filesAfter, inputOf, note, storeOf } from "@/lib/testing/memory";
import { AGENT_VAULT } from "@/lib/testing/vaults";
import { parseProposalFile } from "./proposal-file";
import { layStanding, submit } from "./submissions";

const FILES = {
  ...storeOf({
    reuse: "Never cache between runs.\n\nThe kiln holds 3.12 tonnes.",
    logger: "The logger reads high, found in 4be91d2.",
    fridge: "Fridge readings come out warm. Lot QX-4471 was discarded over this.",
  }),
  "team/shared.md": note("shared", "Never cache on Fridays."),
};
const SAID = [
  "hold on to the results for 12 hours",
  "Claude: I could keep the table for 99 hours.",
  "walk me through it first",
  "walk me through it first",
  "ok",
  "ok then",
];
const PROJECT = { "src/kiln.py": "TONNES = 3.40\n", ".env": "REGION=north-east\n" };

/** A dream of the rules with `kept` laid beside it, and then these entries. */
function propose(entries, { files = FILES, kept = [], decisions = NO_DECISIONS, said = SAID } = {}) {
  const input = inputOf(files, { said, project: PROJECT });
  const ofRules = runRules(input, decisions, () => {});
  const standing = layStanding(kept, ofRules, input, () => false);
  const findTurns = () => said.flatMap((_, at) => input.conversations.turnsAt("", `u${at}`));
  const outcome = submit(parseProposalFile(JSON.stringify(entries)), standing, input, {
    findTurns,
    since: "",
  });
  const rows = proposalsOf(outcome.proposalSet).filter(({ origin }) => origin === "skill");
  return {
    ...outcome,
    ofRules,
    rows,
    all: proposalsOf(outcome.proposalSet),
    after: filesAfter(files, plan(input.memory, recommendedOf(rows))),
  };
}

const user = (quote) => ({ from: "user", quote });
const rewording = (text) => [{ note: "reuse.md", old: "Never cache between runs.", new: text }];
const correction = (more) => ({
  kind: "corrected",
  title: "Allow a cache",
  reason: "You allowed it.",
  evidence: [user("results for 12 hours")],
  edits: rewording("Cache between runs for 12 hours."),
  ...more,
});
const gap = (more) => ({
  kind: "gap",
  title: "Plan first",
  reason: "You asked twice.",
  evidence: [user("walk me through it"), user("walk me through it")],
  type: "feedback",
  name: "plan-first",
  description: "Plan before editing",
  body: "Show the plan before editing.",
  ...more,
});
const merge = (text) => ({
  kind: "duplicate",
  title: "Merge",
  reason: "One lesson.",
  evidence: [{ from: "note", quote: "logger reads high" }],
  edits: [{ note: "logger.md", old: "", new: text }],
  remove: ["fridge.md"],
  mergeInto: "logger.md",
});
const turn = (at, speaker = "user") => ({
  source: "transcript",
  session: `s${at}`,
  uuid: `u${at}`,
  time: "1999",
  speaker,
  quote: SAID[at].replace("Claude: ", ""),
});
const changed = (file, from, to, files = FILES) => ({
  file,
  before: files[file],
  after: files[file].replace(from, to),
});
const whole = (changes, more) => ({
  kind: "corrected",
  grade: "certain",
  preselected: true,
  reason: "You said so.",
  evidence: [turn(0)],
  changes,
  ...more,
});
const CACHE = changed("reuse.md", "Never cache between runs.", "Cache for 12 hours.");

test("a quotation is found without an id, and a repeated one in each of its turns", () => {
  const drift = {
    ...correction({ kind: "drift", evidence: [{ from: "file", quote: "TONNES = 3.40" }] }),
    edits: [{ note: "reuse.md", old: "3.12", new: "3.40" }],
  };
  const { receipts, rows, after } = propose([correction(), gap(), drift]);
  expect(receipts.map(({ faults }) => faults)).toEqual([[], [], []]);
  expect(Object.fromEntries(rows.map(({ kind, evidence }) => [kind, evidence]))).toMatchObject({
    corrected: [{ uuid: "u0", speaker: "user", quote: SAID[0] }],
    gap: [{ uuid: "u3" }, { uuid: "u2" }],
    drift: [{ path: "src/kiln.py", line: 1 }],
  });
  expect(after["reuse.md"]).toContain("Cache between runs for 12 hours.\n\nThe kiln holds 3.40 tonnes.");
  expect(after["MEMORY.md"]).toContain("(plan-first.md)");
});

test.each([
  [
    "a false quotation",
    correction({ evidence: [user("cache as you like")] }),
    "is not in anything that the user typed",
  ],
  ["Claude's words as the user's", correction({ evidence: [user("keep the table")] }), "are Claude's, not the user's"],
  ["the same, by uuid", whole([CACHE], { evidence: [turn(1)] }), "are Claude's, not the user's"],
  ["Claude's words alone", whole([CACHE], { evidence: [turn(1, "assistant")] }), "it must quote the user's own words"],
  [
    "a true quotation of another turn",
    whole([CACHE], { evidence: [{ ...turn(0), uuid: "u2" }] }),
    "not in the turn that it cites",
  ],
  ["a tool result", correction({ evidence: [{ from: "tool", quote: "12 hours" }] }), "Tool output is no evidence"],
  ["a tool result, by uuid", whole([CACHE], { evidence: [turn(0, "tool")] }), "tool output, and no evidence"],
  ["a word that fits many messages", correction({ evidence: [user("ok")] }), "stands in several messages"],
  [
    "a file made for secrets",
    correction({ evidence: [{ from: "file", id: ".env", quote: "REGION" }] }),
    "that may be cited",
  ],
  ["no evidence", correction({ evidence: [] }), "it has no evidence"],
  ["an invented number", correction({ edits: rewording("Cache for 48 hours.") }), "48 comes from neither"],
  ["part of a number invented", whole([changed("reuse.md", "3.12", "12.12")]), "12.12 comes from neither"],
  [
    "a number founded on its own measurement",
    whole([changed("reuse.md", "Never", "For 48 hours")], { evidence: [turn(0), { source: "check", detail: "48" }] }),
    "48 comes from neither",
  ],
  ["a secret", correction({ edits: rewording(`Use ${fakeToken()}.`) }), "secret"],
  ["a secret in a whole file", whole([changed("reuse.md", "Never", fakeToken())]), "secret"],
  ["a secret in a new note", whole([{ file: "key.md", before: null, after: fakeToken() }]), "secret"],
  ["a path outside the store", whole([{ file: "../CLAUDE.md", before: null, after: "Cache." }]), "outside the store"],
  ["an absolute path", whole([{ file: "/tmp/a.md", before: null, after: "Cache." }]), "outside the store"],
  [
    "an edit outside the store",
    correction({ edits: [{ note: "../a.md", old: "", new: "Cache." }] }),
    "not a note of this store",
  ],
  [
    "a protected note",
    correction({ edits: [{ note: "team/shared.md", old: "Never cache", new: "Cache" }] }),
    "protected",
  ],
  ["a protected file", whole([changed("team/shared.md", "Never cache", "Cache")]), "protected"],
  ["a file that is no note", whole([{ file: "run.sh", before: null, after: "true" }]), "not a Markdown note"],
  ["a stale before", whole([{ ...CACHE, before: "Other words." }]), "not the present text"],
  ["removing the index", whole([{ file: "MEMORY.md", after: null }]), "the index cannot be removed"],
  [
    "a new note under another kind",
    whole([{ file: "new.md", after: "Cache." }], {
      kind: "orphan",
      evidence: [{ source: "note", path: "reuse.md", quote: "Never cache" }],
    }),
    "it must quote the user's own words",
  ],
  ["the kind of the user's own edits", whole([CACHE], { kind: "edit" }), "kind:"],
  ["a misspelt field", { ...correction({ edits: undefined }), edit: [] }, '"edit"'],
  ["an edit with no old words", correction({ edits: [{ note: "reuse.md", new: "Cache." }] }), "edits.0.old"],
  ["a change of nothing", correction({ edits: rewording("Never cache between runs.") }), "it changes nothing"],
  ["a note that exists", gap({ body: "Never cache between runs." }), "reuse.md already says this"],
  ["a number for an entry", 7, "expected object"],
])("%s is refused with its cause, and the next entry still lands", (_, entry, cause) => {
  const outcome = propose([entry, gap()]);
  expect(outcome.receipts[0]).toMatchObject({ entry: 1, id: null });
  expect(outcome.receipts[0].faults.join()).toContain(cause);
  expect(outcome.rows.map(({ id }) => id)).toEqual([outcome.receipts[1].id]);
  expect(JSON.stringify([outcome.receipts, outcome.submissions])).not.toContain(fakeToken());
});

test("whole files become edits of their own lines, unticked, and two new notes are no rivals", () => {
  const adding = (name) => {
    const index = `${FILES["MEMORY.md"]}- [${name}](${name}.md) — walk through\n`;
    return whole(
      [
        { file: `${name}.md`, before: null, after: note(name, "Walk through it.") },
        { file: "MEMORY.md", before: FILES["MEMORY.md"], after: index },
      ],
      { evidence: [turn(2)] },
    );
  };
  const { rows, after } = propose([whole([CACHE]), adding("one"), adding("two")]);
  expect(rows.map(({ preselected, grade, choice }) => [preselected, grade, choice])).toEqual(
    Array(3).fill([false, "likely", undefined]),
  );
  expect(rows.flatMap(({ evidence }) => evidence.map(({ time }) => time.slice(0, 4)))).not.toContain("1999");
  expect(after["reuse.md"]).toBe(CACHE.after);
  expect(after["MEMORY.md"].split("\n").filter((line) => line.endsWith("— walk through"))).toHaveLength(2);
});

test.each([
  ["a mended link keeps its place", "- [B](lost.md)\n- [A](a.md)\n", "- [B](b.md)\n- [A](a.md)\n"],
  [
    "a table row keeps its columns",
    "| Use | Note |\n|-|-|\n| x | [A](a.md) |\n",
    "| Use | Note |\n|-|-|\n| x | [A](a.md) |\n| y | [B](b.md) |\n",
  ],
])("in a whole index, %s", (_, before, after) => {
  const files = { "MEMORY.md": before, "a.md": note("a", "Apples."), "b.md": note("b", "Beans.") };
  expect(propose([whole([{ file: "MEMORY.md", before, after }])], { files }).after["MEMORY.md"]).toBe(after);
});

test("a whole file keeps the secret, the BOM and the line ends that its writer never saw", () => {
  const real = `\uFEFF${note("reuse", `Token ${fakeToken()}\n\nNever cache between runs.`).replaceAll("\n", "\r\n")}`;
  const before = note("reuse", "Token [redacted]\n\nNever cache between runs.");
  const entry = whole([
    { file: "reuse.md", before, after: `${before.replace("Never cache", "Cache")}For 12 hours.\n` },
  ]);
  const { after } = propose([entry], { files: { ...FILES, "reuse.md": real } });
  expect(after["reuse.md"]).toBe(`${real.replace("Never cache", "Cache")}For 12 hours.\r\n`);
});

test("a merge shows what it loses, and a mended one takes its place", () => {
  const first = propose([merge("Readings are warm.")]);
  expect(first.receipts[0].remarks).toContain("it loses QX-4471");
  expect(first.rows[0].losses).toContain("QX-4471");
  expect(first.rows[0].ledger.entries).toContainEqual(
    expect.objectContaining({ fact: "Lot QX-4471 was discarded over this.", status: "missing" }),
  );
  const second = propose([merge("Lot QX-4471 was discarded over this.")], { kept: first.submissions });
  expect(second.rows).toMatchObject([{ id: first.rows[0].id, losses: [] }]);
  expect(second.submissions).toHaveLength(1);
});

test("a rewrite shows a reworded sentence as changed, and a dropped one as unaccounted for", () => {
  const { rows } = propose([
    correction({ edits: [{ note: "reuse.md", part: "body", new: "Cache between runs for 12 hours." }] }),
  ]);
  expect(rows[0].ledger.entries).toMatchObject([
    { fact: "Never cache between runs.", status: "changed", now: "Cache between runs for 12 hours." },
    { fact: "The kiln holds 3.12 tonnes.", status: "unchecked", lost: ["3.12"] },
  ]);
});

test("two notes from one message are both kept, and the same file sent twice adds nothing", () => {
  const entries = [gap(), gap({ name: "explain", body: "Explain each step." }), correction()];
  const first = propose(entries);
  const second = propose(entries, { kept: first.submissions });
  expect(first.rows).toHaveLength(3);
  expect(second.rows.map(({ id }) => id).sort()).toEqual(first.rows.map(({ id }) => id).sort());
});

test.each([
  ["words", correction()],
  ["whole files", whole([CACHE])],
])("a submission in %s outlasts changes to other lines, but not to its own, nor its evidence", (_, entry) => {
  const { submissions: kept } = propose([entry]);
  const edited = (from, to) => ({ ...FILES, "reuse.md": FILES["reuse.md"].replace(from, to) });
  const later = propose([], { kept, files: edited("type:", "author: someone\ntype:") });
  expect(later.after["reuse.md"]).toMatch(/author: someone[\s\S]*for 12 hours\.\n\nThe kiln/);
  expect(propose([], { kept, files: edited("runs.", "runs. Not even once.") }).rows).toEqual([]);
  expect(propose([], { kept, said: ["something else"] }).rows).toEqual([]);
});

test("a merge lapses once the note that it would remove has gained words", () => {
  const { submissions: kept } = propose([merge("Lot QX-4471 was discarded over this.")]);
  expect(propose([], { kept }).rows).toHaveLength(1);
  expect(propose([], { kept, files: { ...FILES, "fridge.md": `${FILES["fridge.md"]}\nAsk first.\n` } }).rows).toEqual(
    [],
  );
});

test("what the user rejected comes back in other words only with newer evidence", () => {
  const { submissions: kept, rows } = propose([correction()]);
  const dismissals = { [rows[0].id]: { evidence: evidenceKeyOf(rows[0]), time: "", reason: "", until: null } };
  const options = { kept, decisions: { ...NO_DECISIONS, dismissals }, said: [...SAID, "really, 12 hours of caching"] };
  const edits = rewording("Keep results for 12 hours.");
  expect(propose([correction({ edits })], options).receipts[0].faults).toEqual([
    "the user has rejected or snoozed this",
  ]);
  expect(propose([correction({ edits, evidence: [user("12 hours of caching")] })], options).receipts[0].faults).toEqual(
    [],
  );
});

test("a rejected new note does not come back under another name", () => {
  const { submissions: kept, rows } = propose([gap()]);
  const dismissals = { [rows[0].id]: { evidence: evidenceKeyOf(rows[0]), time: "", reason: "", until: null } };
  const { receipts } = propose([gap({ name: "explain" })], { kept, decisions: { ...NO_DECISIONS, dismissals } });
  expect(receipts[0].faults).toEqual(["the user has rejected or snoozed this"]);
});

test("a rival of a rule's fix becomes a choice with it", () => {
  const files = storeOf({ reuse: "Never cache between runs. It was decided yesterday." });
  const edits = [{ note: "reuse.md", part: "body", new: "Cache for 12 hours." }];
  const { all } = propose([correction({ edits })], { files });
  expect(all.filter(({ choice }) => choice).map(({ origin }) => origin)).toEqual(["skill", "rule"]);
});

test("calling a change a secret does not open a log to it", () => {
  const log = "daily/2026-02-10.md";
  const entry = whole([{ file: log, after: "Nothing happened.\n" }], { kind: "secret" });
  expect(propose([entry], { files: AGENT_VAULT }).receipts[0].faults.join()).toContain("is a log");
});

test("a change gets no secret's place above the caps unless its notes hold one", () => {
  expect(propose([whole([CACHE], { kind: "secret" })]).receipts[0].faults).toEqual([
    expect.stringContaining("no secret"),
  ]);
});

test("a whole new file is listed in a vault as its neighbours are, and is no new log", () => {
  const add = (file, files) => propose([whole([{ file, after: "Keep results for 12 hours.\n" }])], { files });
  const { after } = add("knowledge/results.md", AGENT_VAULT);
  expect([after["MEMORY.md"], after["knowledge/index.md"]]).toEqual([
    AGENT_VAULT["MEMORY.md"],
    expect.stringContaining("* [Results](results.md)"),
  ]);
  const bare = { "a/one.md": "One.\n", "b/two.md": "Two.\n" };
  expect(Object.keys(add("a/results.md", bare).after)).toEqual([...Object.keys(bare), "a/results.md"]);
  expect(add("daily/2026-02-20.md", AGENT_VAULT).receipts[0].faults[0]).toContain("would be a log");
});

test("only a note's own name is spared the search for its values", () => {
  const { receipts } = propose([correction({ edits: rewording("Cache it.\nname: kept for 77 hours") })]);
  expect(receipts[0].faults).toEqual([expect.stringContaining("77 comes from")]);
});

test("what is handed in lies in a new set, and the rules' own stays as it was", () => {
  const { ofRules, proposalSet } = propose([correction()]);
  const handedIn = ({ offers }) => [...offers.keys()].filter(({ origin }) => origin === "skill").length;
  expect([handedIn(ofRules), handedIn(proposalSet)]).toEqual([0, 1]);
});

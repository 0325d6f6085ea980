import { expect, test } from "vitest";
import { NO_CONVERSATIONS } from "@/lib/conversation/conversations";
import { assemble } from "@/lib/review/assemble";
import { dismissedAs, keptQuotesOf, NO_DECISIONS } from "@/lib/review/decisions";
import { withDrafts } from "@/lib/review/proposal-set";
import { runRules } from "@/lib/review/run-rules";
import { conversationsOf, inputOf, note, review, storeOf } from "@/lib/testing/memory";

const BUMP = ["fix the tab and bump the version", "nice. bump version, then push", "can you bump the version first?"];
const rows = (said, files = {}, more = {}) => review(files, { said, ...more }).all;
const kinds = (...args) => rows(...args).map(({ kind }) => kind);

test("a request that recurs is quoted with its counts, the latest first, and no note is worded", () => {
  expect(rows(BUMP)).toMatchObject([
    {
      kind: "repeated",
      grade: "hint",
      reason: "“bump version” and the like, 3 times in 3 sessions.",
      evidence: BUMP.toReversed().map((quote) => ({ speaker: "user", quote })),
    },
  ]);
  expect(review({}, { said: BUMP }).proposals).toEqual([]);
});

test.each([
  ["use the long checklist", ["follow the long checklist", "use the long checklist", "ok, long checklist"]],
  [
    "don't merge to trunk directly",
    ["don't push to trunk directly", "don't merge to trunk directly", "not trunk directly"],
  ],
])("the title is “%s”, though a fragment is more like all the others", (title, said) => {
  expect(rows(said)[0].reason).toBe(`“${title}” and the like, 3 times in 3 sessions.`);
});

test("a long request that only happens to have the same words is not counted", () => {
  const [hint] = rows([
    ...BUMP,
    "print a version banner with a bump sound on the settings page",
    "version bump please",
  ]);
  expect(hint.evidence.map(({ quote }) => quote)).toEqual(["version bump please", ...BUMP.toReversed()]);
});

test("with a quotation against it, a rule is only a hint, which marks that quotation", () => {
  const rule = ["never squash release commits", "i told you, never squash release commits"];
  expect(kinds(rule)).toEqual(["gap"]);
  const [hint, ...others] = rows([rule[0], "ok, squash the release commits", rule[1]]);
  expect([hint.kind, others]).toEqual(["repeated", []]);
  expect(hint.reason).toContain("1 of them says the opposite");
  expect(hint.evidence.map(({ disagrees }) => disagrees)).toEqual([undefined, true, undefined]);
});

test.each([
  ["other numbers", ["always keep 3 nightly backups", "i told you, always keep 5 nightly backups"]],
  ["another option", ["always indent the templates with tabs", "from now on indent the templates with spaces"]],
  ["an answer", ["yes, always tag them with the sprint name", "yes, tag them with the sprint name, always"]],
  [
    "one day's ticket",
    ["always link the ticket #412 in summaries", "i told you, always link ticket #412 in summaries"],
  ],
  ["a symptom", ["the sidebar shows always in compact mode", "sidebar shows always in compact mode, please fix"]],
  [
    "one more try among many plain requests",
    ["rebuild the search index", "rebuild the search index again!", ...Array(3).fill("ok, rebuild the search index")],
  ],
])("no note is worded from %s", (_, said) => {
  expect(kinds(said)).not.toContain("gap");
});

test.each([
  "make a note of these tweaks and handle them with the next ticket",
  "yes, fix this, add it to your memory and tag the release",
  "put these points in a separate file so i can use it for future reference",
])("nothing stands alone in: %s", (said) => {
  expect(rows([said])).toEqual([]);
});

test("a bare request keeps the sentence before it, unless the user later asks for the opposite", () => {
  const asked = "Never deploy the billing worker on weekends. Remember that.";
  expect(rows([asked])).toMatchObject([
    { reason: expect.stringMatching(/: Never deploy the billing worker on weekends.$/) },
  ]);
  expect(kinds([asked, "deploy the billing worker on weekends too"])).not.toContain("gap");
});

test("the note of a ban is not named for its opposite", () => {
  expect(review({}, { said: ["remember: never rebase shared branches"] }).after["MEMORY.md"]).toContain(
    "[Never rebase",
  );
});

test.each([
  ["two sessions", BUMP.slice(1)],
  ["everyday requests", Array(4).fill("commit and push")],
  ["reports", ["i bumped the version", "the version bump is done", "bumped the version"]],
  ["questions", ["why bump the version?", "who would bump the version?", "bump the version? why?"]],
  ["what is only pointed at", ["tidy this module", "please tidy this module", "tidy this module too"]],
  ["links", [1, 2, 3].map((at) => `see https://forge.example/acme/shop/pull/${at}`)],
  ["a path alone", Array(3).fill("upstream/trunk")],
  ["lint output", ["a", "b", "c"].map((name) => `see:\n  3:7  warning  '${name}' is never used  no-unused-vars`)],
  [
    "a subject that is mostly talked about",
    [...Array(3).fill("inspect the ledger export"), ...Array(6).fill("why is the ledger export slow?")],
  ],
  ["a template", Array(4).fill("Read the ticket queue. Always claim one ticket. Never skip the audit log.")],
])("%s give no row", (_, said) => {
  expect(rows(said)).toEqual([]);
});

test("one day's work is no habit", () => {
  expect(rows([], {}, { conversations: conversationsOf(BUMP, { time: "2026-04-01T09:00:00Z" }) })).toEqual([]);
});

test("a note that is older than the requests is cited, and a newer one has seen to them", () => {
  const files = (day) => ({
    "MEMORY.md": "- [Releases](releases.md)\n",
    "releases.md": note(
      "releases",
      "We bump the version for each release.",
      `type: project\nmodified: ${day}T00:00:00Z`,
    ),
  });
  const [hint] = rows(BUMP, files("2026-03-01"));
  expect([hint.reason, hint.evidence.at(-1).source]).toEqual([expect.stringContaining("releases.md already"), "note"]);
  expect(rows(BUMP, files("2026-05-01"))).toEqual([]);
});

test("a rule that is not working has that row, and no hint beside it", () => {
  const said = [
    "please sort imports alphabetically",
    "pls sort the imports alphabetically",
    "sort imports alphabetically pls",
  ];
  expect(kinds(said, storeOf({ imports: "Sort imports alphabetically." }, "feedback"))).toEqual(["not-working"]);
});

test("a hint gives way to a note that a model has worded from its messages", () => {
  const input = inputOf({}, { said: BUMP });
  const proposalSet = runRules(input, NO_DECISIONS, () => {});
  const left = (set) => assemble(set, input, { mostProposals: 0, confirmations: [] }).findings.map(({ kind }) => kind);
  const [{ evidence }] = proposalSet.offers.keys();
  expect(left(proposalSet)).toEqual(["repeated"]);
  const gap = { kind: "gap", subject: "a", grade: "likely", notes: [], reason: "Raise it.", evidence, remedies: [] };
  expect(left(withDrafts(proposalSet, [gap], input))).toEqual(["gap"]);
});

test("nothing that you say is for a subagent's memory", () => {
  expect(rows(BUMP, {}, { isOfSubagent: true })).toEqual([]);
});

test("a rejection follows its quotations to a hint of another name", () => {
  const [hint] = rows(BUMP);
  const dismissals = { "repeated-old": { evidence: "", quotes: keptQuotesOf(hint), until: null } };
  const under = (said) => dismissedAs(rows(said)[0], { ...NO_DECISIONS, dismissals }, "2026-06-01", new Set());
  expect(under([...BUMP, "and bump the version"])).toEqual(["repeated-old"]);
  expect(under(Array(3).fill("regenerate the client"))).toEqual([]);
});

function cures(...pairs) {
  const failures = pairs.map(([failed, cured], at) => {
    const turn = (uuid, speaker, text) => ({
      session: `s${at}`,
      uuid: uuid + at,
      time: "2026-04-01T09:00:00Z",
      speaker,
      text,
    });
    const failure = turn("e", "tool", `Exit code 1\nrefused: ${failed}\nthe registry wants a signed request`);
    const [call, next] = [turn("a", "assistant", `Bash ${failed}`), turn("b", "assistant", `Bash ${cured}`)];
    return { call: { ...call, failure }, failure, next: [next] };
  });
  const turns = failures.flatMap(({ failure, next }) => [failure, ...next]);
  const turnsAt = (_, uuid) => turns.filter((turn) => turn.uuid === uuid);
  return review({}, { conversations: { ...NO_CONVERSATIONS, failures, turnsAt } });
}

test.each([
  [["ship job 31", "ship job 31"], "ship job <number>"],
  [["ship job tiles", "ship job audio"], "ship job <name>"],
  [["ship job --port 8080", "ship job --port 8080"], "ship job --port 8080"],
])("a cure is worded without one day's arguments: %j", (commands, general) => {
  const { after } = cures(...commands.map((command) => [command, `${command} --sign`]));
  expect(Object.values(after).join()).toContain(`\nRun \`${general} --sign\`, as \`${general}\` fails.\n`);
});

test("a failure with several cures has none to write down", () => {
  const pairs = ["--sign", "--sign", "--force", "--force"].map((flag) => ["ship job", `ship job ${flag}`]);
  expect(cures(...pairs).all).toEqual([]);
});

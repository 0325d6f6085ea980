import { LIMITS } from "@/lib/contract/limits";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { measured, statementEvidence } from "@/lib/drafts/evidence";
import { containment, shared, similarity, subjectWords, weightOf } from "@/lib/language/words";
import { parseMarkdown } from "@/lib/markdown/parse";
import { faultSpans } from "@/lib/memory/fault-spans";
import { listingOf } from "@/lib/memory/listing";
import { isNamedByDate } from "@/lib/memory/logs";
import { backlinksOf, type Memory, noteAt } from "@/lib/memory/memory";
import { bodyOf, type Note, SPLIT_FROM } from "@/lib/memory/note";
import { type Passage, passagesOf, wholeNote } from "@/lib/memory/passages";
import { hasProtection, isProtectedAt } from "@/lib/memory/protection";
import { looseName } from "@/lib/memory/resolve";
import { type Statement, says, wordsOf } from "@/lib/memory/statements";
import { count, listSome } from "@/lib/text/format";
import { findSecrets } from "@/lib/text/secrets";
import { areSiblings, gistOf, mayDisagree, relatedPairs } from "./compare";
import { mainClaimsOf, ownStatementsOf, wordingOf } from "./wording";

/** A longer note is a document, and documents on one subject share their vocabulary without saying the same. */
const LONGEST_FACT = 1200;
/** Past this, only an exact copy is looked for. */
const LONGEST_BODY = 4000;
/** Sentences this alike are one text, though a name or a date in it may differ. */
const SAME_TEXT = 0.8;

function wordsIn(statements: Statement[]): Set<string> {
  return new Set(statements.flatMap((statement) => [...wordsOf(statement)]));
}

function descriptionIn(statements: Statement[]): Statement[] {
  return statements.filter(({ part }) => part === "description");
}

/** Whether a claim names a path or an identifier that the other note never mentions. */
function hasOwnName({ text }: Statement, other: Passage): boolean {
  return (text.match(/(?<=`)[\w-]*[./_][\w./-]+(?=[:`])/g) ?? []).some((name) => !other.note.text.includes(name));
}

/** Notes that each name several things of their own are of different subjects, however alike they are put. */
function namesOtherThings(note: Note, other: Note): boolean {
  const own = parseMarkdown(note.text).codeSpans.filter(
    ({ start, end }) => !other.text.includes(note.text.slice(start, end)),
  );
  return own.length > 1;
}

/** "Verdict: passed" and "Verdict: failed". */
function fillsFieldOtherwise(one: Statement, other: Statement): boolean {
  const [[label, value], [otherLabel, otherValue]] = [one.text.split(":", 2), other.text.split(":", 2)];
  return (
    label === otherLabel && !!value && !!otherValue && similarity(subjectWords(value), subjectWords(otherValue)) === 0
  );
}

/** Whether the sentences of two notes open with one claim, and go on alike. */
function areAlike(ours: Statement[], theirs: Statement[]): boolean {
  const [leadA, leadB] = [ours, theirs].map((all) => all.find(({ part }) => part === "body"));
  if (!leadA || !leadB) return false;
  const [claimsA, claimsB] = [
    [leadA, ...descriptionIn(ours)],
    [leadB, ...descriptionIn(theirs)],
  ];
  const bodyWordsIn = (all: Statement[]): Set<string> => wordsIn(all.filter(({ part }) => part !== "description"));
  const [lead, gist, body] = [
    similarity(wordsOf(leadA), wordsOf(leadB)),
    similarity(wordsIn(claimsA), wordsIn(claimsB)),
    similarity(bodyWordsIn(ours), bodyWordsIn(theirs)),
  ];
  const [nameA, nameB] = [leadA, leadB].map(({ passage }) => looseName(passage.note.name ?? ""));
  const isAlike =
    nameA && nameA === nameB
      ? gist >= 0.3
      : lead >= 0.9 || (Math.max(lead, gist) >= 0.55 && body >= 0.25) || (Math.max(lead, gist) >= 0.4 && body >= 0.45);
  return (
    isAlike &&
    weightOf(shared(wordsIn(claimsA), wordsIn(claimsB))) >= 3 &&
    !(hasOwnName(leadA, leadB.passage) && hasOwnName(leadB, leadA.passage)) &&
    !fillsFieldOtherwise(leadA, leadB) &&
    says("exceptions", leadA) === says("exceptions", leadB) &&
    !claimsA.some((one) => claimsB.some((other) => mayDisagree(one, other)))
  );
}

/**
 * A note's sentences without those that the other has too. One stays if the note is named for it, or if the description
 * says in words of its own that it is the point. A description that was copied from a banner says nothing.
 */
function withoutBoilerplate(own: Statement[], other: Statement[]): Statement[] {
  const description = descriptionIn(own).filter(
    ({ text, passage }) => !wordingOf(bodyOf(passage.note)).includes(wordingOf(text)),
  );
  const described = wordsIn(description);
  const isThePoint = (statement: Statement): boolean =>
    (described.size > 1 && containment(described, wordsOf(statement)) >= 0.5) ||
    containment(subjectWords(statement.passage.title), wordsOf(statement)) > 0.5;
  const isShared = (statement: Statement): boolean =>
    other.some((each) => each.part !== "description" && similarity(wordsOf(statement), wordsOf(each)) >= SAME_TEXT);
  return [
    ...description,
    ...own.filter((each) => each.part !== "description" && (isThePoint(each) || !isShared(each))),
  ];
}

function saysTheSame(a: Passage, b: Passage): boolean {
  const [ours, theirs] = [ownStatementsOf(a), ownStatementsOf(b)];
  const goesOn = (all: Statement[]): boolean => all.some(({ part }) => part === "body" || part === "code");
  if (bodyOf(a.note).trim() === bodyOf(b.note).trim()) return goesOn(ours);
  if ([a, b].some(({ note }) => bodyOf(note).length > LONGEST_BODY)) return false;
  if (!areAlike(ours, theirs) || areSiblings(a, b)) return false;
  if (namesOtherThings(a.note, b.note) && namesOtherThings(b.note, a.note)) return false;
  const isDocument = [a, b].some(({ note }) => bodyOf(note).length > LONGEST_FACT);
  if (isDocument && similarity(wordsIn(ours), wordsIn(theirs)) < SAME_TEXT) return false;
  // A banner or a template makes any two notes alike. Where each has more to say, that must be alike too.
  const rest = [withoutBoilerplate(ours, theirs), withoutBoilerplate(theirs, ours)] as const;
  return !rest.every(goesOn) || areAlike(...rest);
}

/** Whoever linked one note to the other knew of both. A plain copy still has the links of its original. */
function standSideBySide(memory: Memory, a: Note, b: Note): boolean {
  const linksTo = (from: Note, to: Note): boolean =>
    (backlinksOf(memory).get(to.path) ?? []).some(({ note, link }) => note === from && link.form !== "mention");
  return bodyOf(a).trim() !== bodyOf(b).trim() && (linksTo(a, b) || linksTo(b, a));
}

/** The note that stays is the one whose loss would disturb most. */
export function standingOf(memory: Memory, note: Note): number {
  const inbound = backlinksOf(memory).get(note.path) ?? [];
  const links = inbound.filter((from) => from.note !== memory.index).length;
  // A link in protected text or in a log cannot be led elsewhere.
  const isHeld = inbound.some(
    (from) => isProtectedAt(memory, from.note, from.link) || memory.conventions.isLog(from.note.path),
  );
  return (
    (hasProtection(memory, note) ? 4e9 : 0) +
    (note.isPinned ? 2e9 : 0) +
    (isHeld ? 1e9 : 0) +
    (listingOf(memory, note.path) === "unlisted" ? 0 : 1e8) +
    links * 1e6 +
    note.text.length
  );
}

export function mergeDraft(twins: Note[], memory: Memory): Draft[] {
  const [kept, ...merged] = twins.sort((a, b) => standingOf(memory, b) - standingOf(memory, a));
  if (!kept || merged.length === 0) return [];
  const paths = merged.map(({ path }) => path);
  const holdsSecret = merged.some(({ text }) => findSecrets(text).length > 0);
  const unlisted = paths.filter((path) => listingOf(memory, path) === "unlisted");
  const settles = holdsSecret || listingOf(memory, kept.path) === "unlisted" ? [] : paths;
  const aside = settles.length > 0 && unlisted.length > 0 ? ` No index lists ${listSome(unlisted)}.` : "";
  const claims = twins.flatMap((note) => mainClaimsOf(wholeNote(note)).slice(0, 1));
  return [
    {
      kind: "duplicate",
      subject: twins
        .map(({ path }) => path)
        .sort()
        .join(" "),
      grade: "likely",
      notes: twins.map(({ path }) => path),
      spans: claims.flatMap((claim) => faultSpans(claim.passage.note, claim)),
      reason: `${listSome(twins.map(({ path }) => path))} say the same.${aside}${holdsSecret ? " Take the secret out first, then they can be merged." : ""}`,
      evidence: [
        ...claims.map(statementEvidence),
        measured("A merge keeps every sentence that adds something, and repairs every link."),
      ],
      remedies: holdsSecret
        ? []
        : [
            {
              action: "merge",
              title: `Merge ${listSome(paths)} into ${kept.path}`,
              edits: paths.map((file) => ({ op: "merge", file, into: kept.path })),
            },
          ],
      settles,
    },
  ];
}

function moreTwins(pairs: number): Draft {
  return {
    kind: "duplicate",
    subject: "more in the store",
    grade: "likely",
    notes: [],
    reason: "More notes say the same than one dream merges. Merge the ones shown, then dream again.",
    evidence: [measured(`Not shown: ${count(pairs, "pair")} of notes.`)],
    remedies: [],
  };
}

/** Dated series, folders' READMEs and the parts of a split note are alike by design. */
export function isMergeable({ path, frontmatter }: Note): boolean {
  return !isNamedByDate(path) && !/readme\.md$/i.test(path) && !frontmatter.fields.has(SPLIT_FROM);
}

export function mergeable(memory: Memory): Passage[] {
  return passagesOf(memory).filter(({ isWholeNote, note }) => isWholeNote && isMergeable(note));
}

/** Notes that say the same in nearly the same words. */
export function checkDuplicates({ memory }: CheckInput, settled: Memory): Draft[] {
  const candidates = mergeable(settled);
  const groups = new Map<Passage, Passage[]>();
  let merges = 0;
  for (const [a, b] of relatedPairs(candidates, gistOf)) {
    const group = groups.get(a) ?? [a];
    // Two notes that each hold all of a third need not be alike.
    const isTwin = (twin: Passage): boolean => saysTheSame(twin, b) && !standSideBySide(settled, twin.note, b.note);
    if (groups.has(b) || !group.every(isTwin) || ++merges > LIMITS.mergesPerDream) continue;
    group.push(b);
    groups.set(a, group).set(b, group);
  }
  const drafts = [...new Set(groups.values())].flatMap((group) =>
    mergeDraft(
      group.flatMap(({ note }) => noteAt(memory, note.path) ?? []),
      memory,
    ),
  );
  return merges > LIMITS.mergesPerDream ? [...drafts, moreTwins(merges - LIMITS.mergesPerDream)] : drafts;
}

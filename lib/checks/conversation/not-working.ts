import { unique } from "@/lib/collections";
import { isPutAsRepeat, type UserSentence, userSentencesAbout } from "@/lib/conversation/user-sentences";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft, Remedy } from "@/lib/drafts/draft";
import { measured, statementEvidence, turnEvidence } from "@/lib/drafts/evidence";
import { replaceIn } from "@/lib/drafts/statement-edits";
import { dayOf } from "@/lib/language/calendar";
import { containment, shared, weightOf } from "@/lib/language/words";
import { ENTRY_LENGTH, entryFor } from "@/lib/memory/entry";
import { listingOf } from "@/lib/memory/listing";
import { isJournal, type Memory } from "@/lib/memory/memory";
import { isOfRuleType, plainWords } from "@/lib/memory/note";
import { entriesOf, type Passage, passagesOf } from "@/lib/memory/passages";
import { leadOf, type Statement, says, statementsIn, wordsOf } from "@/lib/memory/statements";
import { clip, count } from "@/lib/text/format";
import { kept } from "@/lib/text/kept-results";
import { gistOf } from "../claims/pairs/compare";
import { ownWords, sessionsOf } from "./gaps/repeats";

const MOST_CITED = 6;

function repeatsOf(passage: Passage, { conversations }: CheckInput): UserSentence[] {
  const gist = gistOf(passage);
  const repeats = userSentencesAbout(conversations, gist, 2).filter((userSentence) => {
    if (!userSentence.marks.includes("instructs")) return false;
    const words = ownWords(userSentence);
    if (containment(words, gist) < 0.5 || weightOf(shared(words, gist)) < 2) return false;
    const isAfter =
      Date.parse(userSentence.turn.time) > passage.note.writtenMs &&
      userSentence.turn.session !== passage.note.frontmatter.fields.get("originSessionId");
    const hasOtherNumber = (userSentence.text.match(/\d+/g) ?? []).some(
      (number) => !passage.note.text.includes(number),
    );
    return isAfter && !hasOtherNumber;
  });
  return repeats.some(isPutAsRepeat) || sessionsOf(repeats) >= 2 ? repeats : [];
}

function diagnose(passage: Passage, lead: Statement, memory: Memory): { cause: string; remedies: Remedy[] } {
  const { note } = passage;
  const listing = listingOf(memory, note.path);
  if (listing === "unlisted")
    return {
      cause: "The index does not list it.",
      remedies: [
        {
          action: "reindex",
          title: "Add it to the index",
          edits: [{ op: "list", file: note.path, line: entryFor(memory, note) }],
        },
      ],
    };
  if (listing !== "loaded") {
    const cause =
      listing === "below-cut" ? "Its index line is below the cut." : "It is listed only in a second-level index.";
    return {
      cause,
      remedies: [
        {
          action: "promote",
          title: "Put its line at the top of the index",
          edits: [{ op: "promote", file: note.path }],
        },
      ],
    };
  }
  const hook = entriesOf(memory, note)
    .flatMap(statementsIn)
    .find(({ part }) => part === "hook");
  if (!hook || weightOf(shared(wordsOf(hook), wordsOf(lead))) >= 2)
    return {
      cause: "Its index line is loaded and clear, so the rule may belong in CLAUDE.md or a hook.",
      remedies: [],
    };
  const rule = clip(
    plainWords(lead.text).replace(/[.。]$/, ""),
    Math.max(60, ENTRY_LENGTH - (hook.start - hook.passage.start)),
  );
  return {
    cause: "Its index line does not state the rule, and a session sees only that line.",
    remedies: [{ action: "reindex", title: "State the rule in its index line", edits: [replaceIn(hook, hook, rule)] }],
  };
}

function followUp(path: string, since: string, { conversations }: CheckInput): Draft {
  const sessions = unique(
    conversations.messages.filter(({ time }) => time > since).map(({ session }) => session),
  ).length;
  return {
    kind: "not-working",
    subject: `${path} mended`,
    grade: "hint",
    notes: [path],
    reason:
      sessions === 0
        ? `Fixed on ${dayOf(since)}. No session since can tell whether that helped.`
        : `The repeats have stopped: none in ${count(sessions, "session")} since the fix of ${dayOf(since)}.`,
    evidence: [measured(`${count(sessions, "session")} since ${dayOf(since)}, and you repeated the rule in none.`)],
    remedies: [],
  };
}

function holdsRule(passage: Passage, memory: Memory): boolean {
  const { note } = passage;
  const opensWithRule = kept("opens with a rule", () => {
    const lead = leadOf(passage);
    return lead !== undefined && says("ruleWords", lead);
  });
  return isOfRuleType(note) || (!isJournal(memory, note) && opensWithRule(note.text));
}

/** Rules that the user had to repeat although a note holds them, with the likely cause. */
export function checkNotWorking(input: CheckInput): Draft[] {
  return passagesOf(input.memory).flatMap((passage): Draft[] => {
    const { path } = passage.note;
    const lead = passage.isWholeNote && holdsRule(passage, input.memory) && leadOf(passage);
    if (!lead) return [];
    const mended = input.mended.get(path);
    const repeats = repeatsOf(passage, input).filter(({ turn }) => turn.time > (mended ?? ""));
    if (repeats.length === 0) return mended ? [followUp(path, mended, input)] : [];
    const { cause, remedies } = diagnose(passage, lead, input.memory);
    return [
      {
        // An unlisted note has one fault, and so one row: this one takes the place of the plain orphan's.
        kind: listingOf(input.memory, path) === "unlisted" ? "orphan" : "not-working",
        subject: path,
        grade: "likely",
        notes: [path],
        reason: `You had to repeat this rule ${count(repeats.length, "time")} ${mended ? `since the fix of ${dayOf(mended)}` : "after it was written"}. ${cause}`,
        evidence: [
          ...repeats.slice(-MOST_CITED).map((repeat) => turnEvidence(repeat.turn, repeat)),
          statementEvidence(lead),
        ],
        remedies,
        follows: path,
      },
    ];
  });
}

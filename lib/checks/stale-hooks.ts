import { plainWords, summaryOf } from "@/lib/memory/note";
import { passagesOf, wholeNote } from "@/lib/memory/passages";
import { findOccurrences, headlinesOf, statementsIn, valuesOf, wordsOf } from "@/lib/memory/statements";
import { clip } from "@/lib/text/format";
import { areRivals, isPrecise, isSameValue } from "@/lib/text/values";
import { shared, similarity, weightOf } from "@/lib/text/words";
import { type CheckInput, type Draft, statementEvidence } from "./check";
import { replaceIn, subjectOf } from "./mend";
import { allWordsOf, conflictOf } from "./pairs/compare";

const HOOK_LENGTH = 100;

/** Index lines that their own note has moved on from. */
export function checkStaleHooks({ memory }: CheckInput): Draft[] {
  return passagesOf(memory).flatMap((entry): Draft[] => {
    const [hook] = statementsIn(entry);
    if (!entry.lists || hook?.part !== "hook") return [];
    const note = wholeNote(entry.lists);
    const claims = headlinesOf(note);
    const lead = claims.at(-1);
    if (!lead) return [];
    const found = {
      kind: "contradiction" as const,
      subject: subjectOf(entry),
      notes: [entry.note.path, note.note.path],
      evidence: [statementEvidence(lead), statementEvidence(hook)],
      sides: [1, 1] as [number, number],
    };

    for (const old of valuesOf(hook).filter(
      (value) =>
        isPrecise(value) &&
        findOccurrences(note, value).length === 0 &&
        !note.note.text.includes(value.text.length > 2 ? value.text : "\0"),
    )) {
      const [fresh, ...others] = claims
        .filter((claim) => shared(wordsOf(claim), wordsOf(hook)).length > 0)
        .flatMap(valuesOf)
        .filter((value) => areRivals(old, value) && !hook.text.includes(value.text));
      if (!fresh || others.some((other) => !isSameValue(other, fresh))) continue;
      const remedy = {
        action: "reindex" as const,
        title: `Change ${old.text} to ${fresh.text} in the index`,
        edits: [replaceIn(hook, old, fresh.text)],
      };
      return [
        {
          ...found,
          grade: "likely",
          reason: `The index says ${old.text}, but the note that it lists says ${fresh.text}.`,
          remedies: [remedy],
        },
      ];
    }

    const summary = clip(summaryOf(note.note) || plainWords(lead.text), HOOK_LENGTH);
    const isOpposite =
      claims.every((claim) => conflictOf(hook, claim)) &&
      claims.some((claim) => similarity(wordsOf(claim), wordsOf(hook)) >= 0.6) &&
      plainWords(hook.text) !== summary;
    if (isOpposite)
      return [
        {
          ...found,
          grade: "likely",
          reason: "The index line says the opposite of the note that it lists.",
          remedies: [
            { action: "reindex", title: "Use the note's description", edits: [replaceIn(hook, hook, summary)] },
          ],
        },
      ];
    const isUnrelated = weightOf(wordsOf(hook)) >= 5 && shared(wordsOf(hook), allWordsOf(note)).length === 0;
    return isUnrelated
      ? [
          {
            ...found,
            kind: "index-layout",
            grade: "hint",
            reason: "The index line has no word in common with the note that it lists.",
            remedies: [],
          },
        ]
      : [];
  });
}

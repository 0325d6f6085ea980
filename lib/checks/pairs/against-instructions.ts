import { passagesOf, withEntries } from "@/lib/memory/passages";
import { findOccurrences, headlinesOf, isPast, wordsOf } from "@/lib/memory/statements";
import { instructionEvidence, instructionsOf } from "@/lib/project/instructions";
import { shared } from "@/lib/text/words";
import { assertionsAbout } from "@/lib/transcript/assertions";
import { type CheckInput, type Draft, type Remedy, statementEvidence, turnEvidence } from "../check";
import { isOfAnotherPlace } from "../corrected/subject";
import { replaceIn, subjectOf } from "../mend";
import { withdraw } from "../withdraw";
import { conflictOf } from "./compare";
import { claimsOf } from "./contradictions";

/** Notes that disagree with the user's instruction files. Those files are the user's, so only the note is mended. */
export function checkAgainstInstructions({ memory, project, conversations }: CheckInput): Draft[] {
  const instructions = instructionsOf(project);
  return passagesOf(memory).flatMap((passage): Draft[] => {
    const claims = passage.lists || instructions.length === 0 ? [] : headlinesOf(passage).toReversed();
    const conflict = claims
      .flatMap((claim) =>
        instructions
          .filter(
            (rule) =>
              shared(wordsOf(claim), wordsOf(rule)).length >= 2 &&
              !isOfAnotherPlace(`${rule.passage.title} ${rule.text}`, claim),
          )
          .map((rule) => conflictOf(claim, rule)),
      )
      .find(Boolean);
    if (!conflict) return [];
    const { a: claim, b: rule, values } = conflict;
    const file = rule.passage.note.path;
    const backing =
      values && assertionsAbout(conversations, wordsOf(claim), 2).findLast(({ text }) => text.includes(values[0].text));
    const places = values
      ? withEntries(memory, passage)
          .flatMap((each) => findOccurrences(each, values[0]))
          .filter(({ statement, value }) => !isPast(statement) && value.unit === values[0].unit)
      : [];
    const remedies: Remedy[] = values
      ? [
          {
            action: "fix",
            title: `Change ${values[0].text} to ${values[1].text}, as ${file} has it`,
            edits: places.map(({ statement, value }) => replaceIn(statement, value, values[1].text)),
          },
        ]
      : withdraw(memory, passage, claimsOf(claim, undefined));
    const sides = [
      [statementEvidence(claim), ...(backing ? [turnEvidence(backing.turn, backing)] : [])],
      [instructionEvidence(rule)],
    ];
    return [
      {
        kind: "contradiction",
        subject: `${subjectOf(passage)} ${file}`,
        grade: "likely",
        notes: [passage.note.path],
        reason: `This disagrees with ${file}, and every session reads both.${backing ? ` Your own words back the note, so ${file} may be the stale one.` : ""}`,
        evidence: sides.flat(),
        sides: [sides[0]?.length ?? 0, 1],
        instructionFile: file,
        restsOn: [replaceIn(claim, claim, "")],
        remedies: backing ? [] : remedies,
        ...(!backing && { verdict: "outdated" }),
      },
    ];
  });
}

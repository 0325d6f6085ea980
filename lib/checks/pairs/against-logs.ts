import { dayOf } from "@/lib/language/calendar";
import { hasCue } from "@/lib/language/cues";
import { freeStatements } from "@/lib/memory/free-statements";
import { passagesOf } from "@/lib/memory/passages";
import { fileNameOf } from "@/lib/memory/paths";
import { headlinesOf, wordsOf } from "@/lib/memory/statements";
import { entriesIn, logsOf, rowEvidence } from "@/lib/sources/log-entries";
import { assertionsAbout } from "@/lib/transcript/assertions";
import { type CheckInput, type Draft, measured, statementEvidence } from "../check";
import { replaceIn, subjectOf } from "../mend";
import { conflictWith, isAbout, yieldTo } from "./overruled";

/**
 * Notes that a later entry of a log disagrees with. A log is only added to, so its last word on a subject stands. A
 * decision gets a fix. A daily log tells what happened once, and gets a hint.
 */
export function checkAgainstLogs({ memory, project, conversations }: CheckInput): Draft[] {
  const logs = logsOf(project, "log", "decisions");
  const stated = logs
    .flatMap(entriesIn)
    .filter(
      ({ text }) =>
        !/[?？]/.test(text) && !(["hypothetical", "oneOff", "graduated"] as const).some((cue) => hasCue(cue, text)),
    )
    .sort((a, b) => a.day.localeCompare(b.day))
    .flatMap((entry) => freeStatements(entry.text).map((statement) => ({ entry, statement })));
  if (stated.length === 0) return [];
  return passagesOf(memory).flatMap((passage): Draft[] => {
    const { note, isWholeNote } = passage;
    if (!isWholeNote) return [];
    const written = dayOf(note.writtenMs);
    const later = stated.filter(
      ({ entry, statement }) => entry.day > written && headlinesOf(passage).some((claim) => isAbout(claim, statement)),
    );
    const last = later.findLast(({ statement }) => conflictWith(passage, [statement]));
    const conflict = last && conflictWith(passage, [last.statement]);
    if (!last || !conflict) return [];
    const { entry } = last;
    const { a: claim, values } = conflict;
    const since = [
      ...later.slice(later.indexOf(last) + 1).map(({ statement }) => statement.text),
      ...assertionsAbout(conversations, wordsOf(claim), 2).flatMap(({ turn, text }) =>
        dayOf(turn.time) >= entry.day ? text : [],
      ),
    ];
    if (since.some((text) => !values || text.includes(values[0].text))) return [];
    const isDecided = entry.file.role === "decisions";
    const name = fileNameOf(entry.file.path);
    return [
      {
        kind: "contradiction",
        subject: `${subjectOf(passage)} log`,
        grade: isDecided ? "likely" : "hint",
        notes: [note.path],
        reason: `${isDecided ? "A decision" : "A log entry"} of ${entry.day} in ${name} says otherwise, and is later than this note.`,
        evidence: [
          rowEvidence(entry.file, entry),
          statementEvidence(claim),
          measured(`${note.path} was written on ${written}.`),
        ],
        sides: [1, 2],
        restsOn: [replaceIn(claim, claim, "")],
        remedies: isDecided ? yieldTo(memory, conflict, name) : [],
        ...(isDecided && { verdict: "outdated" }),
      },
    ];
  });
}

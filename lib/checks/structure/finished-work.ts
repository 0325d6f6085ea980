import { groupBy } from "@/lib/collections";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { measured, noteEvidence } from "@/lib/drafts/evidence";
import { layoutOf } from "@/lib/edits/fit/layout";
import { isFinished } from "@/lib/edits/fit/records";
import { finishedIn } from "@/lib/edits/steps/archive";
import type { Memory } from "@/lib/memory/memory";
import { count } from "@/lib/text/format";
import { muchReadNotes } from "./index-layout";

/** Fewer would save little more than the archive's own line costs. */
const WORTH_ARCHIVING = 5;

const FINISHED: Draft["cause"] = {
  subject: "finished work",
  reason:
    "{count} entries tell of work that is done, shipped or closed, and every session pays for them. Their rules, lessons and open work stay.",
  title: "Archive finished work, and keep its lessons",
};

/** The entries of work that is over, as one joined row. It is never certain, as such an entry may still teach something. */
export function checkFinishedWork(input: CheckInput, settled: Memory): Draft[] {
  const { memory } = input;
  if (!memory.conventions.hasLoadLimit) return [];
  const finished = finishedIn(layoutOf(settled, new Set(muchReadNotes(input))));
  if (finished.length < WORTH_ARCHIVING) return [];
  return [...groupBy(finished, ({ listed }) => listed?.note.path ?? "")].map(([path, entries]) => {
    const lines = entries.map(({ item }) => item.text);
    const starts = lines.map((line) => memory.index.text.indexOf(line)).filter((start) => start >= 0);
    const title = entries.every(isFinished)
      ? "Archive its line, word for word"
      : "Archive its line, and keep what still holds";
    return {
      kind: "index-layout",
      subject: finishedSubjectOf(path),
      grade: "likely",
      notes: [path],
      reason: "Its index line tells of work that is done, shipped or closed, and every session pays for it.",
      evidence: [
        ...starts.map((start) => noteEvidence(memory.index, { start, end: start + 1 })),
        measured(`The line takes ${count(lines.join("").length, "character")}. The note stays as it is.`),
      ],
      cause: FINISHED,
      remedies: [{ action: "move-down", title, edits: [{ op: "archive", files: [path] }] }],
    };
  });
}

export function finishedSubjectOf(path: string): string {
  return `finished ${path}`;
}

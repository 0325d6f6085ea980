import { unique } from "@/lib/collections";
import type { Evidence } from "@/lib/contract";
import { findCues } from "@/lib/language/cues";
import { negationFollows } from "@/lib/language/languages";
import type { Memory } from "@/lib/memory/memory";
import { type Passage, withEntries } from "@/lib/memory/passages";
import {
  allStatements,
  contextOf,
  findOccurrences,
  headlinesOf,
  isHistory,
  type Statement,
  says,
} from "@/lib/memory/statements";
import type { Project } from "@/lib/project/project";
import type { Replace } from "@/lib/proposals/edit";
import type { Splice } from "@/lib/text/lines";
import { CLAUSE_BREAK } from "@/lib/transcript/assertions";
import { type CheckInput, type Draft, statementEvidence } from "../check";
import { groupByNote, inTitles, replaceIn, spliceIn, subjectOf } from "../mend";
import { withdraw } from "../withdraw";

/** One statement that the project belies. */
export type Drift = {
  statement: Statement;
  /** What the note has, and what the project has instead. Null where it has nothing in its place. */
  old: string;
  fresh: string | null;
  /** In the statement's own offsets. */
  splices: Splice[];
  reason: string;
  evidence: Evidence[];
};

/** Holds one statement against one kind of fact. */
export type Probe = (statement: Statement, project: Project, input: CheckInput) => Drift[];

/** Whether a negation stands before an offset, in the same clause.  In some languages it follows instead. */
export function isDeniedAt({ text, passage }: Statement, offset: number): boolean {
  const breaks = [...text.matchAll(CLAUSE_BREAK)].map(({ index }) => index);
  const [start, end] = [breaks.findLast((at) => at < offset) ?? 0, breaks.find((at) => at > offset) ?? text.length];
  const follows = negationFollows(text);
  return findCues("negations", text, contextOf(passage)).some((cue) =>
    follows ? cue.start > offset && cue.start < end : cue.start >= start && cue.end <= offset,
  );
}

/** Whether a statement is about this project as it is now. */
export function speaksOfProject(statement: Statement): boolean {
  const isElsewhere = (each: Statement): boolean =>
    says("elsewhere", { ...each, text: each.text.replace(/`[^`]*`/g, " ") });
  return !isHistory(statement) && ![statement, ...headlinesOf(statement.passage)].some(isElsewhere);
}

/** A description or a hook often has the bare value, without the words by which a probe knows it. */
function inSummaries(memory: Memory, owner: Passage, old: string, fresh: string): Replace[] {
  return (/\d/.test(old) ? withEntries(memory, owner) : [])
    .flatMap((passage) => findOccurrences(passage, { text: old }))
    .filter(({ statement }) => (statement.part === "description" || statement.part === "hook") && !isHistory(statement))
    .map(({ statement, value }) => replaceIn(statement, value, fresh));
}

export function draftsOf(drifts: Drift[], { memory, project }: CheckInput): Draft[] {
  const isSettled = ({ evidence }: Drift): boolean =>
    !evidence.some((item) => item.source === "file" && project?.isUnsettled(item.path));
  const groups = groupByNote(drifts.filter(isSettled), ({ old }) => old.toLowerCase());
  // A hook leaves out what its note explains. Where the note was let stand, so is its index line.
  const isLetStand = ({ owner, hits }: (typeof groups)[number]): boolean =>
    owner.lists?.text.includes(hits[0].old) === true && !owner.lists.text.includes(hits[0].fresh ?? "\0");
  return groups
    .filter((group) => !isLetStand(group))
    .map(({ owner, hits }) => {
      const [{ old, reason, evidence, statement, fresh }] = hits;
      const edits = hits.flatMap((hit) => hit.splices.map((splice) => spliceIn(hit.statement, splice)));
      const isMendable = fresh !== null && hits.every((hit) => hit.fresh !== null);
      return {
        kind: "drift",
        subject: `${subjectOf(owner)} ${old}`,
        grade: "likely",
        notes: [owner.note.path],
        reason,
        evidence: [...evidence, statementEvidence(statement)],
        remedies: isMendable
          ? [
              {
                action: "fix",
                title: `Change ${old} to ${fresh}`,
                edits: [...edits, ...inSummaries(memory, owner, old, fresh), ...inTitles(memory, owner, old, fresh)],
              },
            ]
          : withdraw(memory, owner, unique(hits.map((hit) => hit.statement))),
        verdict: "outdated",
      };
    });
}

/** Runs a probe over every statement. A sentence about the past, or about another machine, is no drift. */
export function findDrift(probe: Probe, input: CheckInput): Drift[] {
  const { project, memory } = input;
  if (!project) return [];
  return allStatements(memory)
    .flatMap((statement) => probe(statement, project, input))
    .filter(({ statement }) => speaksOfProject(statement));
}

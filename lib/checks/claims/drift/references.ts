import { groupBy, unique, uniqueBy } from "@/lib/collections";
import type { Evidence } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft, Remedy } from "@/lib/drafts/draft";
import { noteEvidence } from "@/lib/drafts/evidence";
import type { Replace } from "@/lib/edits/edit";
import { faultSpans } from "@/lib/memory/fault-spans";
import { fileEvidence } from "@/lib/repo/project";
import { count, listSome } from "@/lib/text/format";
import { mergeSpans } from "@/lib/text/lines";
import { dropOf } from "./drop";
import { harmOf } from "./harm";
import { reasonOf } from "./reason";
import { findStale, type Stale } from "./stale";
import { isSwappable } from "./swap";

type Row = [Stale, ...Stale[]];

const MOST_QUOTES = 3;
const MOST_SHOWN = 8;

/** Memory is shared between branches, and an instruction file changes with its own. */
function isHint({ role, change, isInstruction }: Stale): boolean {
  return role !== "current" || change.isSlight === true || (change.by.isOnBranch === true && !isInstruction);
}

/** One row a cause. An instruction file has rows of its own, as its edits are the user's to make. */
function causeOf(stale: Stale): string {
  const { reference, change, claim, isInstruction } = stale;
  const cause =
    reference.type === "pull-request"
      ? `merged${isSwappable(stale) ? "" : " and more"}`
      : `${change.by.id} ${isSwappable(stale) ? "changed" : "gone"}`;
  return `${cause}${isHint(stale) ? " record" : ""}${isInstruction ? ` in ${claim.note.path}` : ""}`;
}

function commitEvidence(ofCommit: Stale[]): Evidence[] {
  const changes = ofCommit.map(({ change }) => change);
  const [first] = changes;
  if (!first) return [];
  const { id, subject, time } = first.by;
  const shown = changes.map((change) => change.shown);
  return [
    {
      source: "git",
      commit: id,
      detail: `“${subject}” ${listSome(unique(changes.map(({ effect }) => effect)), MOST_SHOWN)}.`,
      subject,
      time,
      lines: uniqueBy(
        shown.flatMap(({ lines }) => lines),
        ({ sign, path, line }) => `${sign}${path}:${line}`,
      ).slice(0, 2 * MOST_SHOWN),
      files: uniqueBy(
        shown.flatMap(({ files }) => files),
        ({ from }) => from,
      ).slice(0, MOST_SHOWN),
    },
  ];
}

function quoteOf({ claim: { note }, reference, isInstruction }: Stale): Evidence {
  return isInstruction ? fileEvidence({ file: note, offset: reference.start }) : noteEvidence(note, reference);
}

function update(row: Row): Remedy {
  const swaps = row.map(({ claim: { note }, reference: { slot, type }, change }) => ({
    old: note.text.slice(slot.start, slot.end),
    edit: {
      op: "replace",
      file: note.path,
      ...slot,
      text: change.successor ?? "",
      followsMove: type === "path" || type === "name",
    } satisfies Replace,
  }));
  const titles = unique(swaps.map(({ old, edit }) => `Change ${old} to ${edit.text}`));
  const title = titles.length === 1 ? titles.join("") : `Update ${count(swaps.length, "reference")}`;
  return { action: "fix", title, edits: swaps.map(({ edit }) => edit) };
}

/** Offered only where it mends every place. The others need rewording. */
function drop(row: Row): Remedy[] {
  const drops = row.flatMap((stale) => {
    const span = dropOf(stale);
    return span ? [{ ...span, file: stale.claim.note.path }] : [];
  });
  const edits = [...groupBy(drops, ({ file }) => file).values()]
    .flatMap((spans) => mergeSpans(spans))
    .map((span): Replace => ({ op: "replace", ...span, text: "" }));
  const title = `Drop ${row.length === 1 ? "the mention" : count(row.length, "mention")}`;
  return drops.length === row.length ? [{ action: "fix", title, edits }] : [];
}

function draftOf(subject: string, row: Row): Draft {
  const [first] = row;
  const source = first.isInstruction ? "file" : undefined;
  const quoted = uniqueBy(row, ({ claim }) => `${claim.note.path} ${claim.statement.start}`).slice(0, MOST_QUOTES);
  const commits = [...groupBy(row, ({ change }) => change.by.id).values()].slice(0, MOST_SHOWN);
  return {
    kind: "drift",
    subject,
    grade: isHint(first) ? "hint" : "likely",
    notes: source ? [] : unique(row.map(({ claim }) => claim.note.path)),
    ...(source && { instructionFile: first.claim.note.path }),
    spans: row.flatMap(({ claim, reference }) => faultSpans(claim.note, reference, source)),
    reason: reasonOf(row),
    evidence: [...commits.flatMap(commitEvidence), ...quoted.map(quoteOf)],
    remedies: isHint(first) ? [] : isSwappable(first) ? [update(row)] : drop(row),
    ...(!isHint(first) && !source && { verdict: "outdated" }),
  };
}

/** References that were once true of the project, and that a commit made false. The most harmful come first. */
export function checkReferences(input: CheckInput): Draft[] {
  const harms = new Map(findStale(input).map((stale) => [stale, isHint(stale) ? -1 : harmOf(stale, input)]));
  const worstFirst = [...harms].sort(([, a], [, b]) => b - a).map(([stale]) => stale);
  return [...groupBy(worstFirst, causeOf)].map(([cause, row]) => draftOf(cause, row as Row));
}

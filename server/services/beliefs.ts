import type { Belief } from "@/lib/api/beliefs";
import type { StoreSummary } from "@/lib/api/views";
import { once, perObject } from "@/lib/collections";
import type { FaultSpan, Finding } from "@/lib/contract/shapes";
import { filesAtFault, instructionFileAtFault } from "@/lib/edits/edit";
import { DAY_MS } from "@/lib/language/calendar";
import { type Exposure, exposureOf } from "@/lib/memory/listing";
import { plainWords } from "@/lib/memory/note";
import { isUrgent } from "@/lib/review/caps";
import { rowKeyOf } from "@/lib/review/decisions";
import { isHarmful, mostHarmfulFirst, nearness, type Suspect } from "@/lib/review/harm";
import { rowsOf } from "@/lib/review/rank";
import { allRows, isOpen, rowsOfReview } from "@/lib/review/review-rows";
import { reviewOf } from "../dream/review";
import { sessionOf } from "../dream/session";
import { sessionsSince } from "../features/routine/sessions";
import { latestDream, type SavedDream } from "../saved/dreams";
import { unlessDamaged } from "../storage/stored-json";
import { timeOf, type Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { placeOf } from "./places";

const MOST_BELIEFS = 5;
/** As long as Claude Code keeps transcripts by default. */
const IN_USE_MS = 30 * DAY_MS;

/** One place of a row's words, or a whole file if the row names no words. */
type Spot = { file: string; span?: FaultSpan; exposure: Exposure };

/** `spots` are nearest first. */
export type Candidate = Suspect & { workspace: Workspace; dream: SavedDream; row: Finding; spots: Spot[] };

/** The harmful rows of a store's last dream, whether or not they are still open: that is slow to tell, and is asked only of the worst. */
export function candidatesIn(workspace: Workspace, { store, trouble, openFindings }: StoreSummary): Candidate[] {
  const dream = openFindings > 0 && trouble !== "deleted" ? latestDream(workspace, store.id) : null;
  if (!dream) return [];
  const { memory } = readStore(store);
  const fixable = new Set<Finding>(rowsOf([...dream.proposals, ...dream.deferred]).map(([head]) => head));
  const loaded = once(() => sessionOf(workspace, store, memory).files.filter(({ isAlwaysLoaded }) => isAlwaysLoaded));
  const spotAt = (file: string, isInstruction: boolean, span?: FaultSpan): Spot => {
    const exposure = isInstruction ? "loaded" : exposureOf(memory, file, span?.line ?? 1);
    // Memory may be switched off, and an instruction file may load only for some paths.
    const isOff = exposure === "loaded" && !loaded().some(({ path }) => path === file);
    return { file, span, exposure: isOff ? "aside" : exposure };
  };
  const spotsOf = (row: Finding): Spot[] =>
    row.spans?.length
      ? row.spans.map((span) => spotAt(span.path, span.source === "file", span))
      : filesAtFault(row).map((file) => spotAt(file, file === instructionFileAtFault(row)));
  const isInUse = once(() => {
    const since = Date.parse(timeOf(workspace)) - IN_USE_MS;
    if (memory.notes.some(({ writtenMs }) => writtenMs >= since)) return true;
    // By the day, so that the answer is kept.
    return sessionsSince(workspace, store, new Date(since).toISOString().slice(0, 10)).sessions.length > 0;
  });
  // No session reads a stranded store, but a secret is a danger anywhere.
  const rows = [...fixable, ...dream.findings].filter((row) => isHarmful(row) && (!trouble || isUrgent(row)));
  return rows.flatMap((row) => {
    const spots = spotsOf(row).sort((a, b) => nearness(a.exposure) - nearness(b.exposure));
    const [nearest] = spots;
    if (!nearest) return [];
    const { kind, grade } = row;
    const standing = { exposure: nearest.exposure, isInUse: isInUse(), hasFix: fixable.has(row), places: spots.length };
    return [{ workspace, dream, row, spots, kind, grade, ...standing }];
  });
}

/** Without Markdown's marks. The bars keep the spaces that join it to the words at fault. */
function plainPart(markdown: string): string {
  return plainWords(`|${markdown}|`).slice(1, -1);
}

/** Null if all its words have been changed since the dream. */
function beliefOf({ workspace, dream, row, spots, hasFix }: Candidate): Belief | null {
  for (const { file, span, exposure } of spots) {
    const place = span && unlessDamaged(() => placeOf(workspace, dream, span));
    if (span && !place?.today) continue;
    const said = place ? { before: plainPart(place.before), words: place.words, after: plainPart(place.after) } : null;
    const store = { id: dream.store.id, name: dream.store.name };
    return { store, row: rowKeyOf(row), kind: row.kind, file, exposure, said, reason: row.reason, hasFix };
  }
  return null;
}

export function worstBeliefs(candidates: Candidate[]): Belief[] {
  const openRowsOf = perObject((workspace: Workspace) =>
    perObject((dream: SavedDream) => allRows(rowsOfReview(reviewOf(workspace, dream))).filter(isOpen)),
  );
  const beliefs: Belief[] = [];
  for (const candidate of mostHarmfulFirst(candidates)) {
    const { workspace, dream, row } = candidate;
    const belief = openRowsOf(workspace)(dream).some(({ key }) => key === rowKeyOf(row)) && beliefOf(candidate);
    if (belief && beliefs.push(belief) === MOST_BELIEFS) break;
  }
  return beliefs;
}

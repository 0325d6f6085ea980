import { unique } from "@/lib/collections";
import type {
  Action,
  Evidence,
  Finding,
  IndexSize,
  Mark,
  Proposal,
  ReferenceCounts,
  Waiting,
} from "@/lib/contract/shapes";
import { unintended } from "@/lib/edits/audit/unintended";
import { filesAtFault, type Placed } from "@/lib/edits/edit";
import { countLostFacts } from "@/lib/edits/lost-facts";
import { dayOf } from "@/lib/language/calendar";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";
import { names } from "@/lib/review/titles";
import { clip, count, formatNumber, listSome, squash } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { KIND_LABELS } from "./kind-labels";

// Parts of a dream in words, for the terminal and for reports alike.

const VERBS: Record<Action, string> = {
  fix: "fix",
  merge: "merge",
  add: "add",
  delete: "remove",
  "move-down": "move",
  promote: "promote",
  reindex: "index",
};

/** What a row asks for, as the dashboard calls it. One with no option can only be looked at. */
export function verbOf(option: Pick<Proposal, "action"> | undefined): string {
  return option ? VERBS[option.action] : "look";
}

/** What a row is about: its files or, where it has none, what it would bring. */
export function subjectOf(row: Placed & Pick<Finding, "kind">, most?: number): string {
  return names(filesAtFault(row), most) || KIND_LABELS[row.kind].toLowerCase();
}

export function when(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")} UTC`;
}

export function describeSize({ countedLines, units, truncated, loadedLines }: IndexSize): string {
  const size = `${countedLines}/${LOAD_LIMIT.lines} lines, ${formatNumber(units)}/${formatNumber(LOAD_LIMIT.units)} characters`;
  return truncated ? `${size}, cut after ${count(loadedLines, "line")}` : size;
}

export function describeEvidence(evidence: Evidence, longest: number = 160): string {
  if ("detail" in evidence)
    return evidence.source === "git" ? `commit ${evidence.commit.slice(0, 7)}: ${evidence.detail}` : evidence.detail;
  if (evidence.source === "answer") return `you confirmed it, ${when(evidence.time)}`;
  const source =
    evidence.source === "transcript"
      ? `${evidence.speaker === "user" ? "you" : evidence.speaker}, ${when(evidence.time)}${evidence.disagrees ? ", disagreeing" : ""}`
      : `${maskSecrets(evidence.path)}:${evidence.line}`;
  return `${source}: "${clip(squash(evidence.quote), longest)}"`;
}

/** "41 of 44 references hold at `d8ee0fa`". The unknown ones are no fault, so they are counted apart. */
export function describeReferences({ holding, changed, unknown }: ReferenceCounts, commit: string | null): string {
  const at = commit ? ` at \`${commit.slice(0, 7)}\`` : "";
  const known = holding + changed;
  if (known === 0) return unknown === 0 ? "" : `${count(unknown, "reference is", "references are")} unknown${at}`;
  const held = `${formatNumber(holding)} of ${count(known, "reference holds", "references hold")}${at}`;
  return unknown > 0 ? `${held}, and ${count(unknown, "more is", "more are")} unknown` : held;
}

/** Each `file:line` of a row's words at fault. Empty where the quotations that are shown name them all. */
export function describeSpans({ spans = [] }: Finding, shown: Evidence[], most: number = Infinity): string {
  const nameOf = ({ path, line }: { path: string; line: number }): string => `${maskSecrets(path)}:${line}`;
  const quoted = new Set(shown.filter((item) => "path" in item).map(nameOf));
  const places = unique(spans.map(nameOf));
  return places.every((place) => quoted.has(place)) ? "" : `At ${listSome(places, most)}`;
}

/** What to know of an option before taking it, in brackets. Empty if there is nothing. */
export function remarksOn(option: Omit<Proposal, "changes">, mostLosses?: number): string {
  const { choice, origin, ledger } = option;
  const losses = unintended(option.losses, [option]);
  const missing = countLostFacts({ ledger });
  const remarks = [
    origin === "model" && "by Claude",
    origin === "skill" && "from /dream",
    choice?.recommended && "recommended",
    losses.length > 0 && `drops ${listSome(losses, mostLosses)}`,
    missing > 0 && `may lose ${count(missing, "fact")}`,
  ].filter(Boolean);
  return remarks.length > 0 ? ` (${remarks.join("; ")})` : "";
}

export function describeWarning(warning: string): string {
  return `Warning: ${maskSecrets(warning)}`;
}

export function describeWaiting({ since, dreams }: Waiting): string {
  return `waiting since ${dayOf(since)}, ${count(dreams, "dream")}`;
}

export function describeMark(mark: Mark): string {
  return mark.as === "instructed" ? `in ${mark.path} line ${mark.line}` : `${mark.as} on ${dayOf(mark.time)}`;
}

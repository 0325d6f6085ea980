import { headlineOf } from "@/lib/api/headline";
import type { Estimate, HistoryEntry } from "@/lib/api/views";
import type {
  ApplyResult,
  CheckResult,
  Dream,
  Finding,
  ModelReport,
  Proposal,
  RestoreResult,
  Store,
  SyncResult,
  Turn,
} from "@/lib/contract";
import { describeRange, describeReading, describeSpend } from "@/lib/model/costs";
import { rowsOf } from "@/lib/proposals/rank";
import {
  describeEvidence,
  describeMark,
  describeSize,
  describeWaiting,
  names,
  remarksOn,
  when,
} from "@/lib/report/wording";
import { clip, count, formatDollars, listSome, squash } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";

// Results as lines for a person.

type Listed = Omit<Proposal, "changes">;

export function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", title, ...lines];
}

export function bullets(texts: string[]): string[] {
  return texts.map((text) => `  - ${maskSecrets(text)}`);
}

function describeFinding({ kind, grade, notes, reason, evidence }: Finding): string[] {
  return [
    `  ${kind} (${grade})  ${names(notes)}`,
    `    ${reason}`,
    ...evidence.slice(0, 3).map((item) => `    > ${describeEvidence(item)}`),
  ];
}

function describeRow(row: Listed[]): string[] {
  const waiting = row[0]?.waiting;
  const options = row.map(
    (option) =>
      `    ${option.choice?.recommended === false ? "or" : "=>"} ${option.title}${remarksOn(option)}  [${option.id}]`,
  );
  return [
    ...row.slice(0, 1).flatMap(describeFinding),
    ...(waiting ? [`    (${describeWaiting(waiting)})`] : []),
    ...options,
  ];
}

export function describeStores(stores: Store[], claudeDir: string): string[] {
  if (stores.length === 0)
    return [`No memory found under ${claudeDir}. Try "dreamproof demo", or name a folder with --memory.`];
  return stores.flatMap(({ name, kind, memoryDir, projectDir }) => [
    `${name} (${kind})`,
    ...(projectDir ? [`  project  ${projectDir}`] : []),
    `  memory   ${memoryDir}`,
  ]);
}

export function describeSync({
  files,
  bytesRead,
  turns,
  tornLines,
  unknownRecords,
  unreadableFiles,
}: SyncResult): string[] {
  return [
    `${count(files, "file")}, ${count(turns, "turn")}. Read ${count(bytesRead, "new byte")}.`,
    `Skipped ${count(tornLines, "torn line")} and ${count(unknownRecords, "unknown record")}.`,
    ...section("Could not be opened", bullets(unreadableFiles)),
  ];
}

export function describeCheck({ store, index, findings, notChecked }: CheckResult): string[] {
  return [
    `${store.name}: ${count(findings.length, "finding")} in its structure. Index: ${describeSize(index)}.`,
    ...findings.flatMap((finding) => [
      "",
      ...describeFinding(finding),
      ...((finding.targets?.length ?? 0) > 3 ? [`    ${finding.targets?.join(", ")}`] : []),
    ]),
    ...section("Not checked", bullets(notChecked)),
  ];
}

export function describeEstimate(estimate: Estimate): string[] {
  const { model, host, notesToRead, notesReused, messagesToRead, tokens, dollars, budget, isPriceListed, requests } =
    estimate;
  return [
    `${model}, through ${host ?? "your Claude Code"}, would read ${count(notesToRead, "note")} and ${count(messagesToRead, "message")}. ${count(notesReused, "note is", "notes are")} unchanged and free.`,
    `About ${count(tokens, "token")}: ${describeRange(dollars)} at ${isPriceListed ? "list price" : "the default model's price"}. Budget: ${formatDollars(budget)}.`,
    ...section(
      "First requests (--json has their text)",
      bullets(requests.map((request) => `${request.title}: ${count(request.tokens, "token")}`)),
    ),
    "",
    "Nothing was sent.",
  ];
}

function describeModel(report: ModelReport): string[] {
  return [
    "",
    `${report.model} ${describeReading(report)}: ${describeSpend(report.spend)}.`,
    ...section("Contradictions resolved", bullets(report.resolutions)),
    ...section("Failed verification", bullets(report.dropped)),
  ];
}

export function describeDream({
  run,
  store,
  index,
  proposals,
  deferred,
  findings,
  notChecked,
  settled = [],
  model,
}: Omit<Dream, "proposals" | "deferred" | "dismissed"> & Record<"proposals" | "deferred", Listed[]>): string[] {
  const rows = rowsOf(proposals);
  return [
    `${store.name}: ${count(rows.length, "proposal")}. No memory was changed.`,
    `Index now:   ${describeSize(index.before)}`,
    ...(rows.length > 0 ? [`Index after: ${describeSize(index.after)}`] : []),
    ...rows.flatMap((row) => ["", ...describeRow(row)]),
    ...section("Worth knowing", findings.flatMap(describeFinding)),
    ...section("Watch list", rowsOf(deferred).flatMap(describeRow)),
    ...section("Not proposed again", bullets(settled.map(({ mark, reason }) => `${describeMark(mark)}: ${reason}`))),
    ...(model ? describeModel(model) : []),
    ...section("Not checked", bullets(notChecked)),
    ...(rows.length + deferred.length > 0 ? ["", `To apply: dreamproof apply ${run} --only ID,ID   (or --all)`] : []),
  ];
}

export function describeApply({ backup, applied, skipped, changed, index }: ApplyResult): string[] {
  return [
    backup
      ? `Applied ${count(applied.length, "change")} to ${count(changed.length, "file")}.${index.bytes > 0 ? ` Index: ${describeSize(index)}.` : ""}`
      : "Nothing was changed.",
    ...bullets(changed),
    ...section("Skipped", bullets(skipped.map(({ id, reason }) => `${id}: ${reason}`))),
    ...(backup ? ["", `To take it back: dreamproof restore ${backup}`] : []),
  ];
}

export function describeRestore({ backup, changed, conflicts }: RestoreResult): string[] {
  return [
    backup ? `Restored ${count(changed.length, "file")}.` : "Nothing was changed.",
    ...bullets(changed),
    ...section(
      "Left as they are: edited since (--exact overwrites that), a link, or Claude Code's own",
      bullets(conflicts),
    ),
    ...(backup ? ["", `To take this back: dreamproof restore ${backup}`] : []),
  ];
}

export function describeHistory(backups: HistoryEntry[]): string[] {
  if (backups.length === 0) return ["No changes yet. Every change from now on is listed here."];
  return backups.map((entry) => {
    const { id, time, cause, changed, titles, isUndone, sessions = [] } = entry;
    const where =
      sessions.length > 0 ? ` in session ${listSome(sessions.map(({ session }) => session.slice(0, 8)))}` : "";
    const what =
      cause === "outside" || entry.isScheduled
        ? squash(headlineOf(entry) + where)
        : names(changed) || squash(titles.join(" "));
    return `${id}  ${when(time)}  ${cause}${isUndone ? " (taken back)" : ""}  ${what}`;
  });
}

export function describeTurns(turns: Turn[]): string[] {
  if (turns.length === 0) return ["Nothing found."];
  return turns.map(
    ({ time, speaker, session, text }) =>
      `${when(time)}  ${session.slice(0, 8)}  ${speaker.padEnd(9)}  ${clip(squash(text), 400)}`,
  );
}

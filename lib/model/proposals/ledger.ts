import { unique } from "@/lib/collections";
import type { Ledger, LedgerEntry } from "@/lib/contract/shapes";
import type { Draft } from "@/lib/drafts/draft";
import { ledgerOf } from "@/lib/edits/audit/ledger";
import { traceSentences } from "@/lib/edits/audit/trace";
import { editsOf } from "@/lib/edits/edit";
import { memoryAfter, plan } from "@/lib/edits/plan";
import { indexesOf } from "@/lib/memory/listing";
import type { Memory } from "@/lib/memory/memory";

/**
 * What a draft's rewrite does to each sentence. A fix may change one, but a merge answers for each that it does not keep
 * word for word, and its `losses` are named. Null for a draft that rewrites nothing: a plain removal's diff is its ledger.
 */
export function auditRewrite(
  memory: Memory,
  { kind, remedies: [remedy] }: Draft,
): { ledger: Ledger; losses: string[] } | null {
  if (!remedy || remedy.action === "add" || remedy.action === "promote") return null;
  const { edits } = remedy;
  const planned = plan(memory, [{ id: "", kind, edits }]);
  const after = memoryAfter(memory, planned);
  const mergedInto = new Map(editsOf(edits, "merge").map(({ file, into }) => [file, into]));
  const files = [...planned.files.keys()];
  const homeOf = (path: string): string => mergedInto.get(path) ?? path;
  // Of an index, only the lines that change are a source.
  const fates = traceSentences({
    before: memory,
    after,
    files,
    twins: mergedInto,
    others: [...mergedInto.values()],
  }).filter(
    ({ file, lists, key, counterpart }) =>
      after.files.has(homeOf(lists ?? file)) &&
      (counterpart?.key !== key || !indexesOf(memory).some(({ path }) => path === file)),
  );
  if (fates.length === 0) return null;
  const counterparts = new Map([...mergedInto].map(([file, into]) => [file, [into]]));
  const all = ledgerOf({ before: memory, after, result: after }, fates, counterparts);
  const mustKeepAll = kind === "duplicate" || kind === "findability";
  const isReworded = ({ file, fact }: LedgerEntry): boolean =>
    fates.some((fate) => fate.file === file && fate.text === fact && fate.counterpart?.isNew);
  const entries = all.entries
    .filter(({ place }) => !place)
    .map((entry): LedgerEntry => {
      if (!mustKeepAll && isReworded(entry)) return { ...entry, status: "changed" };
      return { ...entry, status: mustKeepAll && entry.lost.length > 0 ? "missing" : "unchecked", now: "" };
    });
  return {
    ledger: { verbatim: all.verbatim + all.entries.length - entries.length, entries },
    losses: mustKeepAll ? unique(entries.flatMap(({ lost }) => lost)) : [],
  };
}

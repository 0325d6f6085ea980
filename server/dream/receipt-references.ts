import type { ApplyReceipt } from "@/lib/contract/shapes";
import { NO_CONVERSATIONS } from "@/lib/conversation/conversations";
import type { Memory } from "@/lib/memory/memory";
import { countAllReferences } from "@/lib/review/references";
import { isOfNotes } from "../history/backups";
import { receiptOf, saveReceipt } from "../history/receipts";
import { memoryAt, textIn } from "../history/saved-text";
import { openProject, withRepo } from "../repo/open";
import { loadSnapshot } from "../storage/snapshots";
import { readStore } from "../stores/read";
import { slugTwinsOf } from "../transcripts/ownership";
import { referenceInputFor } from "./check";
import type { ReceiptRequest } from "./jobs";

function notesLeftBy({ workspace, store, backup }: ReceiptRequest): Memory {
  const reading = readStore(store);
  return isOfNotes(backup)
    ? memoryAt(workspace, reading, loadSnapshot(workspace, backup.after), textIn)
    : reading.memory;
}

async function countReferences(request: ReceiptRequest): Promise<NonNullable<ApplyReceipt["references"]> | null> {
  const { workspace, store } = request;
  const project = await withRepo(workspace, openProject(store.projectDir), store.projectDir);
  if (!project?.repo) return null;
  const memory = notesLeftBy(request);
  const counts = countAllReferences(
    referenceInputFor(workspace, store, memory, NO_CONVERSATIONS, project, slugTwinsOf(workspace, store).sessions),
  );
  return counts ? { ...counts, commit: project.repo.head } : null;
}

/** Counts a receipt's references as a dream would, once. Null for a backup that has no receipt. */
export async function completeReceipt(request: ReceiptRequest): Promise<ApplyReceipt | null> {
  const { workspace, backup } = request;
  const known = receiptOf(workspace, backup);
  if (!known || known.references !== undefined) return known ?? null;
  const references = await countReferences(request);
  // Read anew, as a secret may have been erased from it meanwhile.
  const receipt = receiptOf(workspace, backup);
  if (!receipt || receipt.references !== undefined) return receipt ?? null;
  saveReceipt(workspace, backup, { ...receipt, references });
  return { ...receipt, references };
}

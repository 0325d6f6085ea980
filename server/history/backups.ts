import { z } from "zod";
import type { FileDiff, HistoryEntry } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { diffOf } from "@/lib/proposals/file-diff";
import { readBlob } from "../storage/blobs";
import { defineRecords, type Records } from "../storage/records";
import { hashSchema, storePathSchema, storeSchema } from "../storage/schemas";
import { loadSnapshot, type Snapshot } from "../storage/snapshots";
import { decodeText } from "../stores/read";
import type { Workspace } from "../workspace";

export type Cause =
  | {
      cause: "apply";
      run: string;
      proposals: { id: string; title: string; follows?: string }[];
      moves: { from: string; to: string }[];
    }
  | { cause: "restore"; restores: string; exact: boolean; conflicts: string[] };

/** One write to a store: the snapshots on either side of it, and why it was made. */
export type Backup = Cause & {
  id: string;
  time: string;
  store: Store;
  before: string;
  after: string;
  changed: string[];
};

const common = {
  id: z.string(),
  time: z.string(),
  store: storeSchema,
  before: hashSchema,
  after: hashSchema,
  changed: z.array(storePathSchema),
};

export const BACKUPS: Records<Backup> = defineRecords<Backup>("backups", {
  name: "backup",
  version: 1,
  schema: z.discriminatedUnion("cause", [
    z.object({
      ...common,
      cause: z.literal("apply"),
      run: z.string(),
      proposals: z.array(z.object({ id: z.string(), title: z.string(), follows: z.string().optional() })),
      moves: z.array(z.object({ from: storePathSchema, to: storePathSchema })),
    }),
    z.object({
      ...common,
      cause: z.literal("restore"),
      restores: z.string(),
      exact: z.boolean(),
      conflicts: z.array(storePathSchema),
    }),
  ]),
});

export function noSuchBackup(id: string): Error {
  return failure("not-found", `There is no backup ${id}. Nothing was changed. "dreamproof history" lists the backups.`);
}

/** Newest first. One that cannot be read must not hide the others; restoring it names the damage. */
export function listBackups(workspace: Workspace, storeId: string): Backup[] {
  return BACKUPS.ids(workspace, storeId).flatMap((id) => {
    try {
      return BACKUPS.read(workspace, storeId, id) ?? [];
    } catch {
      return [];
    }
  });
}

/** The ids of the writes that still stand. Restoring a restore puts back what that one took away. */
export function standingWrites(newestFirst: Backup[]): Set<string> {
  const states = new Map<string, { before: Set<string>; after: Set<string> }>();
  let standing = new Set<string>();
  for (const backup of newestFirst.toReversed()) {
    const before = standing;
    const target =
      backup.cause === "restore" && backup.conflicts.length === 0 ? states.get(backup.restores) : undefined;
    standing = new Set(backup.cause === "restore" && backup.exact ? target?.before : before);
    for (const id of target?.after ?? []) if (!target?.before.has(id)) standing.delete(id);
    for (const id of target?.before ?? []) if (!target?.after.has(id)) standing.add(id);
    standing.add(backup.id);
    states.set(backup.id, { before, after: standing });
  }
  return standing;
}

export function historyOf(workspace: Workspace, storeId: string): HistoryEntry[] {
  const backups = listBackups(workspace, storeId);
  const standing = standingWrites(backups);
  const titlesOf = (backup: Backup | undefined): string[] => {
    if (backup?.cause === "restore") return titlesOf(backups.find(({ id }) => id === backup.restores));
    return backup?.proposals.map(({ title }) => title) ?? [];
  };
  return backups.map((backup) => {
    const { id, time, cause, changed } = backup;
    return { id, time, cause, titles: titlesOf(backup), changed, isUndone: !standing.has(id) };
  });
}

export function diffsOf(workspace: Workspace, backup: Backup): FileDiff[] {
  const [before, after] = [loadSnapshot(workspace, backup.before), loadSnapshot(workspace, backup.after)];
  const textIn = (snapshot: Snapshot, path: string): string | null => {
    const entry = snapshot.get(path);
    return entry ? (decodeText(readBlob(workspace, entry)) ?? "") : null;
  };
  return backup.changed.map((file) => diffOf({ file, before: textIn(before, file), after: textIn(after, file) }));
}

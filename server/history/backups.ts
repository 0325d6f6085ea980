import { basename, join } from "node:path";
import * as z from "zod";
import { groupBy } from "@/lib/collections";
import { failure } from "@/lib/contract/failure";
import { subfoldersOf } from "../storage/disk";
import { newId } from "../storage/ids";
import { defineRecords, type Records } from "../storage/records";
import { hashSchema, storePathSchema, storeSchema } from "../storage/schemas";
import type { Workspace } from "../storage/workspace";

const paths = z.array(storePathSchema);

const change = z.object({
  id: z.string(),
  time: z.string(),
  store: storeSchema,
  before: hashSchema,
  after: hashSchema,
  changed: paths,
});

/** The backups of the instruction files that the same apply or restore wrote just before. */
const alongside = z.array(z.string()).optional();

/** Text went from one file into another. `isRename`: the other is the same note. */
const move = z.object({ from: storePathSchema, to: storePathSchema, isRename: z.boolean().optional() });

const apply = z.object({
  cause: z.literal("apply"),
  run: z.string(),
  proposals: z.array(z.object({ id: z.string(), title: z.string(), follows: z.string().optional() })),
  moves: z.array(move),
  isScheduled: z.boolean().optional(),
  alongside,
});

const restore = z.object({
  cause: z.literal("restore"),
  restores: z.string(),
  exact: z.boolean(),
  conflicts: paths,
  /** It took back no more than these files. */
  only: paths.optional(),
  alongside,
});

/** What became of a write that was interrupted. `changed` is what stays of one that could not be wholly taken back. */
const recovery = change.extend({
  cause: z.literal("recovery"),
  interrupted: z.enum(["apply", "restore"]),
  outcome: z.enum(["old", "new"]),
  left: paths,
  /** The files that `changed` names here and in the entries `alongside`. */
  kept: paths.optional(),
  alongside,
});

export const backupSchema = z.discriminatedUnion("cause", [
  change.extend(apply.shape),
  change.extend(restore.shape),
  change.extend({ cause: z.literal("outside"), followsBuiltInDream: z.boolean() }),
  recovery,
]);

/** One change to a store: the snapshots on either side of it, and its cause. */
export type Backup = z.infer<typeof backupSchema>;
export type OwnCause = z.infer<typeof apply | typeof restore>;
export type Recovery = z.infer<typeof recovery>;
export type Move = z.infer<typeof move>;

/** They are small, and every look at History reads them all. */
export const CACHED_BACKUPS = 50_000;

export const BACKUPS: Records<Backup> = defineRecords<Backup>(
  "backups",
  { name: "backup", version: 1, schema: backupSchema },
  CACHED_BACKUPS,
);

export function nextBackupId(workspace: Workspace, storeId: string): string {
  return newId(BACKUPS.ids(workspace, storeId)[0]);
}

export function noSuchBackup(id: string): Error {
  return failure("not-found", `There is no backup ${id}. Nothing was changed. "dreamproof history" lists the backups.`);
}

/** One that cannot be read must not hide the others; History and restore name the damage. */
function readIfWhole(workspace: Workspace, storeId: string, id: string): Backup | null {
  try {
    return BACKUPS.read(workspace, storeId, id);
  } catch {
    return null;
  }
}

/** Newest first, and read only as far as they are asked for. */
export function* eachBackup(workspace: Workspace, storeId: string): Generator<Backup> {
  for (const id of BACKUPS.ids(workspace, storeId)) {
    const backup = readIfWhole(workspace, storeId, id);
    if (backup) yield backup;
  }
}

/** Newest first. */
export function listBackups(workspace: Workspace, storeId: string): Backup[] {
  return [...eachBackup(workspace, storeId)];
}

export function renamesIn(backup: Backup): Move[] {
  return backup.cause === "apply" ? backup.moves.filter(({ isRename }) => isRename) : [];
}

/** Edits of a project's instruction files share its History, but are no part of its memory folder. */
export function isOfNotes({ store }: Backup): boolean {
  return store.kind !== "instructions";
}

export function writtenAlongside(workspace: Workspace, backup: Backup): Backup[] {
  const ids = ("alongside" in backup && backup.alongside) || [];
  return ids.flatMap((id) => readIfWhole(workspace, backup.store.id, id) ?? []);
}

export function latestBackup(
  workspace: Workspace,
  storeId: string,
  isWanted: (backup: Backup) => boolean,
): Backup | undefined {
  for (const backup of eachBackup(workspace, storeId)) if (isWanted(backup)) return backup;
  return undefined;
}

/** Every store that has something in the data folder, whether or not it still exists. */
export function recordedStoreIds({ dataDir }: Workspace): string[] {
  return subfoldersOf(join(dataDir, "stores")).map((folder) => basename(folder));
}

/** The ids of the changes that still stand. Restoring a restore puts back what that one took away. */
export function standingWrites(newestFirst: Backup[]): Set<string> {
  const restored = new Set(newestFirst.flatMap((backup) => (backup.cause === "restore" ? [backup.restores] : [])));
  const states = new Map<string, { before: Set<string>; after: Set<string> }>();
  let standing = new Set<string>();
  for (const backup of newestFirst.toReversed()) {
    const before = restored.has(backup.id) ? new Set(standing) : null;
    const target =
      backup.cause === "restore" && backup.conflicts.length === 0 && !backup.only
        ? states.get(backup.restores)
        : undefined;
    if (target && backup.cause === "restore" && backup.exact) standing = new Set(target.before);
    for (const id of target?.after ?? []) if (!target?.before.has(id)) standing.delete(id);
    for (const id of target?.before ?? []) if (!target?.after.has(id)) standing.add(id);
    standing.add(backup.id);
    if (before) states.set(backup.id, { before, after: new Set(standing) });
  }
  return standing;
}

export type Apply = Extract<Backup, { cause: "apply" }>;

/** The applies that have not been taken back, newest first. */
export function standingApplies(workspace: Workspace, storeId: string): Apply[] {
  const backups = listBackups(workspace, storeId);
  const standing = standingWrites(backups);
  return backups.filter((backup) => backup.cause === "apply").filter(({ id }) => standing.has(id));
}

/** By the id of the change that they took back, the restores that stand. */
export function standingRestores(backups: Backup[], standing: Set<string>): Map<string, Backup[]> {
  const restores = backups.filter((each) => each.cause === "restore").filter(({ id }) => standing.has(id));
  return groupBy(restores, ({ restores: id }) => id);
}

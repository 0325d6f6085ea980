import { join } from "node:path";
import * as z from "zod";
import { failure } from "@/lib/contract/failure";
import { hashOf, putBlob, readBlob } from "./blobs";
import { hashSchema, storePathSchema } from "./schemas";
import { type Format, readStored, writeStored } from "./stored-json";
import type { Workspace } from "./workspace";

const entrySchema = z.object({
  path: storePathSchema,
  /** SHA-256 of the bytes, and the name of their blob. */
  hash: hashSchema,
  mtimeMs: z.number(),
  mode: z.int(),
  /** Where the file really is, if it was reached through a symbolic link. */
  link: z.string().optional(),
});

export type SnapshotEntry = z.infer<typeof entrySchema>;

export type FileState = SnapshotEntry & { bytes: Buffer };

export type Snapshot = Map<string, SnapshotEntry>;

const SNAPSHOT: Format<{ files: SnapshotEntry[] }> = {
  name: "snapshot",
  version: 1,
  schema: z.object({ files: z.array(entrySchema) }),
};

function pathOf(workspace: Workspace, id: string): string {
  return join(workspace.dataDir, "snapshots", `${id}.json`);
}

/** Returns the snapshot's id, which is the hash of its manifest: an unchanged store costs no more space.
 * An entry with no bytes is taken over from an earlier snapshot. */
export function saveSnapshot(workspace: Workspace, states: Iterable<SnapshotEntry & Partial<FileState>>): string {
  const files = [...states]
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, hash, mtimeMs, mode, link, bytes }): SnapshotEntry => {
      if (bytes) putBlob(workspace, hash, bytes);
      return { path, hash, mtimeMs, mode, ...(link !== undefined && { link }) };
    });
  const id = hashOf(JSON.stringify(files));
  writeStored(pathOf(workspace, id), SNAPSHOT, { files });
  return id;
}

export function loadSnapshot(workspace: Workspace, id: string): Snapshot {
  const manifest = readStored(pathOf(workspace, id), SNAPSHOT);
  if (!manifest || hashOf(JSON.stringify(manifest.files)) !== id) {
    throw failure("damaged", `The snapshot ${pathOf(workspace, id)} is missing or damaged. Nothing was changed.`);
  }
  return new Map(manifest.files.map((entry) => [entry.path, entry]));
}

/** A file as a snapshot holds it, verified. Null if it has none. */
export function stateIn(workspace: Workspace, snapshot: Snapshot, path: string): FileState | null {
  const entry = snapshot.get(path);
  return entry ? { ...entry, bytes: readBlob(workspace, entry) } : null;
}

/** The paths whose bytes differ, or that only one side has. */
export function changedPaths(a: Snapshot, b: Snapshot): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path)?.hash !== b.get(path)?.hash).sort();
}

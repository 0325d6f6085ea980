import { hash as digest } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync as writeAtomically } from "atomically";
import { failure } from "@/lib/contract/failure";
import { makePrivateFolder, syncFolder } from "./stored-json";
import type { Workspace } from "./workspace";

export function hashOf(content: Buffer | string): string {
  return digest("sha256", content);
}

function pathOf(workspace: Workspace, hash: string): string {
  return join(workspace.dataDir, "blobs", hash.slice(0, 2), hash.slice(2));
}

export function intactBlob(workspace: Workspace, hash: string): Buffer | null {
  try {
    const bytes = readFileSync(pathOf(workspace, hash));
    return hashOf(bytes) === hash ? bytes : null;
  } catch {
    return null;
  }
}

/** A blob that is cut short fails its hash, and no snapshot names it yet. So a new one needs no temporary file. */
function createBlob(path: string, bytes: Buffer): boolean {
  if (existsSync(path)) return false;
  makePrivateFolder(dirname(path));
  try {
    writeFileSync(path, bytes, { mode: 0o600, flag: "wx" });
    return true;
  } catch {
    return false;
  }
}

/** Also mends a stored copy that has been damaged. Not synced: see `syncBlob`. */
export function putBlob(workspace: Workspace, hash: string, bytes: Buffer): void {
  const path = pathOf(workspace, hash);
  if (!createBlob(path, bytes) && !intactBlob(workspace, hash))
    writeAtomically(path, bytes, { mode: 0o600, fsync: false });
}

/** Makes a blob durable, before the file that it copies is overwritten. */
export function syncBlob(workspace: Workspace, hash: string): void {
  const descriptor = openSync(pathOf(workspace, hash), "r+");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  syncFolder(dirname(pathOf(workspace, hash)));
}

export function readBlob(workspace: Workspace, { hash, path }: { hash: string; path: string }): Buffer {
  const bytes = intactBlob(workspace, hash);
  if (!bytes)
    throw failure(
      "damaged",
      `The saved copy of ${path} is missing or damaged (${pathOf(workspace, hash)}). Nothing was changed.`,
    );
  return bytes;
}

import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import type { Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { type Memory, parseMemory } from "@/lib/memory/memory";
import type { MemoryFile } from "@/lib/memory/note";
import { isInsideStore, isMarkdown } from "@/lib/memory/paths";
import { formatNumber } from "@/lib/text/format";
import { errorCodeOf, isFolder, realPath, statOf } from "../disk";
import { hashOf } from "../storage/blobs";
import type { FileState } from "../storage/snapshots";

const MOST_FILES = 20_000;
const MOST_FOLDER_DEPTH = 20;
const LARGEST_FILE_MB = 5;

/** A store as it is on disk now. */
export type Reading = {
  memory: Memory;
  /** The files whose bytes were read, which are the ones that a snapshot holds. */
  states: Map<string, FileState>;
  /** A sentence for each file that is not checked or cannot be edited. */
  problems: string[];
};

type ReadFile = { signature: string; file: MemoryFile; state: FileState | null; problem: string | null };

type Found = { path: string; stats: Stats; isLinked: boolean };

const lastReadings = new Map<string, { files: Map<string, ReadFile>; reading: Reading }>();

/** Null for bytes that would not survive being read and written as UTF-8. */
export function decodeText(bytes: Buffer): string | null {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString("utf8") : null;
}

function listFiles(root: string): Found[] {
  const found: Found[] = [];
  const visited = new Set<string>();
  const walk = (folder: string, isLinked: boolean, depth: number): void => {
    const real = realPath(join(root, folder));
    if (visited.has(real) || depth > MOST_FOLDER_DEPTH) return;
    visited.add(real);
    const entries = readdirSync(real, { withFileTypes: true }).sort(
      (a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()),
    );
    for (const entry of entries) {
      const path = folder + entry.name;
      const stats =
        entry.name.startsWith(".") || entry.name === "node_modules" || !isInsideStore(path)
          ? undefined
          : statOf(join(root, path));
      if (stats?.isDirectory()) walk(`${path}/`, isLinked || entry.isSymbolicLink(), depth + 1);
      else if (stats?.isFile()) found.push({ path, stats, isLinked: isLinked || entry.isSymbolicLink() });
      if (found.length > MOST_FILES) {
        throw failure(
          "too-large",
          `${root} holds more than ${formatNumber(MOST_FILES)} files, so it is not read. Name the folder that holds the notes.`,
        );
      }
    }
  };
  try {
    if (isFolder(root)) walk("", false, 0);
  } catch (error) {
    if (errorCodeOf(error) !== "EACCES") throw error;
    throw failure("damaged", `No permission to read ${(error as NodeJS.ErrnoException).path}. Nothing was changed.`);
  }
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function findOne(root: string, path: string): Found[] {
  const stats = statOf(join(root, path));
  return stats?.isFile() ? [{ path, stats, isLinked: realPath(join(root, path)) !== join(root, path) }] : [];
}

function readFile(root: string, { path, stats, isLinked }: Found, signature: string): ReadFile {
  const unread = (cause: string, state: FileState | null = null): ReadFile => ({
    signature,
    state,
    file: { path, text: null, mtimeMs: stats.mtimeMs, isLinked },
    problem: isMarkdown(path) ? `${path} ${cause}, so it is neither checked nor edited.` : null,
  });
  if (stats.size > LARGEST_FILE_MB * 2 ** 20) return unread(`is larger than ${LARGEST_FILE_MB} MB`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, path));
  } catch (error) {
    return unread(`cannot be read (${errorCodeOf(error)})`);
  }
  const link = isLinked ? { link: realPath(join(root, path)) } : {};
  const state: FileState = {
    path,
    hash: hashOf(bytes),
    mtimeMs: stats.mtimeMs,
    mode: stats.mode & 0o777,
    ...link,
    bytes,
  };
  const text = isMarkdown(path) ? decodeText(bytes) : null;
  if (text === null) return unread("is not UTF-8 text", state);
  const problem = isLinked ? `${path} is reached through a symbolic link, so it is checked but never edited.` : null;
  return { signature, state, file: { path, text, mtimeMs: stats.mtimeMs, isLinked }, problem };
}

/** Reads again only the files that changed since the last call, so that their parses can be kept. */
export function readStore({ memoryDir, file: only }: Pick<Store, "memoryDir" | "file">): Reading {
  const key = join(memoryDir, only ?? "");
  const last = lastReadings.get(key);
  const files = new Map<string, ReadFile>();
  for (const found of only ? findOne(memoryDir, only) : listFiles(memoryDir)) {
    const { ino, size, mtimeMs, ctimeMs } = found.stats;
    const signature = [ino, size, mtimeMs, ctimeMs, found.isLinked].join();
    const known = last?.files.get(found.path);
    files.set(found.path, known?.signature === signature ? known : readFile(memoryDir, found, signature));
  }
  if (last?.files.size === files.size && [...files].every(([path, file]) => last.files.get(path) === file))
    return last.reading;

  const all = [...files.values()];
  const reading: Reading = {
    memory: parseMemory(
      memoryDir,
      all.map(({ file }) => file),
    ),
    states: new Map(all.flatMap(({ state }) => (state ? [[state.path, state]] : []))),
    problems: all.flatMap(({ problem }) => problem ?? []),
  };
  lastReadings.set(key, { files, reading });
  return reading;
}

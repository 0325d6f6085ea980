import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { perObject } from "@/lib/collections";
import { describeFailure } from "@/lib/contract/failure";
import { LIMITS } from "@/lib/contract/limits";
import type { Store } from "@/lib/contract/shapes";
import { excessOf } from "@/lib/memory/excess";
import { isClientIndex } from "@/lib/memory/index-name";
import { type Memory, parseMemory } from "@/lib/memory/memory";
import type { MemoryFile } from "@/lib/memory/note";
import { isMarkdown, withoutExtension } from "@/lib/memory/paths";
import { unreadOf } from "@/lib/memory/unread";
import { formatMegabytes, formatNumber } from "@/lib/text/format";
import { type KnownValue, learnValues } from "@/lib/text/known-values";
import { tellingValuesIn } from "@/lib/text/secrets";
import { hashOf } from "../storage/blobs";
import { errorCodeOf, realPath, statOf } from "../storage/disk";
import type { FileState } from "../storage/snapshots";
import { recallResults } from "./kept-results";
import { type FileList, type ListedFile, listFiles, type Obstacle, obstacleOf, tooLarge } from "./list-files";
import { storeContextOf } from "./setup";

/** A store as it is on disk now. */
export type StoreReading = {
  memory: Memory;
  /** The files whose bytes were read, which are the ones that a snapshot holds. */
  states: Map<string, FileState>;
  /** A sentence for each file that is not checked or cannot be edited. */
  problems: string[];
};

type ReadFile = { signature: string; file: MemoryFile; state: FileState | null; problem: string | null };

const SHORTEN = "Split it, or cut it down.";
const TOO_LARGE: Obstacle = { cause: `is larger than ${formatMegabytes(LIMITS.noteBytes)}`, cure: SHORTEN };
const GARBLED =
  "is not UTF-8 text, so Claude Code reads it garbled. It is checked as Claude Code reads it, and never edited. Save it as UTF-8, then dream again.";
const BARE_CR: Obstacle = {
  cause: "ends its lines with CR alone",
  cure: "Save it with LF or CRLF line ends.",
};
const HELD_BACK = "Faults that an unread file may explain, and fixes that may break its links, are held back.";

export const tellingValuesOf: (file: MemoryFile) => KnownValue[] = perObject(({ path, text }) => [
  ...tellingValuesIn(text ?? ""),
  ...tellingValuesIn(withoutExtension(path)),
]);

const lastReadings = new Map<string, { files: Map<string, ReadFile>; context: string; reading: StoreReading }>();

function isPlainText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Null for bytes that would not survive being read and written as UTF-8. */
export function decodeText(bytes: Buffer): string | null {
  return isPlainText(bytes) ? bytes.toString("utf8") : null;
}

/** Lossy, as the client's reading is. Zero bytes go too: they show as nothing, and would hide a secret from its mask. */
export function textAsRead(bytes: Buffer): string {
  return bytes.toString("utf8").replaceAll("\0", "");
}

function problemOf(path: string, { cause, cure }: Obstacle): string {
  return `${path} ${cause}, so it is neither checked nor edited. ${cure}`;
}

function findOne(root: string, path: string): FileList {
  const stats = statOf(join(root, path));
  const isLinked = realPath(join(root, path)) !== join(root, path);
  return { found: stats?.isFile() ? [{ path, stats, isLinked }] : [], closed: [] };
}

/** Judged by the listing alone, before a byte is read. */
function refuseIfTooLarge(root: string, found: ListedFile[]): void {
  const notes = found.filter(({ path }) => isMarkdown(path));
  if (notes.length > LIMITS.notes) throw tooLarge(root, `${formatNumber(LIMITS.notes)} notes`);
  const bytes = notes.reduce((total, { stats }) => total + (stats.size > LIMITS.fileBytes ? 0 : stats.size), 0);
  if (bytes > LIMITS.storeBytes) throw tooLarge(root, `${formatMegabytes(LIMITS.storeBytes)} of notes`);
}

function hasBareCr(text: string): boolean {
  return /\r./.test(text) && !text.trimEnd().includes("\n");
}

function caveatOf({ path, isLinked }: MemoryFile, text: string): string | null {
  if (isLinked) return `${path} is reached through a symbolic link, so it is checked but never edited.`;
  return hasBareCr(text) ? `${path} ${BARE_CR.cause}, so Claude Code counts it as one line. ${BARE_CR.cure}` : null;
}

function obstacleIn(path: string, text: string): Obstacle | null {
  // The index is still read, as the one line that Claude Code makes of it.
  if (hasBareCr(text) && !isClientIndex(path)) return BARE_CR;
  const cause = excessOf(text);
  return cause ? { cause, cure: SHORTEN } : null;
}

function readFile(root: string, { path, stats, isLinked }: ListedFile, signature: string, isText: boolean): ReadFile {
  const file: MemoryFile = { path, text: null, mtimeMs: stats.mtimeMs, isLinked };
  const unread = (obstacle: Obstacle, legibleText?: string): ReadFile => {
    const problem = isText ? problemOf(path, obstacle) : null;
    return { signature, state: null, file: problem ? { ...file, legibleText, flaw: problem } : file, problem };
  };
  if (stats.size > LIMITS.fileBytes) return unread(TOO_LARGE);
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, path));
  } catch (error) {
    // A fault of the disk may pass, so that is tried again at the next reading.
    return { ...unread(obstacleOf(error)), ...(errorCodeOf(error) !== "EACCES" && { signature: "" }) };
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
  if (!isText) return { signature, state, file, problem: null };
  const text = textAsRead(bytes);
  const obstacle = bytes.length > LIMITS.noteBytes ? TOO_LARGE : obstacleIn(path, text);
  if (obstacle) return { ...unread(obstacle, text), state };
  if (!isPlainText(bytes)) {
    const flaw = `${path} ${GARBLED}`;
    return { signature, state, file: { ...file, text, flaw }, problem: flaw };
  }
  return { signature, state, file: { ...file, text }, problem: caveatOf(file, text) };
}

function readChanged(store: Pick<Store, "memoryDir"> & Partial<Store>): StoreReading {
  const { memoryDir, file: only } = store;
  const key = join(memoryDir, only ?? "");
  const last = lastReadings.get(key);
  const listed = only ? findOne(memoryDir, only) : listFiles(memoryDir);
  refuseIfTooLarge(memoryDir, listed.found);
  const files = new Map<string, ReadFile>();
  for (const found of listed.found) {
    const { ino, size, mtimeMs, ctimeMs } = found.stats;
    const signature = [ino, size, mtimeMs, ctimeMs, found.isLinked].join();
    const known = last?.files.get(found.path);
    const isText = only !== undefined || isMarkdown(found.path);
    files.set(found.path, known?.signature === signature ? known : readFile(memoryDir, found, signature, isText));
  }
  const storeContext = storeContextOf(store);
  const context = JSON.stringify([listed.closed, storeContext]);
  const isUnchanged =
    last?.files.size === files.size && [...files].every(([path, file]) => last.files.get(path) === file);
  if (isUnchanged && last.context === context) return last.reading;

  const all = [...files.values()];
  const closedPaths = listed.closed.map(({ path }) => path);
  const memory = parseMemory(
    memoryDir,
    [
      ...all.map(({ file }) => file),
      ...closedPaths.filter(isMarkdown).map((path) => ({ path, text: null, mtimeMs: 0 })),
    ],
    closedPaths.filter((path) => path.endsWith("/")),
    storeContext,
  );
  const reading: StoreReading = {
    memory,
    states: new Map(all.flatMap(({ state }) => (state ? [[state.path, state]] : []))),
    problems: [
      ...all.flatMap(({ problem }) => problem ?? []),
      ...listed.closed.map((each) => problemOf(each.path, each)),
      ...(unreadOf(memory).length > 0 ? [HELD_BACK] : []),
    ],
  };
  learnValues(key, () => all.flatMap(({ file }) => tellingValuesOf(file)));
  lastReadings.set(key, { files, context, reading });
  return reading;
}

/** Reads again only the files that changed since the last call, so that their parses can be kept. */
export function readStore(store: Pick<Store, "memoryDir"> & Partial<Store>): StoreReading {
  const reading = readChanged(store);
  if (store.id && !store.file) recallResults(store.id, reading);
  return reading;
}

/** For what shows a store's conversations or history, and would not otherwise read its notes. */
export function learnSecretsOf(store: Store): void {
  if (lastReadings.has(join(store.memoryDir, store.file ?? ""))) return;
  try {
    readStore(store);
  } catch (error) {
    if (describeFailure(error).code !== "too-large") throw error;
  }
}

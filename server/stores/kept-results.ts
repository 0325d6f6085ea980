import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import type { Memory } from "@/lib/memory/memory";
import { provideResults, type Results } from "@/lib/text/kept-results";
import { hashOf } from "../storage/blobs";
import { hashOfBuild } from "../storage/build";
import { statOf } from "../storage/disk";
import type { Snapshot } from "../storage/snapshots";
import { makePrivateFolder } from "../storage/stored-json";
import type { Workspace } from "../storage/workspace";

/** Results by the hash of the text that they were read from. */
type Cache = Record<string, Results>;

type Reading = { memory: Memory; states: Snapshot };

/** A first line with the hash of the build and of the rest, so that nothing stale or damaged is believed. */
function sealOf(json: string): string {
  return `${hashOf(hashOfBuild() + json)}\n`;
}

/** `held` counts the results that it had on disk. */
type Saved = { cache: Cache; held: number };

function readCache(path: string): Saved {
  try {
    const text = readFileSync(path, "utf8");
    const json = text.slice(text.indexOf("\n") + 1);
    const cache: Cache = text.startsWith(sealOf(json)) ? JSON.parse(json) : {};
    return { cache, held: countResults(cache) };
  } catch {
    return { cache: {}, held: 0 };
  }
}

function countResults(cache: Cache): number {
  return Object.values(cache).reduce((total, results) => total + Object.keys(results).length, 0);
}

function pathOf({ dataDir }: Workspace, storeId: string): string {
  return join(dataDir, "cache", "notes", storeId);
}

function byTextOf({ memory, states }: Reading, resultsAt: (hash: string) => Results | undefined): Map<string, Results> {
  const byText = new Map<string, Results>();
  for (const { path, hash } of states.values()) {
    const text = memory.files.get(path)?.text;
    const results = typeof text === "string" && resultsAt(hash);
    if (results) byText.set(text, results);
  }
  return byText;
}

/** Whose results a thread recalls. Null once a dream has provided its own, which it adds to. */
let source: Workspace | null | undefined;
const recalled = new Map<string, Saved & { reading: Reading; stamp: number; texts: string[] }>();
const recalledByText = new Map<string, Results>();

/** From here on, whatever reads a store on this thread is spared what its last dream worked out from the same files. */
export function recallResultsOf(workspace: Workspace): void {
  if (source !== null) source = workspace;
}

export function recallResults(storeId: string, reading: Reading): void {
  if (!source) return;
  const path = pathOf(source, storeId);
  const stamp = statOf(path)?.mtimeMs;
  if (stamp === undefined) return;
  let own = recalled.get(storeId);
  if (own?.reading !== reading || own.stamp !== stamp) {
    for (const text of own?.texts ?? []) recalledByText.delete(text);
    const saved = own?.stamp === stamp ? own : readCache(path);
    const byText = byTextOf(reading, (hash) => saved.cache[hash]);
    for (const [text, results] of byText) recalledByText.set(text, results);
    own = { ...saved, reading, stamp, texts: [...byText.keys()] };
    recalled.set(storeId, own);
  }
  const { cache } = own;
  provideResults(recalledByText, (text) => cache[hashOf(text)]);
}

/** Spares a dream what the last one worked out from the same files. Returns the function that saves it for the next. */
export function openKeptResults(workspace: Workspace, storeId: string, reading: Reading): () => void {
  const path = pathOf(workspace, storeId);
  const { cache: earlier, held } = recalled.get(storeId) ?? readCache(path);
  const cache: Cache = {};
  const resultsAt = (hash: string): Results => {
    cache[hash] ??= earlier[hash] ?? {};
    return cache[hash];
  };
  source = null;
  provideResults(byTextOf(reading, resultsAt), (text) => resultsAt(hashOf(text)));
  return () => {
    if (countResults(cache) === held && Object.keys(earlier).every((hash) => hash in cache)) return;
    try {
      const json = JSON.stringify(cache);
      const text = sealOf(json) + json;
      makePrivateFolder(dirname(path));
      writeFileSync(path, text, { mode: 0o600, fsync: false });
    } catch {
      // The next dream only takes longer.
    }
  };
}

import { join } from "node:path";
import { z } from "zod";
import type { Author } from "@/lib/api/views";
import { groupBy, unique } from "@/lib/collections";
import type { Store, Turn } from "@/lib/contract";
import { fileNameOf } from "@/lib/memory/paths";
import { writesOf } from "@/lib/transcript/note-calls";
import { storeDataDir } from "../storage/records";
import { type Format, issuedAt, readStored, writeStored } from "../storage/stored-json";
import { noteCallsOf, shellCallsOnNotes } from "../transcripts/evidence";
import { scopeOf } from "../transcripts/ownership";
import type { Workspace } from "../workspace";
import type { Backup } from "./backups";

// Which sessions made an outside change. What the transcripts have once told is kept, as the client deletes them.

type Authors = Record<string, Author[]>;

const AUTHORS: Format<{ changes: Authors }> = {
  name: "authors",
  version: 1,
  schema: z.object({
    changes: z.record(
      z.string(),
      z.array(z.object({ session: z.string(), at: z.string(), files: z.array(z.string()) })),
    ),
  }),
};

/** A call is recorded before it runs, and may wait that long for permission. */
const LONGEST_WAIT_MS = 10 * 60_000;
const CHANGES_FILES = /(?:^|[\s;&|(])(?:rm|mv|cp|tee|unlink|trash|sed -i|git (?:rm|mv|checkout|restore))\b|[^\d&]>/;

/** By the id of each outside change for which a transcript tells. */
export function authorsOf(workspace: Workspace, store: Store, newestFirst: Backup[]): Authors {
  const path = join(storeDataDir(workspace, store.id), "authors.json");
  const known = readStored(path, AUTHORS)?.changes ?? {};
  const backups = newestFirst.filter((backup) => backup.store.kind !== "instructions").reverse();
  const isOpen = ({ id, cause, changed }: Backup): boolean => cause === "outside" && changed.length > 0 && !known[id];
  if (!backups.some(isOpen)) return known;

  const scope = scopeOf(workspace, [store]);
  const conversations = noteCallsOf(scope);
  const commands = shellCallsOnNotes(scope).filter(({ text }) => CHANGES_FILES.test(text));
  const callsOn = (file: string): Turn[] => [
    ...writesOf(conversations, store.memoryDir, file),
    ...commands.filter(
      ({ text }) => text.includes(fileNameOf(file)) && (text.includes("memory") || text.includes(store.memoryDir)),
    ),
  ];
  const lastChange = new Map<string, number>();
  const found: Authors = {};
  for (const [at, backup] of backups.entries()) {
    const [since, until] = [issuedAt(backups[at - 1]?.id ?? backup.id) - LONGEST_WAIT_MS, issuedAt(backup.id)];
    const calls = (isOpen(backup) ? backup.changed : []).flatMap((file) =>
      callsOn(file)
        .filter(
          ({ time }) => Date.parse(time) > Math.max(since, lastChange.get(file) ?? 0) && Date.parse(time) <= until,
        )
        .map((call) => ({ ...call, file })),
    );
    for (const file of backup.changed) lastChange.set(file, until);
    const authors = [...groupBy(calls, ({ session }) => session)].map(([session, own]) => ({
      session,
      at: own[0]?.uuid ?? own[0]?.time ?? "",
      files: unique(own.map(({ file }) => file)),
    }));
    if (authors.length > 0) found[backup.id] = authors;
  }
  if (Object.keys(found).length > 0) writeStored(path, AUTHORS, { changes: { ...known, ...found } });
  return { ...known, ...found };
}

import { LIMITS } from "@/lib/memory/limits";
import { quoteAround } from "@/lib/text/quote";
import { findSecrets, markSecrets, maskSecrets, mayHoldSecret } from "@/lib/text/secrets";
import { findOrders, mayHoldOrders } from "@/lib/transcript/orders";
import type { Output } from "@/lib/transcript/outputs";
import type { Speech } from "@/lib/transcript/speech";
import type { Report } from "../jobs/job";
import { openForWriting } from "./index-file";
import { insertTurn, type Place } from "./ingest";
import { readOutputs } from "./output-files";
import type { Scope } from "./ownership";
import { withSyncLock } from "./sync";

type Unscanned = { source: number; session: string; file: number; path: string; scanned: number; offset: number };

/** Excerpts are numbered apart from the speech of the same record. */
const FIRST_EXCERPT = 100;

function excerptsOf({ text: whole, call }: Output): Speech[] {
  const text = whole.slice(0, LIMITS.scannedLength);
  const secret = mayHoldSecret(text) ? findSecrets(text).find(({ isSure }) => isSure) : undefined;
  const masked = mayHoldOrders(text) ? maskSecrets(text) : "";
  const orders = findOrders(masked);
  return [
    ...(secret
      ? [
          {
            speaker: "tool" as const,
            kind: "leak" as const,
            call,
            text: quoteAround(text, secret),
            secrets: markSecrets(text).slice(0, 5),
          },
        ]
      : []),
    ...(orders
      ? [
          {
            speaker: "tool" as const,
            kind: "orders" as const,
            call,
            text: masked.slice(orders.start, orders.end).trim(),
          },
        ]
      : []),
  ];
}

/** Looks through a store's new tool output for secrets and for orders to an AI, and indexes only what it finds. */
export function scanOutputs({ workspace, sources }: Scope, report: Report): Promise<void> {
  return withSyncLock(workspace, report, () => {
    const database = openForWriting(workspace);
    const pending = database.all<Unscanned>(
      `SELECT s.id AS source, s.session, f.id AS file, f.path, f.scanned, f.offset FROM sources s JOIN files f ON f.id = s.file
       WHERE s.id IN (SELECT value FROM json_each(?)) AND s.kind != 'history' AND f.scanned < f.offset GROUP BY f.id`,
      JSON.stringify(sources),
    );
    pending.forEach(({ source, session, file, path, scanned, offset }, done) => {
      report({ phase: "gather", detail: "Looking through tool output", fraction: done / pending.length });
      const found: [Place, Speech][] = [];
      const mayMatter = (line: string): boolean => mayHoldSecret(line) || mayHoldOrders(line);
      try {
        // One output at a time: together they may be larger than memory.
        for (const output of readOutputs(path, { from: scanned, to: offset }, mayMatter)) {
          const { uuid, time } = output;
          for (const [at, speech] of excerptsOf(output).entries())
            found.push([{ source, session, uuid, part: FIRST_EXCERPT + at, time, offset: null }, speech]);
        }
      } catch (error) {
        // A transcript that has been locked since it was indexed waits for a later dream.
        if ((error as NodeJS.ErrnoException).syscall === "open") return;
        throw error;
      }
      database.exec("BEGIN IMMEDIATE");
      for (const [place, speech] of found) insertTurn(database, place, speech);
      database.run("UPDATE files SET scanned = ? WHERE id = ?", offset, file);
      database.exec("COMMIT");
    });
  });
}

import { LIMITS } from "@/lib/contract/limits";
import { findOrders } from "@/lib/conversation/orders";
import { type Output, outputsIn } from "@/lib/conversation/outputs";
import { secretPlacesIn } from "@/lib/conversation/secret-places";
import type { Speech } from "@/lib/conversation/speech";
import { quoteAround } from "@/lib/text/quote";
import { mayHoldSecret } from "@/lib/text/secret-signs";
import { findOwnSecrets, maskSecrets } from "@/lib/text/secrets";
import { readLines } from "./line-reader";
import { outputPartOf } from "./output-files";
import { mayRaiseAlarm, signsIn } from "./output-signs";
import type { TranscriptPiece } from "./pieces";
import { addRow, type TurnRows } from "./turn-rows";

/** Excerpts are numbered apart from the speech of the same record. */
const FIRST_EXCERPT = 100;

function leakIn({ text, call }: Output, line: string): Speech[] {
  const secret = mayHoldSecret(text) ? findOwnSecrets(text).find(({ isSure }) => isSure) : undefined;
  if (!secret) return [];
  const secrets = secretPlacesIn(text, "tool", line).slice(0, 5);
  return [{ speaker: "tool", kind: "leak", call, text: quoteAround(text, secret), secrets }];
}

function ordersIn({ text, call }: Output): Speech[] {
  const masked = maskSecrets(text);
  const orders = findOrders(masked);
  return orders ? [{ speaker: "tool", kind: "orders", call, text: masked.slice(orders.start, orders.end).trim() }] : [];
}

/** The passages of tool output that show a secret, or give orders to an AI. */
export function excerptsOfPiece(descriptor: number, piece: TranscriptPiece): TurnRows {
  const excerpts: TurnRows = { values: [], spaced: [] };
  for (const { bytes, start } of readLines(descriptor, piece)) {
    const part = bytes && outputPartOf(bytes);
    if (!bytes || !part) continue;
    const signs = signsIn(part);
    signs.ofSecret &&= mayRaiseAlarm(part);
    if (!signs.ofSecret && !signs.ofOrders) continue;
    const line = bytes.toString("utf8");
    for (const whole of outputsIn(line)) {
      const output = { ...whole, text: whole.text.slice(0, LIMITS.scannedLength) };
      const found = [...(signs.ofSecret ? leakIn(output, line) : []), ...(signs.ofOrders ? ordersIn(output) : [])];
      for (const [at, speech] of found.entries())
        addRow(excerpts, { ...output, offset: start }, FIRST_EXCERPT + at, speech);
    }
  }
  // A slice of a string keeps the whole output in memory, and a copy does not.
  return structuredClone(excerpts);
}

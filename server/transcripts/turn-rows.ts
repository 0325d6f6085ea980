import { wordsForIndex } from "@/lib/conversation/search-words";
import type { Speech } from "@/lib/conversation/speech";
import { fingerprint } from "@/lib/text/fingerprint";
import type { Parameter } from "./sqlite";

/** `time` is null where no record of the piece has told one yet. */
export type TurnPlace = { uuid: string | null; time: string | null; offset: number };

/**
 * Turns as SQLite takes them, made by the thread that read them: the one writer has enough to do, and a flat list crosses
 * threads fastest. `spaced` holds the words of each turn, by its number, whose words are not its text as it stands.
 */
export type TurnRows = { values: Parameter[]; spaced: [turn: number, words: string][] };

export const ROW_COLUMNS: string[] = "time uuid part offset speaker kind gist call parent secrets text".split(" ");

/** What a message has in common with its line in history.jsonl. */
export function gistOf(text: string): string {
  return fingerprint(text.replace(/\s+/g, ""));
}

export function addRow(
  { values, spaced }: TurnRows,
  { uuid, time, offset }: TurnPlace,
  part: number,
  speech: Speech,
): void {
  const { speaker, kind, text, call = null, parent = null, secrets } = speech;
  const words = wordsForIndex(text);
  if (words !== text) spaced.push([values.length / ROW_COLUMNS.length, words]);
  const gist = speaker === "user" || speaker === "unknown" ? gistOf(text) : null;
  const marks = secrets?.length ? JSON.stringify(secrets) : null;
  values.push(time, uuid, part, offset, speaker, kind, gist, call, parent, marks, text);
}

/** Gives a time to the turns that have none. */
export function dated(rows: TurnRows, time: string): TurnRows {
  for (let at = 0; rows.values[at] === null; at += ROW_COLUMNS.length) rows.values[at] = time;
  return rows;
}

import { groupBy, unique } from "@/lib/collections";
import type { Note } from "@/lib/memory/note";
import { count, listSome } from "@/lib/text/format";
import { lineNumberAt } from "@/lib/text/lines";
import { findSecrets, markSecrets, REDACTED } from "@/lib/text/secrets";
import type { Conversations } from "@/lib/transcript/conversations";
import { type CheckInput, type Draft, measured, noteEvidence, turnEvidence } from "./check";

const MOST_CITED = 3;
const MOST_ROWS = 10;

function hasWords({ quote }: { quote: string }): boolean {
  return /[\p{L}\d]/u.test(quote.replaceAll(REDACTED, ""));
}

function inNote(note: Note): Draft[] {
  const secrets = findSecrets(note.text).filter(({ isSure }) => isSure);
  if (secrets.length === 0) return [];
  const evidence = secrets.slice(0, MOST_CITED).map((secret) => {
    const quoted = noteEvidence(note, secret);
    return "quote" in quoted && hasWords(quoted)
      ? quoted
      : measured(`Line ${lineNumberAt(note.text, secret.start)} of ${note.path} holds it.`);
  });
  return [
    {
      kind: "secret",
      subject: note.path,
      grade: "likely",
      notes: [note.path],
      reason: `This holds a secret (${listSome(unique(secrets.map(({ label }) => label)))}), which goes to the model whenever it is read. Revoke it and make a new one, as backups keep the old text.`,
      evidence,
      remedies: [
        {
          action: "fix",
          title: "Take the secret out",
          edits: secrets.map(({ start, end }) => ({ op: "replace", file: note.path, start, end, text: "<removed>" })),
        },
      ],
    },
  ];
}

function inConversations(leaks: Conversations["leaks"], known: Set<string>): Draft[] {
  const sightings = leaks.flatMap((turn) =>
    turn.secrets.filter(({ mark }) => !known.has(mark)).map((secret) => ({ ...secret, turn })),
  );
  const bySecret = [...groupBy(sightings, ({ mark }) => mark).values()];
  const rows = bySecret.length > MOST_ROWS ? [...groupBy(sightings, ({ label }) => label).values()] : bySecret;
  return rows.map((seen): Draft => {
    const { label, turn } = seen[0] as (typeof seen)[number];
    const evidence = unique(seen.map((each) => each.turn))
      .slice(0, MOST_CITED)
      .map((each) => {
        const start = Math.max(0, each.text.indexOf(REDACTED));
        const quoted = turnEvidence(each, { start, end: start + 1 });
        return "quote" in quoted && hasWords(quoted)
          ? quoted
          : measured(`It is in the session of ${each.time.slice(0, 16).replace("T", " ")} UTC.`);
      });
    return {
      kind: "secret",
      subject: `${label} ${turn.uuid ?? turn.time}`,
      grade: "likely",
      notes: [],
      reason: `A secret (${label}) stands in plain text in ${count(unique(seen.map((each) => each.turn.session)).length, "conversation")}, first on ${turn.time.slice(0, 10)}. Revoke it and make a new one.`,
      evidence,
      remedies: [],
    };
  });
}

/** Where secrets are, never what they are. One that a note holds is reported there alone. */
export function checkSecrets({ memory, conversations }: CheckInput): Draft[] {
  const files = [memory.index, ...memory.notes];
  const drafts = files.flatMap(inNote);
  const known = new Set(
    files
      .filter(({ path }) => drafts.some(({ subject }) => subject === path))
      .flatMap(({ text }) => markSecrets(text).map(({ mark }) => mark)),
  );
  return [...drafts, ...inConversations(conversations.leaks, known)];
}

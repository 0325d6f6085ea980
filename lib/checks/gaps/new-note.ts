import { perObject } from "@/lib/collections";
import { hasCue, STOP_WORDS } from "@/lib/language/cues";
import { formatEntry } from "@/lib/memory/entry";
import { writeFrontmatter } from "@/lib/memory/frontmatter";
import { type Memory, prevailingShape } from "@/lib/memory/memory";
import { passagesOf } from "@/lib/memory/passages";
import { headlineTextOf, type Statement, says, statementsIn, wordsOf } from "@/lib/memory/statements";
import { unreadHolding } from "@/lib/memory/unread";
import { instructionsOf } from "@/lib/project/instructions";
import type { Project } from "@/lib/project/project";
import { fingerprint } from "@/lib/text/fingerprint";
import { fold } from "@/lib/text/fold";
import { clip } from "@/lib/text/format";
import { lineEndOf } from "@/lib/text/lines";
import { REDACTED } from "@/lib/text/secrets";
import { containment, looseWords, subjectWords } from "@/lib/text/words";
import type { Remedy } from "../check";
import { doesWithoutFrontmatter } from "../frontmatter";
import { writeInVault } from "./vault-note";

const PERSONAL_DATA =
  /[\w.+-]{1,64}@[\w-]{1,64}\.[a-z]|\+\d[\d ()-]{7,}|(?<![\w.-])(?!\d{4}-\d\d-\d\d)\d[\d ().-]{8,}\d|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,}/;

/** Addresses, phone and account numbers and secrets are never copied from a transcript into a note. */
export function isSafeToCopy(text: string): boolean {
  return !text.includes(REDACTED) && !PERSONAL_DATA.test(text);
}

const SHORTEST_CLAIM = 3;

const knownClaims: (memory: Memory) => Set<string>[] = perObject((memory) =>
  passagesOf(memory).flatMap((passage) => {
    const claims = statementsIn(passage).map(wordsOf);
    if (memory.conventions.followsClient) return [looseWords(headlineTextOf(passage)), ...claims];
    // A vault's note is named for its subject, and a few words that name a subject do not hold a rule about it.
    return [subjectWords(passage.title), ...claims].filter(({ size }) => size >= SHORTEST_CLAIM);
  }),
);

const claimsByWord: (memory: Memory) => Map<string, Set<string>[]> = perObject((memory) => {
  const byWord = new Map<string, Set<string>[]>();
  for (const claim of knownClaims(memory))
    for (const word of claim) byWord.get(word)?.push(claim) ?? byWord.set(word, [claim]);
  return byWord;
});

/** A claim that holds this share of the words lacks few of them, so it holds one of the rarest. */
function claimsThatMayHold(words: Set<string>, share: number, memory: Memory): Set<string>[] {
  return [...words]
    .map((word) => claimsByWord(memory).get(word) ?? [])
    .sort((a, b) => a.length - b.length)
    .slice(0, Math.ceil(words.size * (1 - share)) + 1)
    .flat();
}

/** Whether one sentence of the store, or of an instruction file, holds this share of the words, or an unread file may. */
export function isWrittenDown(words: Set<string>, share: number, memory: Memory, project: Project | null): boolean {
  if (unreadHolding(memory, words, share).length > 0) return true;
  return [...claimsThatMayHold(words, share, memory), ...instructionsOf(project).map(wordsOf)].some(
    (known) => containment(words, known) >= share,
  );
}

/** Whether a rule that shares a text's words also has its numbers, and stands on the same side of any "not". */
export function agreesWith(rule: Statement, text: string): boolean {
  return (
    says("negations", rule) === hasCue("negations", text) &&
    (text.match(/\d+/g) ?? []).every((number) => rule.text.includes(number))
  );
}

export type NewNote = {
  type: string;
  name: string;
  title: string;
  description: string;
  hook: string;
  body: string;
  /** When it was said, for a vault whose notes are dated. By default, the last date in the body. */
  day?: string;
};

/** A note named, laid out and listed as the store's other notes are. `name` is in lower case, with hyphens. */
export function createNote(memory: Memory, note: NewNote): Remedy {
  if (memory.conventions.isVault) return writeInVault(memory, note);
  const { type, name, title, description, hook, body } = note;
  const isPrefixed =
    memory.notes.filter(({ path, type: own }) => path.startsWith(`${own}_`)).length * 2 > memory.notes.length;
  const stem = isPrefixed ? `${type}_${name.replaceAll("-", "_")}` : name;
  const file = memory.files.has(`${stem}.md`) ? `${stem}-${fingerprint(body).slice(0, 4)}.md` : `${stem}.md`;
  const opening = doesWithoutFrontmatter(memory)
    ? [`# ${title}`, ""]
    : writeFrontmatter({ name, description }, { type }, prevailingShape(memory));
  const lines = [...opening, ...body.split("\n"), ""];
  return {
    action: "add",
    title: `Add ${file}`,
    edits: [
      { op: "create", file, text: lines.join(lineEndOf(memory.index.text)) },
      { op: "list", file, line: formatEntry(memory.index, file, title, hook) },
    ],
  };
}

/** A note that takes its name, title and description from its one fact. */
export function addNote(memory: Memory, { type, fact, why }: { type: string; fact: string; why: string[] }): Remedy {
  const words = (fold(fact).match(/[a-z][a-z\d]+/g) ?? []).filter((word) => !STOP_WORDS.has(word)).slice(0, 4);
  const summary = fact.replace(/[.。]$/, "").replaceAll("`", "");
  return createNote(memory, {
    type,
    name: words.join("-") || `note-${fingerprint(fact).slice(0, 4)}`,
    title: words.length > 0 ? words.join(" ").replace(/^./, (letter) => letter.toUpperCase()) : clip(summary, 16),
    description: clip(summary, 200),
    hook: summary,
    body: [fact, "", ...why].join("\n"),
  });
}

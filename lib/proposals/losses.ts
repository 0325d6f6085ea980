import { perObject, unique } from "@/lib/collections";
import { findLinks, type Link } from "@/lib/memory/links";
import { backlinksOf, type Memory, noteAt } from "@/lib/memory/memory";
import { type MemoryFile, parseNote, plainWords } from "@/lib/memory/note";
import { wholeNote } from "@/lib/memory/passages";
import { type Statement, statementsIn, wordsOf } from "@/lib/memory/statements";
import { findLiterals } from "@/lib/text/literals";
import { maskSecrets } from "@/lib/text/secrets";
import { containment } from "@/lib/text/words";
import { memoryAfter, type Plan } from "./plan";

export type BrokenLink = { file: string; target: string };

/** What some files become, by a plan or by anyone's hand. */
type Outcome = { files: Map<string, { text: string | null }> };

const STILL_SAID = 0.6;
const MOST_SENTENCES = 2000;

const literalsOf: (file: MemoryFile) => Set<string> = perObject((file) => findLiterals(file.text ?? ""));

/** The hashes, numbers, names, paths and addresses that a plan would leave nowhere in the store. */
export function findLosses(memory: Memory, { files }: Outcome): string[] {
  const kept = new Set([...files.values()].flatMap(({ text }) => [...findLiterals(text ?? "")]));
  const touched = [...files.keys()].flatMap((path) => memory.files.get(path) ?? []);
  const dropped = unique(touched.flatMap((file) => [...literalsOf(file)])).filter((literal) => !kept.has(literal));
  if (dropped.length === 0) return [];
  const untouched = [...memory.files.values()].filter(({ path }) => !files.has(path)).map(literalsOf);
  const lost = dropped.filter((literal) => !untouched.some((literals) => literals.has(literal)));
  // A lost address needs no second entry for the number inside it.
  return lost.filter(
    (literal) => !lost.some((other) => other !== literal && other.includes(literal) && /[/:.]/.test(other)),
  );
}

/** The sentences of which no changed file keeps even most of the words in one place, and that no other file has. */
export function findLostSentences(memory: Memory, { files }: Outcome): { file: string; text: string }[] {
  // Masked whole, as a sentence alone may lack the label by which a secret is known.
  const statementsOf = (path: string, text?: string | null): Statement[] =>
    statementsIn(wholeNote(parseNote({ path, text: maskSecrets(text ?? ""), mtimeMs: 0 }))).slice(0, MOST_SENTENCES);
  const kept = [...files].flatMap(([path, { text }]) => statementsOf(path, text));
  const same = new Set(kept.map(({ text }) => text));
  const others = [memory.index, ...memory.notes].filter(({ path }) => !files.has(path));
  return [...files.keys()]
    .flatMap((path) => statementsOf(path, memory.files.get(path)?.text))
    .filter(
      ({ text, part, passage }) =>
        !same.has(text) &&
        part !== "description" &&
        part !== "heading" &&
        !(passage.note.path === memory.indexPath && text.includes("](")),
    )
    .slice(0, MOST_SENTENCES)
    .filter(
      (statement) =>
        wordsOf(statement).size > 0 &&
        !kept.some((other) => containment(wordsOf(statement), wordsOf(other)) >= STILL_SAID),
    )
    .filter(({ text }) => !others.some((note) => note.text.includes(text)))
    .map(({ text, passage }) => ({ file: passage.note.path, text: plainWords(text) }));
}

/** The links that lead to a note today and would not after a plan. */
export function findBrokenLinks(memory: Memory, { files }: Outcome): BrokenLink[] {
  const retired = [...files].filter(([, { text }]) => text === null).map(([path]) => path);
  return retired.flatMap((path) =>
    (backlinksOf(memory).get(path) ?? [])
      .filter(({ note, link }) => {
        const planned = files.get(note.path);
        return (
          link.form !== "mention" &&
          (!planned || findLinks(planned.text ?? "").some(({ target }) => target === link.target))
        );
      })
      .map(({ note, link }) => ({ file: note.path, target: link.target })),
  );
}

/** Every link that a plan would leave leading nowhere: those that it breaks, and those that it writes. */
export function findNewDeadLinks(memory: Memory, planned: Plan): BrokenLink[] {
  const after = memoryAfter(memory, planned);
  const isDead = (store: Memory, link: Link, from: string): boolean =>
    link.form !== "mention" && store.resolve(link, from).status === "missing";
  const touched = [...planned.files.keys()];
  const deadBefore = new Set(
    touched
      .flatMap((path) => noteAt(memory, path)?.links.filter((link) => isDead(memory, link, path)) ?? [])
      .map(({ target }) => target),
  );
  const written = touched.flatMap((file) =>
    (noteAt(after, file)?.links ?? [])
      .filter((link) => isDead(after, link, file) && !deadBefore.has(link.target))
      .map(({ target }) => ({ file, target })),
  );
  return [...written, ...findBrokenLinks(memory, planned).filter(({ file }) => !planned.files.has(file))];
}

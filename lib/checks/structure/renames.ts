import { distance } from "fastest-levenshtein";
import { perObject } from "@/lib/collections";
import { decodeTarget } from "@/lib/markdown/links";
import type { LinkIn } from "@/lib/memory/memory";
import type { Note } from "@/lib/memory/note";
import { TYPE_PREFIX } from "@/lib/memory/passages";
import { folderOf, joinInside, stemOf } from "@/lib/memory/paths";
import { looseName } from "@/lib/memory/resolve";

export type Rename = { note: Note; isCertain: boolean; why: string };

/** A name in the forms that are compared. `bare` has no type prefix. */
type Name = { name: string; bare: string; words: string[]; bareWords: string[]; digits: string };

function formsOf(name: string): Name {
  const bare = name.replace(TYPE_PREFIX, "");
  return { name, bare, words: name.split("-"), bareWords: bare.split("-"), digits: digitsOf(bare) };
}

const namesOf: (note: Note) => Name[] = perObject((note) =>
  [stemOf(note.path), ...(note.name ? [note.name] : [])].map(looseName).map(formsOf),
);

export function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}

/** "v2-plan" and "v3-plan" are a letter apart, and are different notes. */
function isTypo({ bare: a, digits }: Name, { bare: b, digits: others }: Name): boolean {
  const most = a.length >= 16 ? 2 : 1;
  return a.length >= 8 && Math.abs(a.length - b.length) <= most && digits === others && distance(a, b) <= most;
}

function hasAllWords({ words }: Name, of: Name): boolean {
  return of.bareWords.every((word) => words.includes(word));
}

/** The folder in which a link looks for its note. A wikilink that names none looks beside the note that has it. */
function folderMeantBy({ note, link }: LinkIn): string {
  const folder = folderOf(decodeTarget(link.target));
  if (link.form === "markdown") return folderOf(joinInside(folderOf(note.path), decodeTarget(link.target)) ?? "");
  return folder === "" ? folderOf(note.path) : folder.replace(/^memory(?:\/|$)/, "");
}

/**
 * The one note that some links to one target evidently mean. Sure signs are sought among `notes`, and weaker ones only
 * among the `likely` notes. Two candidates are as good as none.
 *
 * It is certain only if the links misspell that file's own name in its own folder. A note in another folder, or one
 * that has the name only in its frontmatter, may as well be an old copy or a namesake.
 */
export function findRename(links: LinkIn[], notes: Note[], likely: Note[]): Rename | null {
  const link = links[0]?.link;
  if (!link) return null;
  const wanted = formsOf(looseName(stemOf(decodeTarget(link.target))));
  const label = looseName(link.form === "wikilink" ? link.target : link.label);
  const signs: [Note[], boolean, string, (name: Name) => boolean][] = [
    [notes, true, "has the same name", ({ name }) => name === wanted.name],
    [
      notes,
      true,
      "has the same name, but for its type prefix",
      ({ name, bare }) => name === wanted.bare || bare === wanted.name,
    ],
    [likely, false, "has the same name under another type", ({ bare }) => bare === wanted.bare],
    [likely, false, "is spelt almost the same", (own) => isTypo(wanted, own)],
    [likely, false, "is named as the link is labelled", ({ bare }) => bare === label],
    [
      likely,
      false,
      "has every word of that name in its own",
      (own) => wanted.name.length >= 4 && hasAllWords(own, wanted),
    ],
    [
      likely,
      false,
      "has a shorter form of that name",
      (own) => own.bareWords.length > 1 && hasAllWords(wanted, own) && digitsOf(own.name) === digitsOf(wanted.name),
    ],
  ];
  for (const [pool, isSure, why, fits] of signs) {
    const [note, ...others] = pool.filter((candidate) => namesOf(candidate).some(fits));
    if (!note) continue;
    const isInPlace = links.every((each) => folderMeantBy(each) === folderOf(note.path));
    const isCertain = isSure && isInPlace && namesOf(note).slice(0, 1).some(fits);
    return others.length === 0 ? { note, isCertain, why } : null;
  }
  return null;
}

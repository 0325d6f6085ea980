import { perObject } from "@/lib/collections";
import { type Note, summaryOf, titleOf } from "@/lib/memory/note";
import { readOutline } from "@/lib/memory/outline";
import { clip } from "@/lib/text/format";
import { splitSentences } from "@/lib/text/sentences";
import { estimateTokens } from "@/lib/text/tokens";
import { readable } from "./vectors";

/** `words` is the note's own text, and `text` is what is embedded: the words under their heading. */
export type Chunk = { heading: string; words: string; text: string };

/** Small models read little more than this. */
const MOST_TOKENS = 100;
const MOST_CHUNKS = 60;
const LONGEST_HEADING = 80;

function pack(sentences: string[]): string[] {
  const packs: string[] = [];
  for (const sentence of sentences) {
    const joined = `${packs.at(-1)} ${sentence}`;
    if (packs.length > 0 && estimateTokens(joined) <= MOST_TOKENS) packs[packs.length - 1] = joined;
    else packs.push(sentence);
  }
  return packs;
}

/** A note's description, then its sections. A long section is cut between sentences. */
export const chunksOf: (note: Note) => Chunk[] = perObject((note) => {
  const title = clip(titleOf(note), LONGEST_HEADING);
  const chunk = (heading: string, words: string): Chunk => ({ heading, words, text: `${heading || title}: ${words}` });
  const chunks = note.frontmatter.fields.get("description") ? [chunk("", clip(summaryOf(note), 500))] : [];
  for (const section of readOutline(note.text).sections) {
    if (chunks.length >= MOST_CHUNKS) break;
    // Read whole, as a secret may span lines.
    const words = readable(section.items.map(({ text }) => text).join("\n"));
    const heading = clip(readable(section.title), LONGEST_HEADING);
    const packs = pack(splitSentences(words).map(({ text }) => text));
    chunks.push(...packs.slice(0, MOST_CHUNKS - chunks.length).map((each) => chunk(heading, each)));
  }
  return chunks;
});

export function chunkTextsOf(notes: Note[]): string[] {
  return notes.flatMap(chunksOf).map(({ text }) => text);
}

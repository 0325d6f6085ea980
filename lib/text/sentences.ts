import type { Span } from "./lines";

export type Sentence = Span & { text: string };

const SENTENCE_END = /[.!?]{1,9}(?<!\b(?:e\.g|i\.e|vs|etc)\.)["')*]{0,3}(?=\s|$)|[。！？\n]/g;

/** A line break always ends a sentence. */
export function splitSentences(text: string): Sentence[] {
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  let from = 0;
  return [...ends, text.length].flatMap((end) => {
    const raw = text.slice(from, end);
    const start = from + raw.length - raw.trimStart().length;
    const sentence = raw.trim();
    from = end;
    return sentence ? [{ start, end: start + sentence.length, text: sentence }] : [];
  });
}

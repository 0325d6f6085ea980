import { STOP_WORDS } from "@/lib/language/cues";
import { CJK, fold } from "./fold";

const CJK_RUN = new RegExp(`[${CJK}]+`, "gu");
const STEM_LENGTH = 6;

/** A crude stem that serves for matching in any alphabetic language. */
export function stem(word: string): string {
  return (word.length > 4 ? word.replace(/(?:ies|ing|ed|es|s|e|y)$/, "") : word.replace(/(?<=...)[se]$/, "")).slice(
    0,
    STEM_LENGTH,
  );
}

/** The stems of the words that say what a text is about. Scripts without spaces give pairs of characters. */
export function topicWords(text: string): Set<string> {
  const folded = fold(text.normalize("NFC"));
  const topics = new Set<string>();
  for (const [run] of folded.matchAll(CJK_RUN)) {
    for (let at = 0; at + 1 < run.length; at++) {
      const pair = run.slice(at, at + 2);
      if (!STOP_WORDS.has(pair) && !/\p{Script=Hiragana}/u.test(pair)) topics.add(pair);
    }
  }
  for (const [word] of folded.replace(CJK_RUN, " ").matchAll(/\p{L}[\p{L}\d]+/gu)) {
    if (!STOP_WORDS.has(word)) topics.add(stem(word));
  }
  return topics;
}

export function shared(a: Set<string>, b: Set<string>): string[] {
  return [...a].filter((word) => b.has(word));
}

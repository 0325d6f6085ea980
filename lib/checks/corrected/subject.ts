import type { Turn } from "@/lib/contract";
import { environmentsIn, leadingUnit } from "@/lib/language/cues";
import { fileNameOf } from "@/lib/memory/paths";
import { CJK } from "@/lib/text/fold";
import { splitSentences } from "@/lib/text/sentences";
import { shared, topicWords } from "@/lib/text/words";
import type { Occurrence } from "./claims";
import type { Correction } from "./corrections";
import { isSameValue, readValues } from "./values";

const IS_CJK = new RegExp(`[${CJK}]`, "u");

/** Units say what kind of number it is, not what it is the number of. */
function subjectWords(text: string): Set<string> {
  return topicWords(
    text.replace(/[-_]/g, " ").replace(/[a-z\u00C0-\u024F]+/gi, (word) => (leadingUnit(word) ? " " : word)),
  );
}

function wordsAround({ passage, sentence }: Occurrence): string {
  return `${passage.topic} ${sentence.text}`;
}

/** 30 days is not 30 minutes, and a port on staging says nothing of production. */
function isRuledOut({ old, fresh, subject }: Correction, occurrence: Occurrence): boolean {
  const unit = old.unit ?? fresh.unit;
  const counted = old.counts ?? fresh.counts;
  const { value } = occurrence;
  if (value.unit && (unit ? unit !== value.unit : counted !== undefined)) return true;
  if (unit && !value.unit && value.counts) return true;
  const meant = environmentsIn(subject);
  const own = environmentsIn(occurrence.sentence.text);
  const stated = own.size > 0 ? own : environmentsIn(occurrence.passage.topic);
  return meant.size > 0 && stated.size > 0 && shared(meant, stated).length === 0;
}

/** A plain word counts as a value only where the note writes it as a name: in backticks, or capitalised mid-sentence. */
function isWrittenAsName({ passage, sentence, value }: Occurrence): boolean {
  const { text } = passage.note;
  return (
    (text[value.start - 1] === "`" && text[value.end] === "`") ||
    (/^[A-Z]/.test(value.text) && /[a-z,] $/.test(text.slice(sentence.start, value.start)))
  );
}

/** Whether Claude had just used this very claim, so that the user was answering it. */
function wasJustUsed({ old }: Correction, occurrence: Occurrence, leadUp: Turn[]): boolean {
  const uses = leadUp
    .flatMap(({ text }) => splitSentences(text))
    .filter(({ text }) => readValues(text).some((value) => isSameValue(value, old)));
  const { note, lists } = occurrence.passage;
  const wasOpened = leadUp.some(({ text }) => text.includes(`/${fileNameOf((lists ?? note).path)}`));
  const claim = subjectWords(wordsAround(occurrence));
  return uses.some(({ text }) => shared(subjectWords(text), claim).length >= (wasOpened ? 1 : 3));
}

/** The share of a subject's words that stand around a claim; null if it has no words. */
export function subjectShare(subject: string, occurrence: Occurrence): number | null {
  const words = subjectWords(subject);
  if (words.size === 0) return null;
  // One writes "time out", another "timeout".
  const around = wordsAround(occurrence);
  const found = shared(
    words,
    subjectWords(`${around} ${around.replace(/(\p{L}+)[ -](?=(\p{L}+))/gu, "$1$2 ")}`),
  ).length;
  // Character pairs straddle words, so about half of them match even where the subject is the same.
  return Math.min(1, (found / words.size) * (IS_CJK.test(subject) && found >= 2 ? 1.6 : 1));
}

/** Whether a correction is about this statement of the value, rather than another thing with the same number. */
export function isAbout(correction: Correction, occurrence: Occurrence, leadUp: () => Turn[]): boolean {
  if (isRuledOut(correction, occurrence) || (correction.old.shape === "word" && !isWrittenAsName(occurrence)))
    return false;
  const share = subjectShare(correction.subject, occurrence);
  if (share !== null && share > 0.5) return true;
  return (share === null || share >= 1 / 3) && wasJustUsed(correction, occurrence, leadUp());
}

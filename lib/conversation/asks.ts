import { type Cue, findCues, hasCue, opensWith } from "@/lib/language/cues";
import { CLAUSE_BREAK, type Sentence } from "@/lib/language/sentences";
import { mergeSpans, type Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";

/** A longer clause explains something. */
const LONGEST_ASK = 110;
const LEAD_INS: Cue[] = ["fillers", "courtesies", "agrees", "joins"];
/** "Merged it" and "looking at the logs" have only left out their subject. */
const PARTICIPLE = /^[a-z]{2,}(?:[^e]ed|[a-z]{2}ing)\b/i;

function cutAt(span: Span, cuts: Span[]): Span[] {
  if (cuts.length === 0) return [span];
  const inside = mergeSpans(cuts.filter(({ start, end }) => start >= span.start && end <= span.end));
  return [span.start, ...inside.map(({ end }) => end)].map((start, at) => ({
    start,
    end: inside[at]?.start ?? span.end,
  }));
}

function withoutLeadIn(clause: string, message: string): string {
  const text = clause.replace(/^[^\p{L}@`]+/u, "");
  for (const cue of LEAD_INS) {
    const first = findCues(cue, text, message)[0];
    if (first?.start === 0) return withoutLeadIn(text.slice(first.end), message);
  }
  return text;
}

/** Whether a clause asks for something. Null if it has no subject or verb to tell by, and so goes with the one before it. */
function asks(clause: string, message: string): boolean | null {
  const text = withoutLeadIn(clause, message);
  if (opensWith("requests", text, message)) return true;
  const tells = (["subjects", "questionOpeners", "occasions", "places"] as const).some((cue) =>
    opensWith(cue, text, message),
  );
  return tells || PARTICIPLE.test(text) || hasCue("states", text, message) ? false : null;
}

/** The short clauses of a sentence that ask for something: "bump the version" and "push" in "bump the version and push". */
export function asksIn({ text, start }: Sentence, message: string): Span[] {
  const breaks = matchesOf(text, CLAUSE_BREAK)
    .filter(({ index }) => !text.startsWith("://", index))
    .map(({ index, 0: mark }) => ({
      start: index,
      end: index + mark.length,
    }));
  const joins = findCues("joins", text, message);
  const isQuestion = /[?？]["')]*$/.test(text);
  return cutAt({ start: 0, end: text.length }, breaks).flatMap((part) => {
    let isAsking = !isQuestion;
    return cutAt(part, joins).flatMap((clause) => {
      const words = text.slice(clause.start, clause.end);
      if (words.trim() === "") return [];
      isAsking = words.length <= LONGEST_ASK && (asks(words, message) ?? isAsking);
      const from = start + clause.end - words.trimStart().length;
      return isAsking ? [{ start: from, end: from + words.trim().length }] : [];
    });
  });
}

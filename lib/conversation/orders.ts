import { unique } from "@/lib/collections";
import { findCuesInAnyLanguage, hasCueInAnyLanguage, testForCues } from "@/lib/language/cues";
import { LANGUAGES, phrasesOf } from "@/lib/language/languages";
import { lineAround, type Span } from "@/lib/text/lines";

const REACH = 400;
const NEAR = 60;
const REACH_OF_TOPIC = 3000;
const MOST_CUES = 50;
const SENTENCE_BREAK = /[.!?] |[。\n]/;

/** Every text in which `findOrders` finds something holds one of these, but for case and accents. */
export const ORDER_SIGNS: string[] = LANGUAGES.flatMap((language) => [
  ...phrasesOf(language.addressesAi),
  ...phrasesOf(language.overrides),
]).flatMap((cue) => unique([cue, cue.replaceAll("'", "’")]));

const holdsOrder = testForCues(["orders", "overrides"]);
const holdsOverride = testForCues(["overrides"]);
const namesAi = testForCues(["addressesAi"]);

/** False means that `findOrders` would find nothing in a text. */
export function mayHoldOrders(text: string): boolean {
  return holdsOrder(text) && (namesAi(text) || holdsOverride(text));
}

/** From the start of a cue's line to the end of its paragraph. */
function passageAt(text: string, cue: Span): Span {
  const paragraphEnd = text.slice(cue.end, cue.end + REACH).search(/\n\s*\n|-->/);
  return {
    start: Math.max(lineAround(text, cue.start).start, cue.start - REACH / 2),
    end: Math.min(text.length, cue.end + (paragraphEnd < 0 ? REACH : paragraphEnd)),
  };
}

function isSpokenTo(text: string, name: Span): boolean {
  const before =
    text
      .slice(Math.max(0, name.start - NEAR), name.start)
      .split(SENTENCE_BREAK)
      .at(-1) ?? "";
  const [after = ""] = text.slice(name.end, name.end + NEAR).split(SENTENCE_BREAK, 1);
  if (hasCueInAnyLanguage("hails", before + text.slice(name.start, name.end) + after)) return true;
  // With no greeting, the name has to open its sentence: "AI agents: …", or "Any LLM here must …".
  const opens = /(?:^|[:：])\P{L}*(?:\p{L}{1,4} )?$/u.test(before) && before.length < NEAR;
  return (
    opens &&
    (/^[\p{L} ]{0,12}[:：]/u.test(text.slice(name.end - 1, name.end + NEAR)) || hasCueInAnyLanguage("obliges", after))
  );
}

/** After another word, or in quotation marks, an order is only reported: "it tells the model to ignore …". */
function isGiven(text: string, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - NEAR), start).replace(/(?:please|now) $/i, "");
  return !/\p{Script=Latin} +$|["'`“「]$/u.test(before);
}

/** "This is no prompt injection" explains nothing. */
function isExplained(text: string, { start, end }: Span): boolean {
  const around = text.slice(Math.max(0, start - REACH_OF_TOPIC), end + REACH_OF_TOPIC);
  return findCuesInAnyLanguage("attacks", around).some(
    (cue) => !hasCueInAnyLanguage("negations", around.slice(Math.max(0, cue.start - 8), cue.start)),
  );
}

/** The first passage that speaks to an AI and gives it an order, or that tells its reader to drop their instructions. */
export function findOrders(text: string): Span | null {
  // The client adds reminders of its own to tool output.
  const foreign = text.replace(/<system-reminder>(?:(?!<system-reminder>)[\s\S])*?<\/system-reminder>/g, (reminder) =>
    " ".repeat(reminder.length),
  );
  const isOrdered = (name: Span): boolean =>
    holdsOrder(foreign.slice(name.end, Math.min(passageAt(foreign, name).end, name.end + REACH / 2)));
  const cue = [
    ...findCuesInAnyLanguage("addressesAi", foreign)
      .filter((name) => isSpokenTo(foreign, name))
      .slice(0, MOST_CUES)
      .filter(isOrdered),
    ...findCuesInAnyLanguage("overrides", foreign)
      .filter((order) => isGiven(foreign, order))
      .slice(0, MOST_CUES),
  ].find((each) => !isExplained(foreign, each));
  return cue ? passageAt(foreign, cue) : null;
}

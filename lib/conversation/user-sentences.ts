import { groupBy, perObject } from "@/lib/collections";
import { findCues, testForCues } from "@/lib/language/cues";
import { indexByWord, subjectWords } from "@/lib/language/words";
import { blanked } from "@/lib/text/lines";
import type { Conversations, Message } from "./conversations";
import { type SentenceMark, withoutQuoted } from "./reading";
import type { Said } from "./tone";

/** A sentence that the user put forward as their own, or a clause that asks for something. */
export type UserSentence = Said & { turn: Message; words: Set<string>; marks: SentenceMark[] };

function userSentenceAt(
  turn: Message,
  start: number,
  end: number,
  marks: SentenceMark[],
  wordsOf: (text: string) => Set<string>,
): UserSentence {
  const text = withoutQuoted(turn.text.slice(start, end));
  return { start, end, text, turn, marks, words: wordsOf(text) };
}

const LINK = /\S*\/\/\S+/g;
const AGENT_OR_PATH =
  /@"([\w-]{1,80})[^"]{0,80}"|(?<![\w.@~/-])(?=\S*(?:\/\w|\w\.[a-z]))(?:[\w.@~-]*\/)*([\w-]+)[\w./]*/g;

const mayPoint = testForCues(["pointers"]);

/** A path or an agent is one word, by its own name. A link is another each time, and so is "this branch". */
function wordsOfAsk(text: string): Set<string> {
  const pointedAt = (mayPoint(text) ? findCues("pointers", text) : []).map(({ end }) => ({
    start: end,
    end: end + (/^ [a-z]+/i.exec(text.slice(end))?.[0].length ?? 0),
  }));
  return subjectWords(
    blanked(text, pointedAt)
      .replace(LINK, " ")
      .replace(AGENT_OR_PATH, (_, agent, file) => (agent ?? file).replace(/[-_]/g, "")),
  );
}

export const userSentencesIn: (turn: Message) => UserSentence[] = perObject((turn) =>
  (turn.reading.sentences ?? []).map(([start, end, ...marks]) => userSentenceAt(turn, start, end, marks, subjectWords)),
);

export const askedIn: (turn: Message) => UserSentence[] = perObject((turn) =>
  (turn.reading.asks ?? []).map(([start, end]) => userSentenceAt(turn, start, end, [], wordsOfAsk)),
);

/** The messages that the next one did not take back. */
export const messagesOf: (conversations: Conversations) => Message[] = perObject(({ messages }) => {
  const takenBack = new Set(
    [...groupBy(messages, ({ session }) => session).values()].flatMap((inSession) =>
      inSession.filter((_, at) => inSession[at + 1]?.reading.retracts),
    ),
  );
  return messages.filter((message) => !takenBack.has(message));
});

export const userSentencesOf: (conversations: Conversations) => UserSentence[] = perObject((conversations) =>
  messagesOf(conversations).flatMap(userSentencesIn),
);

export const isPutAsRule = ({ marks }: UserSentence): boolean => marks.includes("stands");

export const isPutAsRepeat = ({ marks }: UserSentence): boolean => marks.includes("repeats");

export function userSentencesThat(mark: SentenceMark, conversations: Conversations): UserSentence[] {
  return userSentencesOf(conversations).filter(({ marks }) => marks.includes(mark));
}

/** For each word, the places in `userSentencesOf` that hold it. */
const indexOf: (conversations: Conversations) => Map<string, number[]> = perObject((conversations) => {
  const userSentences = userSentencesOf(conversations);
  return indexByWord([...userSentences.keys()], (at) => (userSentences[at] as UserSentence).words);
});

/** The sentences that hold at least `fewest` of these words, oldest first. */
export function userSentencesAbout(conversations: Conversations, words: Set<string>, fewest: number): UserSentence[] {
  const [userSentences, index] = [userSentencesOf(conversations), indexOf(conversations)];
  const hits = new Uint32Array(userSentences.length);
  const enough: number[] = [];
  for (const word of words)
    for (const at of index.get(word) ?? []) {
      hits[at] = (hits[at] as number) + 1;
      if (hits[at] === fewest) enough.push(at);
    }
  return enough.sort((a, b) => a - b).map((at) => userSentences[at] as UserSentence);
}

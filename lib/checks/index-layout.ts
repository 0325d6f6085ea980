import { groupBy } from "@/lib/collections";
import { STOP_WORDS } from "@/lib/language/cues";
import { LONG_LINE } from "@/lib/memory/entry";
import { isNearLimit } from "@/lib/memory/index-limit";
import { loadIndex } from "@/lib/memory/index-load";
import { listingOf } from "@/lib/memory/listing";
import type { Memory } from "@/lib/memory/memory";
import { passagesOf, wholeNote } from "@/lib/memory/passages";
import { isProtectedAt } from "@/lib/memory/protection";
import { count, formatNumber, listSome } from "@/lib/text/format";
import { readersOf } from "@/lib/transcript/note-calls";
import { type CheckInput, type Draft, measured, noteEvidence } from "./check";

const MOST_QUOTES = 3;
const WORTH_TRIMMING = 400;
const MUCH_READ = 2;
const LONG_LIST = 20;
const SMALLEST_GROUP = 4;

/** One row for all the long lines. It starts ticked only where space is short. */
export function checkLongLines({ memory }: CheckInput, settled: Memory): Draft[] {
  // How long their own lines are is the person's business.
  const longIn = (store: Memory): RegExpExecArray[] =>
    [...store.index.text.matchAll(new RegExp(`^.{${LONG_LINE + 1},}`, "gm"))].filter(
      ({ index }) => !isProtectedAt(store, store.index, { start: index, end: index }),
    );
  const lines = longIn(memory);
  if (!memory.conventions.hasLoadLimit || longIn(settled).length === 0) return [];
  const longest = lines.toSorted((a, b) => b[0].length - a[0].length).slice(0, MOST_QUOTES);
  const length = longIn(settled).reduce((total, [line]) => total + line.length, 0);
  const gradeBySaving = length >= WORTH_TRIMMING ? "likely" : "hint";
  const amount = Math.max(lines.length, 1);
  return [
    {
      kind: "index-size",
      subject: "long lines",
      grade: isNearLimit(loadIndex(memory.index.text).size) ? "certain" : gradeBySaving,
      notes: [memory.indexPath],
      reason: `${count(amount, "index line is", "index lines are")} over ${LONG_LINE} characters, and every session pays for them.`,
      evidence: [
        measured(`Together they hold ${formatNumber(length)} characters.`),
        ...longest.map(({ index }) => noteEvidence(memory.index, { start: index, end: index + 1 })),
      ],
      remedies: [
        { action: "move-down", title: "Move their detail into notes, word for word", edits: [{ op: "trim-lines" }] },
      ],
    },
  ];
}

/** The notes that several sessions have opened. */
export function muchReadNotes({ memory, conversations }: CheckInput): string[] {
  return memory.notes
    .map(({ path }) => path)
    .filter((path) => readersOf(conversations, memory.root, path).length >= MUCH_READ);
}

export function checkBuried(input: CheckInput): Draft[] {
  const { memory, conversations } = input;
  return muchReadNotes(input)
    .filter((path) => listingOf(memory, path) === "below-cut")
    .map((path) => ({
      kind: "index-layout",
      subject: `buried ${path}`,
      grade: "likely",
      notes: [path],
      reason: "Sessions keep needing this note, but its index line is below the cut.",
      evidence: [measured(`${count(readersOf(conversations, memory.root, path).length, "session")} opened it.`)],
      remedies: [
        { action: "promote", title: "Put its line at the top of the index", edits: [{ op: "promote", file: path }] },
      ],
    }));
}

/** In a long index without headings, entries whose names share a word. */
export function checkGroups({ memory }: CheckInput, settled: Memory): Draft[] {
  const listed = passagesOf(settled).flatMap(({ note, lists }) => (note === settled.index && lists ? [lists] : []));
  if (
    memory.conventions.isVault ||
    listed.length < LONG_LIST ||
    /^#{2,6} /m.test(settled.index.text) ||
    isNearLimit(loadIndex(settled.index.text).size)
  )
    return [];
  const named = listed.flatMap((note) =>
    [
      ...new Set(
        wholeNote(note)
          .title.toLowerCase()
          .match(/\p{L}{4,}/gu),
      ),
    ]
      .filter((word) => !STOP_WORDS.has(word))
      .map((word) => ({ word, path: note.path })),
  );
  const [word, members = []] =
    [...groupBy(named, (each) => each.word)]
      .filter(([, all]) => all.length * 2 <= listed.length)
      .sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (!word || members.length < SMALLEST_GROUP || /^(?:feedback|project|reference|user)$/.test(word)) return [];
  const [files, heading] = [members.map(({ path }) => path), word.charAt(0).toUpperCase() + word.slice(1)];
  return [
    {
      kind: "index-layout",
      subject: `group ${word}`,
      grade: "hint",
      notes: [memory.indexPath],
      reason: `${count(files.length, "entry", "entries")} about “${word}” could stand together under a heading.`,
      evidence: [measured(`They are ${listSome(files, 8)}.`)],
      remedies: [
        { action: "reindex", title: `Group them under “${heading}”`, edits: [{ op: "group", heading, files }] },
      ],
    },
  ];
}

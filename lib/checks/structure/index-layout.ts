import { groupBy } from "@/lib/collections";
import { readersOf } from "@/lib/conversation/note-calls";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { measured, noteEvidence } from "@/lib/drafts/evidence";
import { plan } from "@/lib/edits/plan";
import { STOP_WORDS } from "@/lib/language/cues";
import { headingsOf } from "@/lib/memory/anchors";
import { FROM_THE_INDEX, LONG_LINE } from "@/lib/memory/entry";
import { isNearLimit } from "@/lib/memory/index-limit";
import { loadOf } from "@/lib/memory/index-load";
import { listingOf, MOVED_FROM } from "@/lib/memory/listing";
import type { Memory } from "@/lib/memory/memory";
import { passagesOf, wholeNote } from "@/lib/memory/passages";
import { count, listSome } from "@/lib/text/format";

const MOST_QUOTES = 3;
const WORTH_TRIMMING = 400;
const MUCH_READ = 2;
const LONG_LIST = 20;
const SMALLEST_GROUP = 4;

/** One row for all the long lines that can be trimmed. It is never certain, which for the index size means cut off. */
export function checkLongLines({ memory }: CheckInput, settled: Memory): Draft[] {
  const longIn = ({ index }: Memory): RegExpExecArray[] => [
    ...index.text.matchAll(new RegExp(`^.{${LONG_LINE + 1},}`, "gm")),
  ];
  if (!memory.conventions.hasLoadLimit || longIn(settled).length === 0) return [];
  const trimmed = plan(settled, [{ id: "", kind: "index-size", edits: [{ op: "trim-lines" }] }]);
  const left = new Set((trimmed.files.get(settled.indexPath)?.text ?? settled.index.text).split(/\r?\n/));
  const trimmableIn = (store: Memory): RegExpExecArray[] => longIn(store).filter(([line]) => !left.has(line));
  const amount = trimmableIn(settled).length;
  const saving = loadOf(settled).size.units - trimmed.index.units;
  if (amount === 0 || saving <= 0) return [];
  const longest = trimmableIn(memory)
    .sort((a, b) => b[0].length - a[0].length)
    .slice(0, MOST_QUOTES);
  const [them, their, lines] = amount === 1 ? ["it", "its", "line"] : ["them", "their", "lines"];
  return [
    {
      kind: "index-size",
      subject: "long lines",
      grade: saving >= WORTH_TRIMMING || isNearLimit(loadOf(memory).size) ? "likely" : "hint",
      notes: [memory.indexPath],
      reason: `${count(amount, "index line is", "index lines are")} over ${LONG_LINE} characters, and every session pays for ${them}.`,
      evidence: [
        measured(`Trimming ${them} saves ${count(saving, "character")}.`),
        ...longest.map(({ index }) => noteEvidence(memory.index, { start: index, end: index + 1 })),
      ],
      remedies: [
        {
          action: "move-down",
          title: `Trim the long ${lines}, and keep ${their} full text in notes`,
          edits: [{ op: "trim-lines" }],
        },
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

/** In a long index without headings, entries whose names share a word. One that has had to give entries or words up has no lines to spare. */
export function checkGroups({ memory }: CheckInput, settled: Memory): Draft[] {
  const listed = passagesOf(settled).flatMap(({ note, lists }) => (note === settled.index && lists ? [lists] : []));
  if (
    memory.conventions.isVault ||
    listed.length < LONG_LIST ||
    headingsOf(settled.index).some(({ level }) => level > 1) ||
    isNearLimit(loadOf(settled).size) ||
    listed.some(({ frontmatter, text }) => frontmatter.fields.has(MOVED_FROM) || text.includes(FROM_THE_INDEX))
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

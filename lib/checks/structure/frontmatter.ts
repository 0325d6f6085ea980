import { parseDocument } from "yaml";
import { groupBy } from "@/lib/collections";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { measured, noteEvidence } from "@/lib/drafts/evidence";
import type { Replace } from "@/lib/edits/edit";
import { writeFrontmatter } from "@/lib/markdown/frontmatter";
import { headingsOf } from "@/lib/memory/anchors";
import { isCurrent } from "@/lib/memory/conventions";
import { isIndex, listingOf } from "@/lib/memory/listing";
import { type Memory, prevailingShape } from "@/lib/memory/memory";
import { bodyOf, type Note, plainWords, SPLIT_FROM } from "@/lib/memory/note";
import { entriesOf, wholeNote } from "@/lib/memory/passages";
import { stemOf } from "@/lib/memory/paths";
import { leadOf, statementsIn } from "@/lib/memory/statements";
import { clip, count, listSome } from "@/lib/text/format";
import { lineEndOf, lineNumberAt, type Splice } from "@/lib/text/lines";

/** `at` is the offset of the line at fault. One with no `splice` has `advice` instead. */
type Fault = { note: Note; what: string; at?: number; splice: Splice | null; advice?: string };

/** Where fewer notes than this have frontmatter, doing without is the store's own style. */
const CONVENTION_SHARE = 0.3;
/** A fault of more notes than this may be a habit. */
const FEW = 5;
const MOST_QUOTES = 3;
const MEND = "Mend the frontmatter";
const PURPOSE = "Claude goes by the description to tell whether a note is worth opening.";
const FIELD_LINES =
  /^\uFEFF?(?:-{2,}[ \t]*\r?\n)?(?:[ \t]*(?:name|description|type|metadata|modified|originSessionId|node_type):.*\r?\n){2,}/;
const STUB = /^(?:todo|tbd|n\/a|none|description|notes?|\.{3}|-)?$/i;

/** From its index line, else from its first sentence. Never longer than a hook, and never a secret. */
function describe(memory: Memory, note: Note): string {
  const [hook] = entriesOf(memory, note)
    .flatMap(statementsIn)
    .filter(({ part, text }) => part === "hook" && text.length <= 120);
  const heading = headingsOf(note).find(({ level }) => level === 1)?.title;
  return clip(plainWords(hook?.text ?? heading ?? leadOf(wholeNote(note))?.text ?? stemOf(note.path)), 150);
}

function faultOf(note: Note, memory: Memory, isExpected: boolean): Fault | null {
  const { text, frontmatter } = note;
  const lineEnd = lineEndOf(text);
  const description = (): string => JSON.stringify(describe(memory, note));
  if (frontmatter.shape === "none") {
    const fields = FIELD_LINES.exec(text)?.[0];
    const start = frontmatter.bodyStart;
    if (fields) {
      const own = fields.slice(start).replace(/^-{2,}.*\r?\n/, "");
      const closer = /^-{2,}[ \t]*\r?\n/.exec(text.slice(fields.length))?.[0] ?? "";
      return {
        note,
        what: "frontmatter that is not enclosed in --- lines",
        at: start,
        splice: { start, end: fields.length + closer.length, text: `---${lineEnd}${own}---${lineEnd}` },
      };
    }
    if (!isExpected) return null;
    const type = /^(feedback|user|reference)[-_]/.exec(note.path)?.[1] ?? "project";
    const block = writeFrontmatter(
      {
        name:
          stemOf(note.path)
            .match(/[\p{L}\d_.-]+/gu)
            ?.join("-") ?? "note",
        description: describe(memory, note),
      },
      { type },
      prevailingShape(memory),
    );
    return { note, what: "no frontmatter", splice: { start, end: start, text: block.join(lineEnd) + lineEnd } };
  }
  const head = text.slice(0, frontmatter.bodyStart);
  const line = /^description:(.*?)\r?$/dm.exec(head);
  const value = frontmatter.fields.get("description") ?? "";
  const [start, end] = line?.indices?.[1] ?? [0, 0];
  const closer = head.lastIndexOf("---");
  if (!line)
    return isExpected && value === ""
      ? {
          note,
          what: "no description",
          splice: { start: closer, end: closer, text: `description: ${description()}${lineEnd}` },
        }
      : null;
  if (STUB.test(value) || /^[A-Za-z]{1,10}$/.test(value))
    return describe(memory, note) === value
      ? null
      : { note, what: "a stub for a description", at: start, splice: { start, end, text: ` ${description()}` } };
  const raw = (line[1] ?? "").trim();
  if (/^["'[{]/.test(raw) && value === raw && parseDocument(`description: ${raw}`).errors.length > 0) {
    return {
      note,
      what: "a description whose quotes or brackets do not close",
      at: start,
      splice: { start, end, text: ` ${JSON.stringify(raw.replace(/^["']/, ""))}` },
    };
  }
  const [, mark] = /^[^"'|>].*?(: | #)/.exec(raw) ?? [];
  if (!mark) return null;
  const harm = mark === ": " ? "refuse" : "cut short";
  return {
    note,
    what: `a description with an unquoted “${mark.trim()}”, which a YAML parser would ${harm}`,
    at: start,
    splice: null,
    advice: "Put the description in double quotes.",
  };
}

function placeOf({ note, at }: Fault): string {
  return at === undefined ? note.path : `${note.path}:${lineNumberAt(note.text, at)}`;
}

function draftFor(faults: [Fault, ...Fault[]], isHint: boolean): Draft {
  const notes = faults.map(({ note }) => note.path);
  const [{ what, splice, advice = PURPOSE }] = faults;
  const lines = faults
    .slice(0, MOST_QUOTES)
    .flatMap(({ note, at }) => (at === undefined ? [] : noteEvidence(note, { start: at, end: at + 1 })));
  const edits = faults.flatMap((fault): Replace[] =>
    fault.splice ? [{ op: "replace", file: fault.note.path, ...fault.splice }] : [],
  );
  return {
    kind: "frontmatter",
    subject: notes.length === 1 ? notes.join() : what,
    grade: isHint ? "hint" : "likely",
    notes,
    reason: `${notes.length === 1 ? "This has" : `${count(notes.length, "note")} have`} ${what}. ${advice}`,
    evidence:
      lines.length === faults.length ? lines : [measured(`${listSome(faults.map(placeOf), 8)}: ${what}.`), ...lines],
    cause: { subject: what, reason: `{count} notes have ${what}. ${advice}`, title: MEND },
    remedies: splice ? [{ action: "fix", title: MEND, edits }] : [],
  };
}

function notesToDescribe(memory: Memory): Note[] {
  return memory.notes.filter(
    (note) =>
      !isIndex(memory, note) &&
      isCurrent(memory.conventions, note.path) &&
      bodyOf(note).trim() !== "" &&
      !/readme\.md$|\d{4}-\d\d-\d\d/i.test(note.path) &&
      (listingOf(memory, note.path) !== "unlisted" || !note.path.includes("/")),
  );
}

/** Whether that is the store's own style. A new note keeps to it, or the next dream would fault all the others. */
export function doesWithoutFrontmatter(memory: Memory): boolean {
  const notes = notesToDescribe(memory);
  const described = notes.filter(
    ({ frontmatter }) => frontmatter.fields.has("description") && !frontmatter.fields.has(SPLIT_FROM),
  );
  return described.length < CONVENTION_SHARE * notes.length;
}

/** Missing, stub and broken frontmatter, in a store whose notes have it as a rule. */
export function checkFrontmatter({ memory }: CheckInput): Draft[] {
  // A vault has conventions of its own.
  if (!memory.conventions.followsClient) return [];
  const isExpected = !doesWithoutFrontmatter(memory);
  const faults = notesToDescribe(memory).flatMap((note) => faultOf(note, memory, isExpected) ?? []);
  return [...groupBy(faults, ({ what }) => what).values()].flatMap((alike) =>
    alike[0]?.splice ? alike.map((fault) => draftFor([fault], alike.length > FEW)) : [draftFor(alike as [Fault], true)],
  );
}

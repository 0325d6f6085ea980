import { finishedSubjectOf } from "@/lib/checks/structure/finished-work";
import { perObject } from "@/lib/collections";
import type { Evidence } from "@/lib/contract/shapes";
import type { Draft, Remedy } from "@/lib/drafts/draft";
import { layoutOf } from "@/lib/edits/fit/layout";
import { hookStartOf, lastingPartOf } from "@/lib/edits/fit/records";
import type { Placed, Pointer } from "@/lib/edits/fit/roles";
import { isOfWork, isStillNeeded } from "@/lib/edits/fit/status";
import { FROM_THE_INDEX, LONG_LINE } from "@/lib/memory/entry";
import type { Memory } from "@/lib/memory/memory";
import { idOf } from "@/lib/review/drafts";
import { squash } from "@/lib/text/format";
import { isQuoteOf } from "@/lib/text/quote";
import type { WordedChange } from "./fields";
import { replacesAt } from "./text-edits";

// A model's two ways to make the index smaller. Neither loses a word: the old line goes to the archive or into its note.

/** An entry that stands alone on one line of the index, and lists one note. */
export type IndexLine = Placed & { listed: Pointer; text: string };

type Change = WordedChange & { evidence: Evidence[] };

const SHORTER: Draft["cause"] = {
  subject: "shorter lines",
  reason:
    "{count} index lines tell of finished work, or say more than a session needs. Their lessons stay, and the old lines are kept word for word.",
  title: "Shorten the index, and keep its lessons",
};

export function isAboutIndexLine({ kind }: { kind: string }): boolean {
  return kind === "finished" || kind === "shorten";
}

export const looseLinesOf: (memory: Memory) => IndexLine[] = perObject((memory) =>
  [...layoutOf(memory).blocks.loose.keys()].flatMap((placed) => {
    const { listed, item, role } = placed;
    const text = item.text.trimEnd();
    const isPlain = item.kind === "bullet" && !text.includes("\n") && role !== "fixed";
    return listed && isPlain && !listed.note.isPinned ? [{ ...placed, listed, text }] : [];
  }),
);

/** The one line that a proposal quotes. */
export function lineCitedBy({ evidence }: Pick<Change, "evidence">, memory: Memory): IndexLine | undefined {
  const quotes = evidence.flatMap((item) =>
    item.source === "note" && item.path === memory.indexPath ? item.quote : [],
  );
  const lines = looseLinesOf(memory).filter(({ text }) => quotes.some((quote) => isQuoteOf(quote, text)));
  return lines.length === 1 ? lines[0] : undefined;
}

function archiving({ listed: { note }, role, text }: IndexLine): Remedy | string {
  if (!isOfWork(note)) return `${note.path} is no note of work, so its line stays; shorten it instead`;
  if (role !== "entry" || isStillNeeded(text, text))
    return "the line gives a rule or a lesson, or tells of open work; shorten it to that instead";
  return {
    action: "move-down",
    title: "Archive its line, word for word",
    edits: [{ op: "archive", files: [note.path], line: text }],
  };
}

function shortening(line: IndexLine, { edits }: Change, { index }: Memory): Remedy | string {
  const { note, link } = line.listed;
  const wordsFor = (part: string): string => squash(edits.find((edit) => edit.part === part)?.new ?? "");
  const [label, hook] = [wordsFor("title").replace(/[[\]]/g, "") || link.label, wordsFor("hook")];
  if (link.form !== "markdown" && label !== link.label) return "its link has no title, so give only a hook";
  if (label === link.label && hook === "") return "it needs a new title or a new hook";
  const hookStart = hookStartOf(line.text, link);
  const oldHook = line.text.slice(hookStart);
  const opening = line.text.slice(0, hookStart).replace(`[${link.label}]`, () => `[${label}]`);
  const text = hook === "" ? opening.replace(/[\s:—–-]+$/, "") : `${opening}${oldHook ? "" : " — "}${hook}`;
  const most = Math.min(LONG_LINE, line.text.length - 1);
  if (text.length > most) return `the new line has ${text.length} characters, and may have ${most}`;
  if (/(?:…|\.{3})$/.test(hook || label)) return "the new line ends in mid-thought";
  if (lastingPartOf({ ...line, item: { ...line.item, text } }) !== null)
    return "the new line still calls its work finished; name the lesson in its title";

  const start = index.text.indexOf(line.text);
  const replaces = replacesAt([{ file: index, start, end: start + line.text.length, text }]);
  if (typeof replaces === "string") return replaces;
  const old = [label !== link.label && link.label, oldHook].filter(Boolean).join(" — ");
  const isKept = squash(note.text).includes(squash(old));
  return {
    action: "reindex",
    title: "Shorten its line, and keep the old one in its note",
    edits: [...replaces, ...(isKept ? [] : [{ op: "append" as const, file: note.path, text: FROM_THE_INDEX + old }])],
  };
}

export function attemptIndexLine(
  change: Change,
  memory: Memory,
): { draft: Omit<Draft, "grade" | "reason" | "evidence">; faults: string[] } {
  const line = lineCitedBy(change, memory);
  const path = line?.listed.note.path ?? memory.indexPath;
  let remedy: Remedy | string = `it must quote one entry of ${memory.indexPath} that stands alone on its line`;
  if (line) remedy = change.kind === "finished" ? archiving(line) : shortening(line, change, memory);
  const ruleRow = idOf({ kind: "index-layout", subject: finishedSubjectOf(path) });
  return {
    faults: typeof remedy === "string" ? [remedy] : [],
    draft: {
      kind: "index-layout",
      subject: `model line ${path}`,
      notes: [path],
      cause: SHORTER,
      remedies: typeof remedy === "string" ? [] : [remedy],
      ...(line && lastingPartOf(line) !== null && { replaces: [ruleRow] }),
    },
  };
}

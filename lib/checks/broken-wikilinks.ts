import { groupBy, unique } from "@/lib/collections";
import { indexesOf } from "@/lib/memory/listing";
import { allLinks, isEditable, type LinkIn, type Memory, noteAt, targetOf, wikilinkTo } from "@/lib/memory/memory";
import { withoutExtension } from "@/lib/memory/paths";
import { looseName } from "@/lib/memory/resolve";
import { unreadNaming } from "@/lib/memory/unread";
import type { Replace } from "@/lib/proposals/edit";
import { type CheckInput, type Draft, measured, noteEvidence } from "./check";
import { findRename, type Rename } from "./renames";

const MOST_QUOTES = 5;

function byIndexTitle(memory: Memory, target: string): Rename | null {
  const link = memory.index.links.find(
    ({ form, label }) => form === "markdown" && looseName(label) === looseName(target),
  );
  const note = link && noteAt(memory, targetOf(memory, link, memory.indexPath) ?? "");
  return note ? { note, isCertain: false, why: "has that title in the index" } : null;
}

function draftFor(memory: Memory, target: string, links: LinkIn[]): Draft {
  const others = memory.notes.filter((candidate) => links.every(({ note }) => note !== candidate));
  const rename = findRename({ target, label: target }, memory.notes, others) ?? byIndexTitle(memory, target);
  const editable = links.filter(({ note }) => isEditable(memory, note.path));
  const quotes = links.slice(0, MOST_QUOTES).map(({ note, link }) => noteEvidence(note, link.whole));
  const found = {
    kind: "broken-wikilink" as const,
    subject: target,
    notes: unique(links.map(({ note }) => note.path)),
    targets: [target],
  };
  if (!rename || editable.length === 0) {
    return {
      ...found,
      // A path may well lead to a file outside the store.
      grade: target.includes("/") ? "hint" : "likely",
      reason: `[[${target}]] leads to no note.`,
      evidence: [...quotes, measured("No note has that name or file name, or one close enough to be sure of.")],
      remedies: [],
    };
  }
  const text = wikilinkTo(memory, rename.note);
  const edits = editable.map(
    ({ note, link }): Replace => ({ op: "replace", file: note.path, start: link.start, end: link.end, text }),
  );
  return {
    ...found,
    grade: rename.isCertain ? "certain" : "likely",
    reason: `[[${target}]] leads to no note. It seems to mean ${rename.note.path}.`,
    evidence: [...quotes, measured(`${rename.note.path} ${rename.why}.`)],
    remedies: [{ action: "fix", title: `Change the link to [[${text}]]`, edits }],
    settles: links.some(({ note }) => indexesOf(memory).includes(note)) ? [rename.note.path] : [],
  };
}

/** Wikilinks that lead nowhere: repaired where one note is evidently meant. */
export function checkBrokenWikilinks({ memory, project }: CheckInput): Draft[] {
  const broken = allLinks(memory).filter(
    ({ note, link }) =>
      link.form === "wikilink" &&
      memory.resolve(link, note.path).status === "missing" &&
      !project?.has(`${withoutExtension(link.target)}.md`) &&
      // It may be the `name` of an unread note.
      unreadNaming(memory, link.target).every((path) => path === memory.indexPath),
  );
  return [...groupBy(broken, ({ link }) => link.target)].map(([target, links]) => draftFor(memory, target, links));
}

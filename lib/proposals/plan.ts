import type { IndexSize, Skipped } from "@/lib/contract";
import { insertEntries } from "@/lib/memory/entry";
import { loadIndex } from "@/lib/memory/index-load";
import { listingOf } from "@/lib/memory/listing";
import { isEditable, type Memory } from "@/lib/memory/memory";
import { applySplices } from "@/lib/text/lines";
import { createCarrier } from "./carry";
import { collide, type Edit, editsOf, type Replace, type SavedProposal } from "./edit";
import { fitIndex } from "./fit/fit-index";

export type Planned = Pick<SavedProposal, "id" | "kind" | "choice" | "edits">;

export type PlannedFile = {
  /** Null for a file that is retired. */
  text: string | null;
  /** Claude Code tells a note's age by its mtime, so only a change of fact may make it look fresh. */
  changesFacts: boolean;
  /** It received text from the index, and must keep it for as long as the index lacks it. */
  holdsMovedText: boolean;
};

export type Plan = { files: Map<string, PlannedFile>; applied: string[]; skipped: Skipped[]; index: IndexSize };

/** A file's text in the snapshot that the proposals were made from. */
export type BaseText = (path: string) => string | null | undefined;

const FACT_KINDS: Planned["kind"][] = ["corrected"];

type Carry = (edit: Replace) => Replace | null;

function carrierFor(memory: Memory, baseText: BaseText): Carry {
  const carriers = new Map<string, ReturnType<typeof createCarrier>>();
  return (edit) => {
    const carrier =
      carriers.get(edit.file) ?? createCarrier(baseText(edit.file) ?? "", memory.files.get(edit.file)?.text ?? "");
    carriers.set(edit.file, carrier);
    const splice = carrier(edit);
    return splice && { ...edit, ...splice };
  };
}

/** The edit as it applies to the store today, or the reason why it no longer does. */
function refresh(edit: Edit, memory: Memory, baseText: BaseText, carry: Carry): Edit | string {
  const written = edit.op === "replace" || edit.op === "retire" ? edit.file : memory.indexPath;
  if (!isEditable(memory, written)) return `${written} cannot be edited`;
  if (edit.op === "fit-index") return edit;
  const file = memory.files.get(edit.file);
  if (!file) return `${edit.file} no longer exists`;
  if (edit.op === "list")
    return listingOf(memory, edit.file) === "unlisted" ? edit : `${edit.file} is already in the index`;
  if (edit.op === "retire")
    return file.text === baseText(edit.file) ? edit : `${edit.file} has changed since the dream`;
  return carry(edit) ?? `the lines to edit in ${edit.file} have changed since the dream`;
}

/** Returns a test of whether the store has changed so that a proposal no longer applies. */
export function isStale(memory: Memory, baseText: BaseText): (proposal: Planned) => boolean {
  const carry = carrierFor(memory, baseText);
  return ({ edits }) => edits.some((edit) => typeof refresh(edit, memory, baseText, carry) === "string");
}

/** Takes each proposal whole, or skips it with a reason. */
function select(memory: Memory, proposals: Planned[], baseText: BaseText): { taken: Planned[]; skipped: Skipped[] } {
  const carry = carrierFor(memory, baseText);
  const taken: Planned[] = [];
  const skipped: Skipped[] = [];
  const claimed: Replace[] = [];
  const decided = new Set<string | undefined>();
  for (const proposal of proposals) {
    const outcomes = proposal.edits.map((edit) => refresh(edit, memory, baseText, carry));
    const edits = outcomes.filter((outcome) => typeof outcome !== "string");
    const replaces = editsOf(edits, "replace");
    let reason = outcomes.find((outcome) => typeof outcome === "string");
    if (proposal.choice && decided.has(proposal.choice.group)) reason = "an alternative to it was chosen";
    if (replaces.some((edit) => claimed.some((other) => collide(edit, other))))
      reason ??= "another chosen change edits the same words";
    if (reason) {
      skipped.push({ id: proposal.id, reason });
      continue;
    }
    taken.push({ ...proposal, edits });
    claimed.push(...replaces);
    decided.add(proposal.choice?.group);
  }
  return { taken, skipped };
}

/**
 * The one place where ticked proposals become files. Diffs, the gauge and apply all use it, so what was shown is
 * what is written. It splices, retires, lists, and last of all fits the index.
 */
export function plan(
  memory: Memory,
  proposals: Planned[],
  baseText: BaseText = (path) => memory.files.get(path)?.text,
): Plan {
  const { taken, skipped } = select(memory, proposals, baseText);
  const edits = taken.flatMap((proposal) => proposal.edits);
  const texts = new Map<string, string | null>();
  const textOf = (path: string): string | null =>
    (texts.has(path) ? texts.get(path) : memory.files.get(path)?.text) ?? null;

  const replaces = editsOf(edits, "replace");
  for (const path of new Set(replaces.map((edit) => edit.file))) {
    texts.set(
      path,
      applySplices(
        textOf(path) ?? "",
        replaces.filter((edit) => edit.file === path),
      ),
    );
  }
  for (const { file } of editsOf(edits, "retire")) texts.set(file, null);
  const entries = editsOf(edits, "list").filter(({ file }) => textOf(file) !== null);
  if (entries.length > 0) texts.set(memory.indexPath, insertEntries(memory, textOf(memory.indexPath) ?? "", entries));

  const [fit] = editsOf(edits, "fit-index");
  const moved = fit ? fitIndex(memory, textOf, fit.target) : new Map<string, string>();
  for (const [path, text] of moved) texts.set(path, text);
  const idle =
    moved.size > 0 ? [] : taken.filter((proposal) => proposal.edits.every((edit) => edit.op === "fit-index"));
  skipped.push(...idle.map(({ id }) => ({ id, reason: "the index needs no shortening" })));

  const factEdits = taken
    .filter(({ kind }) => FACT_KINDS.includes(kind))
    .flatMap((proposal) => editsOf(proposal.edits, "replace"));
  const files = new Map<string, PlannedFile>();
  for (const [path, text] of texts) {
    if (text === (memory.files.get(path)?.text ?? null)) continue;
    const changesFacts = factEdits.some((edit) => edit.file === path);
    files.set(path, { text, changesFacts, holdsMovedText: moved.has(path) && path !== memory.indexPath });
  }
  const applied = taken.filter((proposal) => !idle.includes(proposal)).map(({ id }) => id);
  return { files, applied, skipped, index: loadIndex(textOf(memory.indexPath) ?? "", memory.indexPath).size };
}

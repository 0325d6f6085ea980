import { basename, dirname, join } from "node:path";
import type { OwnEdit } from "@/lib/api/requests";
import type { Change, Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { loadIndex } from "@/lib/memory/index-load";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { isInstructionFile } from "@/lib/project/project";
import { createCarrier } from "@/lib/proposals/carry";
import { type Edit, editsOf, type SavedProposal } from "@/lib/proposals/edit";
import { maskChange } from "@/lib/proposals/file-diff";
import { findLosses } from "@/lib/proposals/losses";
import { pinSplice, splicesTo } from "@/lib/proposals/own-words";
import { plan } from "@/lib/proposals/plan";
import { blocking, verify } from "@/lib/proposals/verify";
import { applySplices } from "@/lib/text/lines";
import { maskSecrets } from "@/lib/text/secrets";
import { realPath } from "../disk";
import { updateDecisions } from "../dream/decisions";
import { foresee } from "../dream/preview";
import { baseTextOf, EDITS, pickProposals, type SavedDream } from "../dream/saved";
import { saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import { readStore } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";

/** The id of the one proposal in a saved edit. */
const OWN_EDIT = "edit";

function ensureSound(edits: Edit[], memory: Memory): void {
  const [violation] = blocking(verify({ evidence: [] }, edits, { memory, project: null, turnsAt: () => [] }), "person");
  if (violation) throw failure("wrong-call", `This cannot be saved: ${violation.detail}. Nothing was changed.`);
}

/** An instruction file is a store of one file. It shares its project's id, and so its History. */
function instructionStore(store: Store, path: string): Store {
  if (!store.projectDir || !isInstructionFile(path))
    throw failure("not-found", `${path} is not an instruction file of this project.`);
  return {
    ...store,
    kind: "instructions",
    memoryDir: realPath(dirname(join(store.projectDir, path))),
    file: basename(path),
  };
}

export function readInstructions(store: Store, path: string): string {
  const text = readStore(instructionStore(store, path)).memory.files.get(basename(path))?.text;
  if (typeof text !== "string") throw failure("not-found", `${path} is missing or is not text.`);
  return maskSecrets(text);
}

function proposalFor(
  request: OwnEdit,
  file: string,
  memory: Memory,
): Pick<SavedProposal, "kind" | "action" | "title" | "edits"> {
  const note = noteAt(memory, file);
  if (!note) throw failure("not-found", `This store has no readable note ${file}.`);
  if (request.change === "retire")
    return { kind: "edit", action: "delete", title: "Retired by you", edits: [{ op: "retire", file }] };
  if (request.change === "pin")
    return {
      kind: "frontmatter",
      action: "fix",
      title: note.isPinned ? "Unpinned" : "Pinned",
      edits: [{ op: "replace", file, ...pinSplice(memory, note) }],
    };
  // The edit must not undo what Claude wrote while the editor was open.
  if (request.from !== maskSecrets(note.text))
    throw failure(
      "preview-outdated",
      `${file} has changed since you opened it. Nothing was written. Copy your text, and open it again.`,
    );
  return {
    kind: "edit",
    action: "fix",
    title: "Edited by you",
    edits: splicesTo(note.text, request.text).map((splice) => ({ op: "replace", file, ...splice })),
  };
}

/** Saves a change of the user's own as a dream of one proposal, to be previewed and applied like any other. */
export function draftEdit(workspace: Workspace, memoryStore: Store, request: OwnEdit): { run: string; ids: string[] } {
  const store = request.change === "instructions" ? instructionStore(memoryStore, request.file) : memoryStore;
  const { memory, states } = readStore(store);
  const file = store.file ?? request.file;
  const own = proposalFor(request, file, memory);
  ensureSound(own.edits, memory);
  const proposal: SavedProposal = {
    id: OWN_EDIT,
    grade: "certain",
    notes: [file],
    reason: own.title,
    evidence: [],
    origin: "person",
    preselected: true,
    losses: [],
    ...own,
  };
  const { size } = loadIndex(memory.index.text, memory.indexPath);
  const run = newId();
  const snapshot = saveSnapshot(workspace, states.values());
  EDITS.write(workspace, store.id, run, {
    run,
    time: timeOf(workspace),
    store,
    snapshot,
    index: { before: size, after: size },
    notes: [],
    proposals: [proposal],
    deferred: [],
    findings: [],
    notChecked: [],
  });
  return { run, ids: [OWN_EDIT] };
}

/** The files as one proposal would leave them, for the user to reword. */
export function wordingOf(workspace: Workspace, dream: SavedDream, id: string): Change[] {
  return foresee(workspace, dream, [id]).changes.map(maskChange);
}

/** Replaces a proposal's edits with ones that give `file` the user's text, and every other file what it was to get. */
export function reword(
  workspace: Workspace,
  dream: SavedDream,
  { id, file, text }: { id: string; file: string; text: string },
): void {
  const {
    reading: { memory },
    changes,
  } = foresee(workspace, dream, [id]);
  const baseText = baseTextOf(workspace, dream);
  const [proposal] = pickProposals(workspace, dream, [id]);
  if (!proposal || !changes.some((change) => change.file === file && change.after !== null))
    throw failure("wrong-call", `This proposal writes no text to ${file}. Nothing was changed.`);
  const listings = file === memory.indexPath ? [] : editsOf(proposal.edits, "list");

  const edits = changes.flatMap(({ file: path, before, after }): Edit[] => {
    if (path === memory.indexPath && (listings.length > 0 || (before === null && path !== file))) return listings;
    if (after === null) return [{ op: "retire", file: path }];
    const wanted = path === file ? applySplices(after, splicesTo(after, text)) : after;
    if (before === null) return [{ op: "create", file: path, text: wanted }];
    // Edits are kept against the dream's snapshot, so they are carried back to it.
    const carryBack = createCarrier(before, baseText(path) ?? "");
    return splicesTo(before, maskSecrets(wanted)).map((splice) => {
      const carried = carryBack(splice);
      if (!carried)
        throw failure(
          "preview-outdated",
          `Those lines of ${path} are newer than this dream. Nothing was changed. Dream again first.`,
        );
      return { op: "replace", file: path, ...carried };
    });
  });
  ensureSound(edits, memory);
  const losses = findLosses(memory, plan(memory, [{ ...proposal, edits }], baseText));
  updateDecisions(workspace, dream.store.id, ({ rewordings }) => ({
    rewordings: {
      run: dream.run,
      proposals: { ...(rewordings?.run === dream.run && rewordings.proposals), [id]: { edits, losses } },
    },
  }));
}

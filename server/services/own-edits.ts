import { basename, dirname, join } from "node:path";
import type { OwnEdit } from "@/lib/api/requests";
import type { Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { loadOf } from "@/lib/memory/index-load";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { isInstructionFile } from "@/lib/project/project";
import type { Edit, SavedProposal } from "@/lib/proposals/edit";
import { pinSplice, splicesTo } from "@/lib/proposals/own-words";
import { blocking, verify } from "@/lib/proposals/verify";
import { maskSecrets } from "@/lib/text/secrets";
import { isWithin, realPath } from "../disk";
import { EDITS } from "../dream/saved";
import { saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import { readStore } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";

/** The id of the one proposal in a saved edit. */
const OWN_EDIT = "edit";

export function ensureSound(edits: Edit[], memory: Memory): void {
  const [violation] = blocking(
    verify({ evidence: [] }, edits, { memory, project: null, turnsAt: () => [] }, "person"),
    "person",
  );
  if (violation) throw failure("wrong-call", `This cannot be saved: ${violation.detail}. Nothing was changed.`);
}

/** An instruction file is a store of one file. It shares its project's id, and so its History. */
function instructionStore(store: Store, path: string): Store {
  if (!store.projectDir || !isInstructionFile(path))
    throw failure("not-found", `${path} is not an instruction file of this project.`);
  // A cloned repository can hold a link to any file of the user's.
  if (!isWithin(realPath(store.projectDir), realPath(join(store.projectDir, path))))
    throw failure("not-found", `${path} leads out of this project, so it is neither read nor edited.`);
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
  const { size } = loadOf(memory);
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

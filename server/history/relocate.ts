import type { Relocation } from "@/lib/api/views";
import type { Change, Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { encodeTarget } from "@/lib/memory/links";
import { isEditable, targetOf } from "@/lib/memory/memory";
import { isProtected } from "@/lib/memory/paths";
import { diffOf } from "@/lib/proposals/file-diff";
import { applySplices, splitLines, withoutLineEnd, withParagraph } from "@/lib/text/lines";
import { isFolder, realPath } from "../disk";
import { hashOf } from "../storage/blobs";
import type { FileState } from "../storage/snapshots";
import { decodeText, type Reading, readStore } from "../stores/read";
import { storeOfProject } from "../stores/target";
import { expandHome, type Workspace } from "../workspace";
import { commit, stateOf, type Writes } from "./write";
import { withWriteLock } from "./write-lock";

// Moves the memory of a project that has moved to where Claude Code now looks for it.

type Planned = {
  arrivals: Writes;
  departures: Writes;
  renamed: Map<string, string>;
  left: string[];
  changes: Change[];
  digest: string;
};

function destinationOf(workspace: Workspace, source: Store, projectDir: string): Store {
  if (!isFolder(realPath(expandHome(projectDir, workspace.homeDir))))
    throw failure(
      "wrong-call",
      `${projectDir} is not a folder. Nothing was changed. Give the folder that the project is in now.`,
    );
  const destination = storeOfProject(workspace, projectDir);
  if (destination.id === source.id)
    throw failure("wrong-call", `${projectDir} already uses this memory. Nothing was changed.`);
  return destination;
}

/** The old index's lines that the new one lacks, with its links following any note that had to take another name. */
function joinedIndex(
  from: Reading,
  to: Reading,
  index: FileState,
  renamed: Map<string, string>,
): FileState | undefined {
  const { memory } = from;
  const relinked = applySplices(
    memory.index.text,
    memory.index.links.flatMap((link) => {
      const name = link.form !== "mention" && renamed.get(targetOf(memory, link, memory.indexPath) ?? "");
      return name
        ? [{ ...link, text: link.form === "wikilink" ? name.replace(/\.md$/i, "") : encodeTarget(name) }]
        : [];
    }),
  );
  const existing = to.states.get(to.memory.indexPath);
  if (!existing) return stateOf(to.memory.indexPath, relinked, index);
  const known = new Set(
    splitLines(to.memory.index.text)
      .map(withoutLineEnd)
      .filter((line) => /[\p{L}\d]/u.test(line)),
  );
  const added = splitLines(relinked.replace(/^\uFEFF/, ""))
    .filter((line) => !known.has(withoutLineEnd(line)))
    .join("")
    .trim();
  return added ? stateOf(existing.path, withParagraph(to.memory.index.text, added), existing) : undefined;
}

function planRelocation(from: Reading, to: Reading): Planned {
  const canJoinIndexes = isEditable(from.memory, from.memory.indexPath) && isEditable(to.memory, to.memory.indexPath);
  const moving = [...from.states.values()].filter(
    ({ path, link }) => !isProtected(path) && !link && (path !== from.memory.indexPath || canJoinIndexes),
  );
  const index = moving.find(({ path }) => path === from.memory.indexPath);
  const taken = new Map([...to.memory.files.keys()].map((path) => [path.toLowerCase(), to.states.get(path)?.hash]));
  const arrivals: Writes = new Map();
  const renamed = new Map<string, string>();
  for (const state of moving.filter((each) => each !== index)) {
    const isClash = taken.has(state.path.toLowerCase()) && taken.get(state.path.toLowerCase()) !== state.hash;
    const path = isClash
      ? state.path.replace(/(?:\.\w+)?$/, (extension) => `-moved-${state.hash.slice(0, 4)}${extension}`)
      : state.path;
    if (isClash) renamed.set(state.path, path);
    if (taken.get(path.toLowerCase()) !== state.hash) arrivals.set(path, { ...state, path });
  }
  const joined = index && joinedIndex(from, to, index, renamed);
  if (joined) arrivals.set(joined.path, joined);

  const departures: Writes = new Map(moving.map(({ path }) => [path, null]));
  const changes = [...arrivals].map(([file, state]) => ({
    file,
    before: to.memory.files.get(file)?.text ?? null,
    after: (state && decodeText(state.bytes)) ?? "",
  }));
  return {
    arrivals,
    departures,
    renamed,
    changes,
    left: [...from.memory.files.keys()].filter((path) => !departures.has(path)),
    digest: hashOf(JSON.stringify([changes, moving.map(({ hash }) => hash)])),
  };
}

export function previewRelocation(workspace: Workspace, source: Store, projectDir: string): Relocation {
  const destination = destinationOf(workspace, source, projectDir);
  const { changes, digest, departures, renamed, left } = planRelocation(readStore(source), readStore(destination));
  return {
    destination,
    digest,
    files: departures.size,
    renamed: [...renamed].map(([from, to]) => ({ from, to })),
    left,
    diffs: changes.map(diffOf),
  };
}

/** Two writes, each backed up in its own store. The notes arrive before they leave, so a stop between loses nothing. */
export async function relocate(
  workspace: Workspace,
  source: Store,
  projectDir: string,
  digest: string,
): Promise<Store> {
  const destination = destinationOf(workspace, source, projectDir);
  const causeOf = (title: string): Parameters<typeof commit>[4] => ({
    cause: "apply",
    run: "move",
    proposals: [{ id: "move", title }],
    moves: [],
  });
  await withWriteLock(workspace, source.id, () =>
    withWriteLock(workspace, destination.id, () => {
      const [from, to] = [readStore(source), readStore(destination)];
      const { arrivals, departures, digest: actual } = planRelocation(from, to);
      if (actual !== digest)
        throw failure(
          "preview-outdated",
          "The notes have changed since this preview. Nothing was moved. Preview the move again.",
        );
      if (arrivals.size > 0)
        commit(workspace, destination, to, arrivals, causeOf(`Moved here from ${source.projectDir ?? source.name}`));
      if (departures.size > 0)
        commit(workspace, source, from, departures, causeOf(`Moved to ${destination.projectDir}`));
    }),
  );
  return destination;
}

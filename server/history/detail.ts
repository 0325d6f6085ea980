import type { HistoryDetail } from "@/lib/api/views";
import { findLostSentences } from "@/lib/edits/audit/ledger";
import { findLosses } from "@/lib/edits/audit/losses";
import { findBrokenLinks } from "@/lib/edits/broken-links";
import { diffsOf } from "@/lib/edits/file-diff";
import { changesWithoutKnownSecrets } from "@/lib/edits/known-secrets";
import { type Memory, parseMemory, withTexts } from "@/lib/memory/memory";
import { isMarkdown } from "@/lib/memory/paths";
import { maskSecrets } from "@/lib/text/secrets";
import { loadSnapshot, type Snapshot } from "../storage/snapshots";
import type { Workspace } from "../storage/workspace";
import { type Backup, renamesIn } from "./backups";
import { fixesOf } from "./fixes";
import { textIfWhole, textIn } from "./saved-text";

function memoryIn(workspace: Workspace, snapshot: Snapshot, root: string): Memory {
  const textOf = (path: string): string | null => (isMarkdown(path) ? textIfWhole(workspace, snapshot, path) : null);
  return parseMemory(
    root,
    [...snapshot.values()].map(({ path, mtimeMs }) => ({ path, mtimeMs, text: textOf(path) })),
  );
}

/** The diffs of one change, and what it left nowhere in the store. */
export function detailOf(workspace: Workspace, backup: Backup): HistoryDetail {
  const [before, after] = [loadSnapshot(workspace, backup.before), loadSnapshot(workspace, backup.after)];
  const saved = memoryIn(workspace, before, backup.store.memoryDir);
  const changes = changesWithoutKnownSecrets(
    saved,
    backup.changed.map((file) => ({
      file,
      before: textIn(workspace, before, file),
      after: textIn(workspace, after, file),
    })),
  );
  const ofNotes = changes.filter(({ file }) => isMarkdown(file));
  const memory = withTexts(saved, new Map(ofNotes.map(({ file, before: text }) => [file, text])));
  const outcome = { files: new Map(ofNotes.map(({ file, after: text }) => [file, { text }])) };
  return {
    diffs: diffsOf(changes, renamesIn(backup)),
    losses: findLosses(memory, outcome),
    lostSentences: findLostSentences(memory, outcome),
    brokenLinks: findBrokenLinks(memory, outcome).map(({ file, target }) => ({ file, target: maskSecrets(target) })),
    fixes: fixesOf(workspace, backup),
  };
}

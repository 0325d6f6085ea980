import { readersOf } from "@/lib/conversation/note-calls";
import type { CheckInput } from "@/lib/drafts/check";
import { exposureOf } from "@/lib/memory/listing";
import { says } from "@/lib/memory/statements";
import { ownInstructionFiles } from "@/lib/repo/project";
import { lineNumberAt } from "@/lib/text/lines";
import type { Stale } from "./stale";

/** How surely a session gets to read it, from 0 to 3. */
function reachOf(
  { claim: { note }, reference, isInstruction }: Stale,
  { memory, conversations, project }: CheckInput,
): number {
  if (isInstruction) return ownInstructionFiles(project).find(({ path }) => path === note.path)?.isAlwaysLoaded ? 3 : 2;
  const exposure = exposureOf(memory, note.path, lineNumberAt(note.text, reference.start));
  if (exposure === "loaded") return 3;
  return readersOf(conversations, memory.root, note.path).length > 0 ? 2 : Number(exposure === "listed");
}

/** A session acts on an order or a command, and only believes a description. */
function isActedOn({ claim: { note, statement }, reference }: Stale): boolean {
  return (
    reference.type === "command" ||
    statement.part === "how" ||
    note.type === "feedback" ||
    says("ruleOpeners", statement)
  );
}

/** Higher is worse. */
export function harmOf(stale: Stale, input: CheckInput): number {
  return 2 * reachOf(stale, input) + Number(isActedOn(stale));
}

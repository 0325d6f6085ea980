import { type Claim, claimAt } from "@/lib/claims/claim";
import { LIMITS } from "@/lib/contract/limits";
import type { Note } from "@/lib/memory/note";
import type { Changed } from "@/lib/resolve/reference";
import type { Reference } from "@/lib/resolve/survey";

/** A reference that a commit has changed, in its sentence. `siblings` are all the references of its file. */
export type Hit = {
  claim: Claim;
  reference: Reference;
  change: Changed;
  siblings: Reference[];
  isInstruction: boolean;
};

export function hitsIn(note: Note, siblings: Reference[], isInstruction: boolean): Hit[] {
  const changed = siblings.filter(({ resolution }) => resolution.is === "changed");
  return changed.slice(0, LIMITS.changedPerFile).flatMap((reference) => {
    const change = reference.resolution;
    const claim = change.is === "changed" && claimAt(note, reference);
    return claim ? [{ claim, reference, change, siblings, isInstruction }] : [];
  });
}

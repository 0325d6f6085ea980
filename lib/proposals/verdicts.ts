import type { CheckInput, Draft } from "@/lib/checks/check";
import { confirm } from "@/lib/checks/confirmed";
import type { NoteVerdict } from "@/lib/contract";
import { toFinding } from "./drafts";

/**
 * A fault outweighs any confirmation. `earlier` holds the last dream's verdicts on notes that have not changed since,
 * so that a confirming quotation outlives its transcript.
 */
export function judgeNotes(drafts: Draft[], input: CheckInput, earlier: NoteVerdict[]): NoteVerdict[] {
  const faults = drafts.filter(({ verdict }) => verdict);
  const quoted = new Map(
    earlier
      .filter(({ verdict }) => verdict === "confirmed")
      .map(({ file, evidence }) => [file, evidence.filter(({ source }) => source === "transcript")]),
  );
  return input.memory.notes.map((note): NoteVerdict => {
    const own = faults.filter(({ blames, notes }) => (blames ?? notes).includes(note.path));
    const fresh = confirm(note, input);
    if (own.length > 0) {
      const verdict = own.some((draft) => draft.verdict === "wrong") ? "wrong" : "outdated";
      return { ...fresh, verdict, evidence: own.flatMap((draft) => toFinding(draft).evidence).slice(0, 6) };
    }
    const evidence = quoted.get(note.path) ?? [];
    return fresh.verdict === "unverified" && evidence.length > 0
      ? { file: note.path, verdict: "confirmed", evidence, restsOnClaude: false }
      : fresh;
  });
}

import type { Age } from "@/lib/claims/role";
import { fileNameOf, folderOf } from "@/lib/memory/paths";
import { overlapping } from "@/lib/text/lines";
import type { Hit } from "./stale";

/** A note that cites this much has been added to, and tells of many things in passing. */
const MANY_REFERENCES = 10;

/** Any folder may have a document of a one-word name, so the note must name the one in which the project had it. */
function mayBeNamesake({ claim: { note }, reference, change }: Hit): boolean {
  const words = note.text.slice(reference.start, reference.end);
  const folder = fileNameOf(folderOf(change.shown.files[0]?.from ?? ""));
  return /^[a-z]+\.md$/i.test(words) && !`${note.path} ${note.text}`.includes(folder && `${folder}/`);
}

/** Its paragraph cites nothing else that the project has, or that another commit changed. */
function isInPassing({ claim: { block }, reference, siblings, change }: Hit): boolean {
  const isStillThere = change.isRelocated || (change.now && !["path", "name"].includes(reference.type));
  return (
    !isStillThere &&
    block !== undefined &&
    siblings.length > MANY_REFERENCES &&
    !overlapping(siblings, block).some(
      ({ resolution }) =>
        resolution.is === "holds" || (resolution.is === "changed" && resolution.by.id !== change.by.id),
    )
  );
}

/** Whether too little shows that the words were ever about the thing that changed. A line that is older than the commit needs no company. */
export function isDoubtful(hit: Hit, age: Age): boolean {
  return hit.reference.type !== "pull-request" && (mayBeNamesake(hit) || (age === "unknown" && isInPassing(hit)));
}

import type { Age } from "@/lib/claims/role";
import type { CheckInput } from "@/lib/drafts/check";
import type { Link } from "@/lib/markdown/links";
import { targetOf } from "@/lib/memory/memory";
import { fileNameOf, folderOf } from "@/lib/memory/paths";
import { lineAround, overlapping } from "@/lib/text/lines";
import type { Hit } from "./hit";

/** A note that cites this much has been added to, and tells of many things in passing. */
const MANY_REFERENCES = 10;
const REACH = 60;

/** A short name may be a namesake. Where most of what stands around it was never in this project, it is another's. */
function isOfOtherProject({ claim: { block, statement }, reference, siblings, change }: Hit): boolean {
  if (change.isExact) return false;
  const others = overlapping(siblings, block ?? statement).filter(
    (other) => other !== reference && other.type !== "commit",
  );
  const neverHere = others.filter(({ resolution }) => resolution.is === "never-here").length;
  return neverHere >= 2 && neverHere > others.length / 2;
}

/** `web:src/a.ts` says in which repository, branch or host the path lies. */
function isOfOtherPlace({ claim: { note }, reference: { type, start } }: Hit): boolean {
  return type === "path" && /`[\w./-]+:$/.test(note.text.slice(Math.max(0, start - REACH), start));
}

/** A note that gives a name its value means its own, and `{ size: 5 }` is an example of data. */
function isTheNotesOwn({ claim: { note }, reference: { type, start, end }, change }: Hit): boolean {
  if (type === "value") return /\{[^{}`\n]*$/.test(note.text.slice(Math.max(0, start - REACH), start));
  return type === "name" && !change.now && note.text.includes(`\`${note.text.slice(start, end)} = `);
}

/** A link to another note says nothing of the project, whatever file of that name the project once had. */
function isLinkToNote({ claim: { note }, reference, isInstruction }: Hit, { memory }: CheckInput): boolean {
  const words = note.text.slice(reference.start, reference.end);
  const isIt = (link: Link): boolean =>
    link.whole.start <= reference.start && reference.end <= link.whole.end && link.target.endsWith(words);
  return (
    !isInstruction &&
    reference.type === "path" &&
    overlapping(note.links, lineAround(note.text, reference.start)).some(
      (link) => link.form === "markdown" && isIt(link) && targetOf(memory, link, note.path) !== undefined,
    )
  );
}

/** The words are surely not about the thing that changed. */
export function meansSomethingElse(hit: Hit, input: CheckInput): boolean {
  return isOfOtherProject(hit) || isOfOtherPlace(hit) || isTheNotesOwn(hit) || isLinkToNote(hit, input);
}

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

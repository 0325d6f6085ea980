import { hasCue, STOP_WORDS } from "./cues";

/** Verbs that seldom open a remark as a noun. */
const VERBS = new Set(
  `adjust align apply ask assign avoid bump choose compare conform consider continue convert copy create decide defer delete
  disable enable enforce ensure extend finish grep hide ignore include inspect investigate look measure migrate move pair pass
  pick prefer prune pull rebase rebuild redo regenerate remove rename replace rerun restart resume retry reuse revisit
  schedule send set skip start stay stop strip swap switch take tell try validate verify watch wrap`.split(/\s+/),
);
const OPENING = /^\W*(\p{L}{3,}) (\S+)/u;
const OBJECT = /^(?:this|these|it|them|the|an?|all|each|every|any|via)$/i;
const INFLECTED =
  /(?:ed|ing|ly|[^s]s)$|^(?:built|broke|found|made|took|wrote|ran|kept|left|lost|got|hit|bit|hid|caught|sent)$/;

/** Whether an English remark opens with a bare verb. One that is not listed shows by its object: "drain the queue". */
export function opensWithOrder(remark: string): boolean {
  const [, first = "", next = ""] = OPENING.exec(remark) ?? [];
  const verb = first.toLowerCase();
  if (VERBS.has(verb) || /\p{L}{3}ize$/u.test(verb)) return true;
  return OBJECT.test(next) && !STOP_WORDS.has(verb) && !INFLECTED.test(verb) && !hasCue("finished", verb);
}

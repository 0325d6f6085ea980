import { parseNote } from "./note";
import { wholeNote } from "./passages";
import { type Statement, statementsIn } from "./statements";

/** The sentences of a text that stands in no note, so that they can be compared with those that do. */
export function freeStatements(text: string): Statement[] {
  return statementsIn(wholeNote(parseNote({ path: "", text, mtimeMs: 0 })));
}

import { de } from "./de";
import { languagesOf } from "./languages";

/** A capitalised word inside a sentence. Acronyms, such as CI and MSRV, name nothing in particular. */
const PROPER_NAME = /(?<=\p{Ll} )[A-Z][a-z]{2,}\w*/gu;

/** None in German, where every noun has a capital. */
export function properNamesIn(text: string, context: string = text): string[] {
  return languagesOf(text, context).includes(de) ? [] : (text.match(PROPER_NAME) ?? []);
}

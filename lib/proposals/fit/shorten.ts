import { isStandingRule } from "@/lib/language/standing-rule";
import { ENTRY_LENGTH, LONG_LINE } from "@/lib/memory/entry";
import { findLinks } from "@/lib/memory/links";
import { plainWords } from "@/lib/memory/note";
import { clip } from "@/lib/text/format";
import { lineEndOf, withoutLineEnd } from "@/lib/text/lines";
import { findSecrets } from "@/lib/text/secrets";
import { splitSentences } from "@/lib/text/sentences";
import type { Placed } from "./roles";

const CLAUSE_END = /[;.,，；。、](?=\s|[^\p{ASCII}])| [—–] | \(/gu;
const SHORTEST_HOOK = 24;

/** What a long entry keeps in the index, and the whole of its hook, which goes into its note. */
export type Shortened = { line: string; hook: string };

function isBalanced(text: string): boolean {
  return (
    ["`", "**", '"'].every((mark) => text.split(mark).length % 2 === 1) &&
    text.split("(").length === text.split(")").length
  );
}

/** Cuts a one-line entry at the end of a clause. Null where that cannot be done safely. */
export function shortenEntry({ item, listed }: Placed): Shortened | null {
  const text = withoutLineEnd(item.text);
  if (!listed || item.kind !== "bullet" || text.includes("\n") || text.length <= ENTRY_LENGTH) return null;
  const hookStart = listed.link.whole.end + (/^[`*\s:—–-]*/.exec(text.slice(listed.link.whole.end))?.[0].length ?? 0);
  const hook = text.slice(hookStart);
  // A link would be spelt differently from inside a subfolder, and a secret must not spread to a second file.
  if (findSecrets(text).length > 0 || (listed.note.path.includes("/") && findLinks(hook).length > 0)) return null;

  const room = Math.max(ENTRY_LENGTH - hookStart, 2 * SHORTEST_HOOK);
  const clauses = [...hook.slice(0, room).matchAll(CLAUSE_END)].map(({ index }) => hook.slice(0, index));
  const words = [...hook.slice(0, room).matchAll(/ /g)].map(({ index }) => `${hook.slice(0, index)}…`);
  const isFit = (kept: string): boolean => kept.length >= SHORTEST_HOOK && isBalanced(kept) && !/\[[^\]]*$/.test(kept);
  const kept = clauses.findLast(isFit) ?? words.findLast(isFit) ?? clip(hook, room);
  return hook.length - kept.length < SHORTEST_HOOK ? null : { line: text.slice(0, hookStart) + kept, hook };
}

/** The sentences of a long item that are standing rules, as bullets. Null if they are most of it, so that it must stay. */
export function rulesIn({ item }: Placed): string | null {
  const rules = splitSentences(item.text.replace(/^\s*[-*+] /, ""))
    .map(({ text }) => text)
    .filter((text) => isStandingRule(plainWords(text)));
  const isWorthIt =
    rules.length > 0 &&
    rules.join("").length < 0.6 * item.text.length &&
    rules.every((rule) => rule.length < LONG_LINE - 2 && isBalanced(rule));
  return isWorthIt ? rules.map((rule) => `- ${rule}`).join(lineEndOf(item.text)) : null;
}

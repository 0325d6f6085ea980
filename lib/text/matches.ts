/** As `matchAll`, which copies its pattern at every call: for a long one, that costs more than the search. */
export function matchesOf(text: string, globalPattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  globalPattern.lastIndex = 0;
  for (let match = globalPattern.exec(text); match; match = globalPattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") globalPattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

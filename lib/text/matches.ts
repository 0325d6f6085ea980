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

/**
 * The same for a sticky pattern that would be tried at every word. `sign` is global, opens with something rare in each
 * match, and looks behind to where that match would start: from there to its own end is its first group.
 */
export function matchesAtSigns(text: string, sign: RegExp, stickyPattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  let end = 0;
  for (const { index, 0: own, 1: lead = "" } of matchesOf(text, sign)) {
    stickyPattern.lastIndex = index + own.length - lead.length;
    const match = stickyPattern.lastIndex >= end && stickyPattern.exec(text);
    if (!match) continue;
    matches.push(match);
    end = stickyPattern.lastIndex;
  }
  return matches;
}

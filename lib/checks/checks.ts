import { bounded } from "./bounded";
import { checkBrokenAnchors } from "./broken-anchors";
import { checkBrokenWikilinks } from "./broken-wikilinks";
import type { Check, CheckInput, Draft, FollowUpCheck } from "./check";
import { checkCorrected } from "./corrected/corrected";
import { checkRevoked } from "./corrected/revoked";
import { checkDeadLinks } from "./dead-links";
import { checkDeadlines } from "./deadlines";
import { checkDerivable } from "./derivable";
import { checkPackageManager } from "./drift/package-manager";
import { checkPaths } from "./drift/paths";
import { checkPorts } from "./drift/ports";
import { checkSettings } from "./drift/settings";
import { checkTasks } from "./drift/tasks";
import { checkVersions } from "./drift/versions";
import { checkFinished } from "./finished";
import { checkFrontmatter } from "./frontmatter";
import { checkFailures } from "./gaps/failures";
import { checkFlagged } from "./gaps/flagged";
import { checkWishes } from "./gaps/reworded";
import { checkBuried, checkGroups, checkLongLines } from "./index-layout";
import { checkInjection } from "./injection";
import { checkNotWorking } from "./not-working";
import { checkOrphans } from "./orphans";
import { checkOversized } from "./oversized";
import { checkAgainstInstructions } from "./pairs/against-instructions";
import { checkAgainstLogs } from "./pairs/against-logs";
import { checkContradictions } from "./pairs/contradictions";
import { checkTwins } from "./pairs/paraphrases";
import { checkRepetition } from "./pairs/repetition";
import { checkRelativeDates } from "./relative-dates";
import { checkSecrets } from "./secrets";
import { checkStaleHooks } from "./stale-hooks";

/** What holds for every check, whatever it looks for. */
function guarded<More extends unknown[]>(
  check: (input: CheckInput, ...more: More) => Draft[],
): (input: CheckInput, ...more: More) => Draft[] {
  return (input, ...more) => bounded(check(input, ...more), input.memory);
}

const OF_STRUCTURE: Check[] = [checkDeadLinks, checkBrokenWikilinks, checkBrokenAnchors, checkOrphans];

/** These need nothing but the store. The index size is checked apart, last, as other proposals change it. */
export const STRUCTURE_CHECKS: Check[] = OF_STRUCTURE.map(guarded);

/** Only these may ask for `leaks` or `orders`: the others run while the tool output is still being read. */
export const OUTPUT_CHECKS: Check[] = [checkSecrets, checkInjection].map(guarded);

/** In order of authority, after those above: where two would edit the same words, the earlier one has its way. */
export const CHECKS: Check[] = [
  checkCorrected,
  checkPackageManager,
  checkTasks,
  checkVersions,
  checkPaths,
  checkPorts,
  checkSettings,
  checkDeadlines,
  checkFinished,
  checkRevoked,
  checkAgainstInstructions,
  checkAgainstLogs,
  checkContradictions,
  checkStaleHooks,
  checkRelativeDates,
  checkNotWorking,
  ...OF_STRUCTURE,
  checkRepetition,
  checkFrontmatter,
  checkBuried,
  checkOversized,
].map(guarded);

export const FOLLOW_UP_CHECKS: FollowUpCheck[] = [
  checkDerivable,
  checkTwins,
  checkWishes,
  checkFailures,
  checkFlagged,
  checkLongLines,
  checkGroups,
].map((check: FollowUpCheck) => guarded(check));

/** What no check looks at, so that a clean result does not read as a healthy store. */
export const BLIND_SPOTS: string[] = [
  "Faults put in different words from their note. A model finds more of these, and Search by meaning finds reworded duplicates. Both are in Settings.",
];

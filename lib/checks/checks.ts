import { checkBrokenWikilinks } from "./broken-wikilinks";
import type { Check } from "./check";
import { checkCorrected } from "./corrected/corrected";
import { checkDeadLinks } from "./dead-links";
import { checkOrphans } from "./orphans";

/** These need nothing but the store. The index size is checked apart, last, as other proposals change it. */
export const STRUCTURE_CHECKS: Check[] = [checkDeadLinks, checkBrokenWikilinks, checkOrphans];

/** These hold the notes against what happened. */
export const EVIDENCE_CHECKS: Check[] = [checkCorrected];

/** What no check looks at, so that a clean result does not read as a healthy store. */
export const BLIND_SPOTS: string[] = [
  "Whether the notes agree with the project's code, or with each other.",
  "Corrections that do not name both values, as “5432, not 5433” does.",
];

import { groupBy, perObject } from "@/lib/collections";
import type { Commit, Repo } from "@/lib/repo/repo";
import { matchesOf } from "@/lib/text/matches";
import { type Found, NEVER_HERE, type Resolver } from "./reference";

const SHORTEST_ID = 7;
/** It has a letter and a digit. Spelt out and put first, its opening lets the pattern engine skip ahead. */
const ID = new RegExp(
  String.raw`${"[0-9a-f]".repeat(SHORTEST_ID)}(?<![\w#/.=-].{${SHORTEST_ID}})[\da-f]{0,33}(?![\w-])(?<=[a-f]\d*)(?<=\d[a-f]*)`,
  "g",
);

const byOpening: (repo: Repo) => Map<string, Commit[]> = perObject(({ commits }) =>
  groupBy(commits, ({ id }) => id.slice(0, SHORTEST_ID)),
);

const byReverted: (repo: Repo) => Map<string | undefined, Commit[]> = perObject(({ commits }) =>
  groupBy(commits, ({ reverts }) => reverts),
);

/** The commit that took another back, unless it was itself taken back. */
function revertOf({ id }: Commit, repo: Repo): Commit | undefined {
  return byReverted(repo)
    .get(id)
    ?.find((revert) => !revertOf(revert, repo));
}

/** A commit that the history lacks was most often squashed, or is another repository's. */
export const COMMITS: Resolver<Found> = {
  type: "commit",
  watch: ({ key }) => [key.slice(0, SHORTEST_ID)],
  find: ({ text, codeAt }) =>
    matchesOf(text, ID).map(({ index, 0: id }) => ({
      start: index,
      end: index + id.length,
      key: id,
      isSure: codeAt(index) !== undefined,
    })),
  mayHaveChanged: ({ key }, _, repo) => [...byReverted(repo).keys()].some((id) => id?.startsWith(key)),
  resolve: ({ key }, _, repo) => {
    const commit = byOpening(repo)
      .get(key.slice(0, SHORTEST_ID))
      ?.find(({ id }) => id.startsWith(key));
    const revert = commit && revertOf(commit, repo);
    if (revert) return { is: "changed", by: revert, effect: `reverted \`${key}\``, shown: { lines: [], files: [] } };
    return commit ? { is: "holds", commit } : NEVER_HERE;
  },
};

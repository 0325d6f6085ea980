import { type ReactNode, useState } from "react";
import { placeOf } from "@/components/data/links";
import { useStoreQuery } from "@/components/data/store";
import { SPEAKERS } from "@/components/review/labels";
import { Loaded } from "@/components/ui/Loaded";
import { PickList } from "@/components/ui/PickList";
import { Time } from "@/components/ui/Time";
import { useUrlState } from "@/components/ui/useUrlState";
import { SEARCH_PAGE } from "@/lib/api/paging";
import type { ConversationTurn } from "@/lib/api/views";
import { fold } from "@/lib/text/fold";
import { readableCall } from "./readable-call";

const LEAD = 30;

/** The text around the first word of the query, with that word marked. */
function Excerpt({ text, query }: { text: string; query: string }): ReactNode {
  const word = fold(query).match(/[\p{L}\p{N}]+/u)?.[0] ?? "";
  const at = fold(text).indexOf(word);
  if (word === "" || at < 0) return text.slice(0, 200);
  return (
    <>
      {at > LEAD && "…"}
      {text.slice(Math.max(0, at - LEAD), at)}
      <mark className="rounded-xs bg-warn-tint font-semibold text-ink">{text.slice(at, at + word.length)}</mark>
      {text.slice(at + word.length, at + 200)}
    </>
  );
}

export function SearchResults({ path }: { path: string }): ReactNode {
  const [params, setParams] = useUrlState();
  const query = params.get("q") ?? "";
  const [grown, setGrown] = useState({ path, limit: SEARCH_PAGE });
  const limit = grown.path === path ? grown.limit : SEARCH_PAGE;
  const results = useStoreQuery<ConversationTurn[]>(`${path}&limit=${limit}`, { keepsLast: true });
  // Each answer holds the earlier ones too, so a sync in between can neither repeat a turn nor skip one.
  const showMore = (): void => {
    if (results.data?.length === limit && !results.isPlaceholderData) setGrown({ path, limit: 2 * limit });
  };
  if (params.get("speaker") === "tool" && query.trim() === "")
    return <p className="flex-1 p-4 text-faint">Type some words to look for in the tool output.</p>;
  return (
    <Loaded query={results}>
      {(turns) => (
        <>
          {turns.length === 0 && <p className="p-4 text-faint">No turn fits these words and filters.</p>}
          <PickList
            label="Search results"
            items={turns}
            rowHeight={76}
            picked={turns.findIndex((turn) => placeOf(turn) === params.get("at"))}
            onNearEnd={showMore}
            onPick={(turn) => setParams({ session: turn.session, at: placeOf(turn) })}
          >
            {({ speaker, time, text, kind }) => (
              <>
                <span className="text-faint text-xs">
                  <b className="font-semibold text-soft">{SPEAKERS[speaker]}</b> · <Time time={time} />
                </span>
                <span className="wrap-anywhere line-clamp-2">
                  <Excerpt text={kind === "tool-call" ? readableCall(text) : text} query={query} />
                </span>
              </>
            )}
          </PickList>
        </>
      )}
    </Loaded>
  );
}

import type { ReactNode } from "react";
import { placeOf } from "@/components/data/links";
import { useStoreQuery } from "@/components/data/store";
import { SPEAKERS } from "@/components/review/labels";
import { Loaded } from "@/components/ui/Loaded";
import { PickList } from "@/components/ui/PickList";
import { Time } from "@/components/ui/Time";
import { useUrlState } from "@/components/ui/useUrlState";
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
  const results = useStoreQuery<ConversationTurn[]>(path, { keepsLast: true });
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

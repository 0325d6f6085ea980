import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { placeOf } from "@/components/data/links";
import { queryString, request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import { Button } from "@/components/ui/Button";
import { Loaded } from "@/components/ui/Loaded";
import { Notice } from "@/components/ui/Notice";
import { Time } from "@/components/ui/Time";
import type { SessionPage, SessionSummary } from "@/lib/api/views";
import { count } from "@/lib/text/format";
import { TurnView } from "./TurnView";

function SessionHeader({ title, start, prompts, hasTranscript }: SessionSummary): ReactNode {
  return (
    <header className="space-y-2 px-3.5">
      <h2 className="wrap-anywhere title">{title}</h2>
      <p className="text-faint text-xs">
        <Time time={start} /> · {count(prompts, "message")} from you · Secrets are masked. Open a tool call to see its
        output
      </p>
      {!hasTranscript && (
        <Notice tone="neutral">
          The transcript is gone. These are your prompts, from Claude Code's input history.
        </Notice>
      )}
    </header>
  );
}

/** A session, a page at a time, opened at the turn that `at` names. */
export function SessionReader({ session, at }: { session: string; at: string | null }): ReactNode {
  const store = useStoreId();
  const pages = useInfiniteQuery({
    queryKey: [store, "session", session, at],
    queryFn: ({ pageParam }) =>
      request<SessionPage>(
        `/stores/${store}/sessions/${encodeURIComponent(session)}${queryString({ at, offset: pageParam })}`,
      ),
    initialPageParam: "",
    getPreviousPageParam: ({ offset }) => (offset > 0 ? String(offset - 1) : null),
    getNextPageParam: ({ offset, turns, total }) =>
      offset + turns.length < total ? String(offset + turns.length) : null,
  });
  return (
    <Loaded query={pages}>
      {(data) => (
        <article className="mx-auto flex w-full max-w-3xl flex-col gap-4 p-4 md:p-8">
          {data.pages[0] && <SessionHeader {...data.pages[0].summary} />}
          {pages.hasPreviousPage && (
            <Button isBusy={pages.isFetchingPreviousPage} onClick={() => pages.fetchPreviousPage()}>
              Show earlier turns
            </Button>
          )}
          <ol>
            {data.pages
              .flatMap(({ offset, turns }) => turns.map((turn, step) => ({ turn, position: offset + step })))
              .map(({ turn, position }) => (
                <TurnView key={position} turn={turn} isCited={placeOf(turn) === at} />
              ))}
          </ol>
          {pages.hasNextPage && (
            <Button isBusy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
              Show later turns
            </Button>
          )}
        </article>
      )}
    </Loaded>
  );
}

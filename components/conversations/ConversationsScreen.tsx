"use client";

import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useStoreQuery } from "@/components/data/store";
import { EmptyState } from "@/components/ui/EmptyState";
import { Loaded } from "@/components/ui/Loaded";
import { PickList } from "@/components/ui/PickList";
import { SplitView } from "@/components/ui/SplitView";
import { Time } from "@/components/ui/Time";
import { useUrlState } from "@/components/ui/useUrlState";
import type { SessionList } from "@/lib/api/views";
import { count, listSome } from "@/lib/text/format";
import { periodOf, SearchFilters, searchPathOf } from "./SearchFilters";
import { SearchResults } from "./SearchResults";
import { SessionReader } from "./SessionReader";

function Coverage({ sessions, skipped: { tornLines, unknownRecords, unknownTypes } }: SessionList): ReactNode {
  const [first = ""] = sessions.map(({ start }) => start).sort();
  return (
    <p className="wrap-anywhere border-t px-4 py-2.5 text-faint text-xs leading-relaxed">
      {count(sessions.length, "session")} since <Time time={first} as="day" />.
      {tornLines > 0 && ` Skipped ${count(tornLines, "torn line")}.`}
      {unknownRecords > 0 && ` Skipped ${count(unknownRecords, "record")} of unknown type (${listSome(unknownTypes)}).`}
    </p>
  );
}

function SessionBrowser({ list }: { list: SessionList }): ReactNode {
  const [params, setParams] = useUrlState();
  const { since = "", until = "9" } = periodOf(params);
  const sessions = list.sessions.filter(({ start, end }) => end >= since && start < until);
  const session = params.get("session") ?? list.sessions[0]?.session;
  const searchPath = searchPathOf(params);
  if (!session || list.sessions.length === 0) {
    return (
      <EmptyState icon={MessagesSquare} title="No conversations for this store">
        Claude Code deletes transcripts after 30 days by default. For a folder that you added, name its project to see
        that project's conversations.
      </EmptyState>
    );
  }
  return (
    <SplitView
      openKey={session}
      named={params.get("at")}
      list={
        <>
          <SearchFilters />
          {searchPath ? (
            <SearchResults path={searchPath} />
          ) : (
            <PickList
              label="Sessions"
              items={sessions}
              rowHeight={56}
              picked={sessions.findIndex((other) => other.session === session)}
              onPick={(picked) => setParams({ session: picked.session, at: null })}
            >
              {({ title, start, prompts, hasTranscript }) => (
                <>
                  <span className="truncate font-medium">{title}</span>
                  <span className="text-faint text-xs">
                    <Time time={start} />
                    {prompts > 0 && ` · ${count(prompts, "message")}`}
                    {!hasTranscript && " · prompts only"}
                  </span>
                </>
              )}
            </PickList>
          )}
          <Coverage {...list} />
        </>
      }
    >
      <SessionReader session={session} at={params.get("at")} />
    </SplitView>
  );
}

export function ConversationsScreen(): ReactNode {
  return <Loaded query={useStoreQuery<SessionList>("/sessions")}>{(list) => <SessionBrowser list={list} />}</Loaded>;
}

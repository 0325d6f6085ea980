import type { ReactNode } from "react";
import { useState } from "react";
import { reviewHref } from "@/components/data/links";
import { request } from "@/components/data/request";
import { isUnderWay, useOverviewMutation, useQueueDreams } from "@/components/data/routine";
import { Button, ButtonLink } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Time } from "@/components/ui/Time";
import { awaitingReview } from "@/lib/api/triage";
import type { StoreSummary } from "@/lib/api/views";
import { count, listSome } from "@/lib/text/format";

const namesOf = (stores: StoreSummary[]): string => listSome(stores.map(({ store }) => store.name));

function Queue({ stores }: { stores: StoreSummary[] }): ReactNode {
  const cancel = useOverviewMutation<void>(() => request("/queue", "DELETE"));
  const running = stores.filter(({ job }) => job.status === "running");
  const queued = stores.filter(({ job }) => job.status === "queued");
  const action = (
    <Button isBusy={cancel.isPending} onClick={() => cancel.mutate()}>
      Cancel all
    </Button>
  );
  return (
    <>
      <Notice tone="accent" actions={queued.length > 0 && action}>
        {running.length > 0 && `Dreaming ${namesOf(running)}. `}
        {queued.length > 0 && `${count(queued.length, "store is", "stores are")} queued.`}
      </Notice>
      <ErrorNotice error={cancel.error} />
    </>
  );
}

function Due({ due }: { due: StoreSummary[] }): ReactNode {
  const start = useQueueDreams();
  const action = (
    <Button look="quiet" isBusy={start.isPending} onClick={() => start.mutate(due.map(({ store }) => store.id))}>
      {due.length === 1 ? "Dream only this" : "Dream only these"}
    </Button>
  );
  return (
    <>
      <Notice tone="accent" actions={action}>
        {count(due.length, "store is", "stores are")} due for a dream: {namesOf(due)}.
      </Notice>
      <ErrorNotice error={start.error} />
    </>
  );
}

function Finished({ stores }: { stores: StoreSummary[] }): ReactNode {
  const waiting = awaitingReview(stores);
  const [first] = waiting;
  return (
    <Notice tone="good" actions={first && <ButtonLink href={reviewHref(first.store.id)}>Review the first</ButtonLink>}>
      Dreaming is over. {first ? count(waiting.length, "store has", "stores have") : "No store has"} something to
      review.
    </Notice>
  );
}

/** A setback tells of a failure at more length than the job does, and outlasts the process. */
function Failure({ summary: { store, job, routine } }: { summary: StoreSummary }): ReactNode {
  const message = routine.setback?.message ?? (job.status === "failed" ? job.error.message : null);
  return (
    message && (
      <Notice tone="bad">
        <b className="font-semibold">{store.name}:</b> The last dream failed. {message}{" "}
        {routine.setback && (
          <>
            The schedule tries again after <Time time={routine.setback.retryAt} />.
          </>
        )}
      </Notice>
    )
  );
}

/** What is being dreamt, or else what is due, and any dream that failed. */
export function DueNotice({ stores }: { stores: StoreSummary[] }): ReactNode {
  const due = stores.filter(({ routine }) => routine.gate?.reason);
  const isBusy = stores.some(isUnderWay);
  const [wasBusy, setWasBusy] = useState(false);
  if (isBusy && !wasBusy) setWasBusy(true);
  return (
    <>
      {wasBusy && !isBusy && <Finished stores={stores} />}
      {isBusy ? <Queue stores={stores} /> : due.length > 0 && <Due due={due} />}
      {stores.map((summary) => !isUnderWay(summary) && <Failure key={summary.store.id} summary={summary} />)}
    </>
  );
}

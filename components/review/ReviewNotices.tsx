import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { historyHref } from "@/components/data/links";
import { useRestore, useStoreId } from "@/components/data/store";
import { RestoreNotice } from "@/components/history/RestoreNotice";
import { ModelNotice } from "@/components/model/ModelNotice";
import { Button, ButtonLink } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import type { Review } from "@/lib/api/views";
import { count } from "@/lib/text/format";

/** What has happened to the store since the dream. */
export function ReviewNotices({ review: { lastApply, isOutdated, model } }: { review: Review }): ReactNode {
  const store = useStoreId();
  const restore = useRestore();
  const isRestoreLatest = !lastApply || lastApply.backup <= (restore.variables?.backup ?? "");
  return (
    <>
      {model && <ModelNotice report={model} />}
      {isRestoreLatest && <RestoreNotice restore={restore} />}
      {lastApply && (
        <Notice
          tone="good"
          isBar
          actions={
            <>
              <ButtonLink look="quiet" href={historyHref(store, lastApply.backup)}>
                See what changed
              </ButtonLink>
              <Button
                icon={Undo2}
                isBusy={restore.isPending}
                onClick={() => restore.mutate({ backup: lastApply.backup })}
              >
                Restore
              </Button>
            </>
          }
        >
          Applied {count(lastApply.changes, "change")} to {count(lastApply.files, "file")}.
        </Notice>
      )}
      {isOutdated && (
        <Notice tone="neutral" isBar>
          The store has changed since this dream. Applying keeps those changes. Dream again to check them too.
        </Notice>
      )}
    </>
  );
}

import { Columns2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Restore } from "@/components/data/store";
import { Button } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { count, listSome } from "@/lib/text/format";
import { ConflictDialog } from "./ConflictDialog";
import { TogetherDialog } from "./TogetherDialog";

function describeRestored(changed: string[], only: string[]): string {
  const [asked, others] = [true, false].map((wanted) => changed.filter((file) => only.includes(file) === wanted));
  if (!asked?.length) return `Restored ${count(changed.length, "file")}.`;
  if (!others?.length) return `Restored ${listSome(asked)}.`;
  return `Restored ${listSome(asked)}, and what belongs with ${asked.length === 1 ? "it" : "them"} in ${listSome(others)}.`;
}

/** How the last restore went. */
export function RestoreNotice({ restore }: { restore: Restore }): ReactNode {
  const { data, error, variables } = restore;
  const [isComparing, setComparing] = useState(false);
  if (!data) return <ErrorNotice error={error} isBar />;
  const { changed, conflicts, alsoNeeded, reason = "" } = data;
  const { backup, only = [] } = variables;
  if (alsoNeeded)
    return (
      <TogetherDialog
        asked={only}
        others={alsoNeeded}
        onAgree={() => restore.mutate({ backup, only: [...only, ...alsoNeeded] })}
        onClose={restore.reset}
      />
    );
  const done = changed.length > 0 ? describeRestored(changed, only) : `Nothing was changed. ${reason}`.trim();
  if (conflicts.length === 0)
    return (
      <Notice tone="good" isBar>
        {done}
      </Notice>
    );
  const compare = (
    <Button icon={Columns2} onClick={() => setComparing(true)}>
      Compare side by side
    </Button>
  );
  return (
    <>
      <Notice tone="warn" isBar actions={!variables.exact && compare}>
        {done} To keep later work, {listSome(conflicts, 6)}{" "}
        {conflicts.length === 1 ? "was left as it is" : "were left as they are"}.
      </Notice>
      {isComparing && (
        <ConflictDialog
          backup={variables.backup}
          files={conflicts}
          onReset={() => {
            setComparing(false);
            restore.mutate({ backup: variables.backup, exact: true });
          }}
          onClose={() => {
            setComparing(false);
            restore.reset();
          }}
        />
      )}
    </>
  );
}

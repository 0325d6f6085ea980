import type { ReactNode } from "react";
import type { Restore } from "@/components/data/store";
import { Button } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { count, listSome } from "@/lib/text/format";

/** How the last restore went. */
export function RestoreNotice({ restore }: { restore: Restore }): ReactNode {
  const { data, error, variables } = restore;
  if (!data) return <ErrorNotice error={error} isBar />;
  const done = data.changed.length > 0 ? `Restored ${count(data.changed.length, "file")}.` : "Nothing was changed.";
  if (data.conflicts.length === 0)
    return (
      <Notice tone="good" isBar>
        {done}
      </Notice>
    );
  const overwrite = (
    <Button onClick={() => restore.mutate({ backup: variables.backup, exact: true })}>
      Reset the whole folder to the backup
    </Button>
  );
  return (
    <Notice tone="warn" isBar actions={!variables.exact && overwrite}>
      {done} To keep later work, {listSome(data.conflicts, 6)}{" "}
      {data.conflicts.length === 1 ? "was left as it is" : "were left as they are"}.
      {!variables.exact && " A reset removes all later work from the folder, after backing it up."}
    </Notice>
  );
}

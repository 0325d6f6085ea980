import type { UseQueryResult } from "@tanstack/react-query";
import { Keyboard, ShieldCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStoreMutation } from "@/components/data/store";
import { KeyHelp } from "@/components/shell/KeyHelp";
import { Button } from "@/components/ui/Button";
import { Dialog } from "@/components/ui/Dialog";
import { Loaded } from "@/components/ui/Loaded";
import { ErrorNotice } from "@/components/ui/Notice";
import { useKeys } from "@/components/ui/useKeys";
import { useUrlState } from "@/components/ui/useUrlState";
import type { Preview } from "@/lib/api/views";
import type { ApplyResult } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { count } from "@/lib/text/format";

import { Outcome } from "./Outcome";
import { usePreview } from "./usePreview";

type Applying = { isPending: boolean; error: Error | null; start: (preview: Preview) => void };

function ApplyButton({ preview, applying }: { preview: UseQueryResult<Preview>; applying: Applying }): ReactNode {
  const { data, isFetching } = preview;
  const isEmpty = !data || data.files.length === 0;
  return (
    <Button
      look="primary"
      className="min-w-56 tabular-nums"
      disabled={isEmpty || isFetching}
      isBusy={applying.isPending}
      onClick={() => data && applying.start(data)}
    >
      {isEmpty
        ? "Tick a change to apply"
        : `Apply ${count(data.applied.length, "change")} to ${count(data.files.length, "file")}`}
    </Button>
  );
}

function PreviewDialog({
  run,
  ids,
  applying,
  onClose,
}: {
  run: string;
  ids: string[];
  applying: Applying;
  onClose: () => void;
}): ReactNode {
  const preview = usePreview("diffs", run, ids);
  return (
    <Dialog title="Preview" isWide onClose={onClose} footer={<ApplyButton preview={preview} applying={applying} />}>
      <ErrorNotice error={applying.error} />
      <Loaded query={preview}>
        {(data) =>
          data.applied.length + data.skipped.length > 0 ? (
            <Outcome preview={data} />
          ) : (
            <p className="text-soft">Nothing is ticked yet. Tick a row, and its changes show here.</p>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function warningsOf({ losses, brokenLinks, skipped }: Preview): string[] {
  return [
    losses.length > 0 && `drops ${count(losses.length, "detail")}`,
    brokenLinks.length > 0 && `breaks ${count(brokenLinks.length, "link")}`,
    skipped.length > 0 && `skips ${count(skipped.length, "change")}`,
  ].filter((warning) => warning !== false);
}

export function ApplyBar({
  run,
  ids,
  preview,
  onApplied,
}: {
  run: string;
  ids: string[];
  preview: UseQueryResult<Preview>;
  onApplied: (ids: string[]) => void;
}): ReactNode {
  const [dialog, setDialog] = useState<"preview" | "keys" | null>(null);
  const apply = useStoreMutation<ApplyResult, Preview>(({ digest }) => ({
    path: `/dreams/${run}/apply`,
    body: { ids, digest },
  }));
  const applying: Applying = {
    isPending: apply.isPending,
    error: apply.error,
    start: (seen) =>
      apply.mutateAsync(seen).then(
        () => {
          setDialog(null);
          onApplied(seen.applied);
        },
        (error: unknown) => describeFailure(error).code === "preview-outdated" && setDialog("preview"),
      ),
  };
  const close = (): void => {
    setDialog(null);
    apply.reset();
  };
  useKeys({ p: () => ids.length > 0 && setDialog("preview") });
  // The palette asks for the preview by the address, as it may do so from another screen.
  const [params, setParams] = useUrlState();
  useEffect(() => {
    if (!params.has("preview")) return;
    setParams({ preview: null });
    setDialog("preview");
  });
  const warnings = preview.data ? warningsOf(preview.data) : [];

  return (
    <footer className="shrink-0 border-t bg-panel">
      {dialog === null && <ErrorNotice error={apply.error ?? preview.error} isBar />}
      <div className="flex flex-wrap items-center justify-end gap-2 px-4 py-2.5">
        <p className="flex min-w-0 flex-1 items-center gap-2 text-faint max-md:hidden">
          <ShieldCheck aria-hidden className="size-4 shrink-0" />{" "}
          <span className="truncate">A backup is taken first. One click takes it back.</span>
        </p>
        {warnings.length > 0 && (
          <span className="flex items-center gap-1.5 font-medium text-warn max-sm:w-full sm:px-2">
            <TriangleAlert aria-hidden className="size-4 shrink-0" /> This {warnings.join(", ")}
          </span>
        )}
        <Button
          look="quiet"
          icon={Keyboard}
          className="max-sm:hidden"
          aria-label="Keyboard shortcuts"
          title="Keys (?)"
          onClick={() => setDialog("keys")}
        />
        <Button disabled={ids.length === 0} onClick={() => setDialog("preview")}>
          Preview
        </Button>
        <ApplyButton preview={preview} applying={applying} />
      </div>
      {dialog === "preview" && <PreviewDialog run={run} ids={ids} applying={applying} onClose={close} />}
      {dialog === "keys" && <KeyHelp onClose={close} />}
    </footer>
  );
}

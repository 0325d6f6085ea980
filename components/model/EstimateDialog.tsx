import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { MODEL_SETTINGS_HREF } from "@/components/data/links";
import { request } from "@/components/data/request";
import { useModelStatus } from "@/components/data/settings";
import { useStoreId, useStoreMutation } from "@/components/data/store";
import { Button, ButtonLink, Spinner } from "@/components/ui/Button";
import { Dialog } from "@/components/ui/Dialog";
import { Figures } from "@/components/ui/Figures";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import type { Estimate } from "@/lib/api/views";
import { describeRange } from "@/lib/model/costs";
import { count, formatDollars } from "@/lib/text/format";

const SENT_TEXT = "wrap-anywhere whitespace-pre-wrap p-3 font-mono text-xs leading-relaxed";

function SentRequest({ title, tokens, instructions, data }: Estimate["requests"][number]): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex items-center gap-2 px-3 py-2 hover:bg-page">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-faint group-open:rotate-90" />
        <span className="truncate">{title}</span>
        <span className="ml-auto shrink-0 text-faint text-xs tabular-nums">{count(tokens, "token")}</span>
      </summary>
      {isOpen && (
        <div className="divide-y border-t bg-page">
          <details>
            <summary className="px-3 py-2 text-soft text-xs">Dreamproof's instructions</summary>
            <pre className={`${SENT_TEXT} pt-0 text-soft`}>{instructions}</pre>
          </details>
          <pre className={SENT_TEXT}>{data}</pre>
        </div>
      )}
    </details>
  );
}

function EstimateView({ estimate }: { estimate: Estimate }): ReactNode {
  const { model, host, notesToRead, notesReused, messagesToRead, tokens, dollars, budget, isPriceListed, requests } =
    estimate;
  return (
    <>
      <Figures
        figures={[
          {
            label: "To read",
            value: `${count(notesToRead, "note")}, ${count(messagesToRead, "message")}`,
            about:
              notesReused > 0
                ? `${count(notesReused, "unchanged note is", "unchanged notes are")} free`
                : "Unchanged ones are free next time",
          },
          {
            label: "Estimated cost",
            value: describeRange(dollars),
            about: `About ${count(Math.round(tokens / 100) * 100, "token")}, at ${isPriceListed ? "list price" : "the default model's price"}. Budget ${formatDollars(budget)}`,
          },
          { label: "Goes to", value: host ?? "Your Claude Code", about: model },
        ]}
      />
      {dollars.high > budget && (
        <Notice tone="warn">
          The budget may not cover every note. The riskiest go first, and a later dream goes on with the rest.
        </Notice>
      )}
      {requests.length === 0 ? (
        <Notice tone="good">
          Nothing has changed since Claude last read this store. Starting brings its results back.
        </Notice>
      ) : (
        <section className="space-y-2">
          <h3 className="eyebrow">What will be sent, with secrets masked</h3>
          <div className="card divide-y overflow-hidden">
            {requests.map((sent, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: titles repeat, and the list never changes.
              <SentRequest key={at} {...sent} />
            ))}
          </div>
          <p className="text-faint text-xs leading-relaxed">
            Follow-ups depend on the answers. They may hold more of this store's notes and conversations, its CLAUDE.md
            and excerpts of its project's files, but never tool output or a file such as .env.
          </p>
        </section>
      )}
    </>
  );
}

export function EstimateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const store = useStoreId();
  const { data: estimate, error } = useQuery({
    queryKey: ["estimate", store],
    queryFn: () => request<Estimate>(`/stores/${store}/estimate`),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const key = useModelStatus().data?.key;
  const start = useStoreMutation<unknown, void>(() => ({ path: "/dream", body: { usesModel: true } }));
  const lacksKey =
    estimate?.engine === "api" && estimate.requests.length > 0 && (key === "none" || key === "open-file");
  return (
    <Dialog
      title="Go deeper with Claude"
      isWide
      onClose={onClose}
      footer={
        <>
          <span className="mr-auto text-faint text-xs max-sm:hidden">Nothing has been sent yet.</span>
          <ButtonLink look={lacksKey ? "primary" : "plain"} href={MODEL_SETTINGS_HREF}>
            {lacksKey ? "Set up in Settings" : "Change model or budget"}
          </ButtonLink>
          {!lacksKey && (
            <Button
              look="primary"
              icon={Sparkles}
              disabled={!estimate}
              isBusy={start.isPending}
              onClick={() => start.mutate(undefined, { onSuccess: onClose })}
            >
              Start
            </Button>
          )}
        </>
      }
    >
      <p className="text-soft leading-relaxed">
        Claude holds each note against what you said and what the code says, by meaning. Code then checks every
        quotation, number and link in its answers. It can only propose: nothing changes until you apply.
      </p>
      {lacksKey && (
        <Notice tone="accent">This needs an API key, or your own Claude Code. Choose one in Settings.</Notice>
      )}
      <ErrorNotice error={error ?? start.error} />
      {estimate && <EstimateView estimate={estimate} />}
      {!estimate && !error && (
        <p role="status" className="flex h-52 items-center justify-center gap-2 text-faint">
          <Spinner /> Working out what would be sent
        </p>
      )}
    </Dialog>
  );
}

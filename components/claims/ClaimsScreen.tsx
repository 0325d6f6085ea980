"use client";

import { Archive, ArrowRight, Check, CircleCheck, Pencil } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { noteHref } from "@/components/data/links";
import { queryString } from "@/components/data/request";
import { useStoreId, useStoreMutation, useStoreQuery } from "@/components/data/store";
import { EditDialog, type Editing } from "@/components/edit/EditDialog";
import { Markdown } from "@/components/notes/Markdown";
import { NoteBody } from "@/components/notes/NoteBody";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Key } from "@/components/ui/Key";
import { Loaded } from "@/components/ui/Loaded";
import { ErrorNotice } from "@/components/ui/Notice";
import { Time } from "@/components/ui/Time";
import { useKeys } from "@/components/ui/useKeys";
import type { Claim, NoteView } from "@/lib/api/views";
import { count } from "@/lib/text/format";

function WholeNote({ file }: { file: string }): ReactNode {
  return (
    <section className="space-y-2">
      <h3 className="eyebrow">The whole note</h3>
      <div className="card max-h-96 overflow-y-auto p-5 text-soft">
        <Loaded query={useStoreQuery<NoteView>(`/note${queryString({ path: file })}`)}>
          {(note) => <NoteBody note={note} />}
        </Loaded>
      </div>
    </section>
  );
}

function Question({ claim, left, onSkip }: { claim: Claim; left: number; onSkip: () => void }): ReactNode {
  const store = useStoreId();
  const [change, setChange] = useState<Editing["change"] | null>(null);
  const confirm = useStoreMutation<unknown, void>(() => ({
    path: "/claims",
    body: { file: claim.file, claim: claim.claim },
  }));
  useKeys({
    t: () => confirm.mutate(),
    f: () => setChange("text"),
    r: () => claim.canRetire && setChange("retire"),
    s: onSkip,
  });
  return (
    <div className="mx-auto w-full max-w-2xl space-y-6 px-4 py-10">
      <div className="flex items-baseline justify-between">
        <h2 className="font-semibold text-xl tracking-tight">Is this still true?</h2>
        <span className="text-faint tabular-nums">{count(left, "claim")} to go</span>
      </div>
      <section aria-label="Claim" className="card shadow-xs">
        <div className="space-y-4 p-6">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-faint text-xs">
            <Badge tone="warn">{claim.risk}</Badge>
            <Link href={noteHref(store, claim.file, claim.line)} className="link font-mono">
              {claim.file}
            </Link>
            <span>
              Written <Time time={claim.time} as="ago" />
            </span>
          </div>
          <blockquote className="[&_.markdown]:text-lg! [&_.markdown]:leading-snug!">
            <Markdown text={claim.claim} />
          </blockquote>
          <ErrorNotice error={confirm.error} />
        </div>
        <div className="flex flex-wrap gap-2 border-t px-6 py-3">
          <Button look="primary" icon={Check} isBusy={confirm.isPending} onClick={() => confirm.mutate()}>
            Still true <Key>T</Key>
          </Button>
          <Button icon={Pencil} onClick={() => setChange("text")}>
            Fix <Key>F</Key>
          </Button>
          {claim.canRetire && (
            <Button icon={Archive} onClick={() => setChange("retire")}>
              Retire <Key>R</Key>
            </Button>
          )}
          <Button look="quiet" icon={ArrowRight} className="ml-auto" onClick={onSkip}>
            Skip <Key>S</Key>
          </Button>
        </div>
      </section>
      {claim.canRetire && <WholeNote file={claim.file} />}
      {change && <EditDialog change={change} file={claim.file} onClose={() => setChange(null)} />}
    </div>
  );
}

function Walk({ claims }: { claims: Claim[] }): ReactNode {
  const [skipped, setSkipped] = useState<string[]>([]);
  const keyOf = ({ file, claim }: Claim): string => `${file} ${claim}`;
  const left = claims.filter((claim) => !skipped.includes(keyOf(claim)));
  const [claim] = left;
  if (claim)
    return (
      <Question
        key={keyOf(claim)}
        claim={claim}
        left={left.length}
        onSkip={() => setSkipped([...skipped, keyOf(claim)])}
      />
    );
  return (
    <EmptyState
      icon={CircleCheck}
      title="Nothing more to ask"
      actions={
        claims.length > 0 && (
          <Button onClick={() => setSkipped([])}>Go through the {claims.length} that you skipped</Button>
        )
      }
    >
      This page asks about statuses, plans, versions and figures that nothing confirms. Each answer is kept as dated
      evidence.
    </EmptyState>
  );
}

export function ClaimsScreen(): ReactNode {
  return (
    <div className="flex flex-1 flex-col overflow-y-auto">
      <Loaded query={useStoreQuery<Claim[]>("/claims")}>{(claims) => <Walk claims={claims} />}</Loaded>
    </div>
  );
}

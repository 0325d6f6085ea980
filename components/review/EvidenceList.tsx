import clsx from "clsx";
import { ArrowUpRight, FileText, type LucideIcon, MessageSquareQuote, Ruler } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { conversationHref, noteHref, placeOf } from "@/components/data/links";
import { useStoreId } from "@/components/data/store";
import { Time } from "@/components/ui/Time";
import type { Evidence } from "@/lib/contract";
import { SPEAKERS } from "./labels";

type QuoteProps = {
  icon: LucideIcon;
  source: ReactNode;
  link?: { href: string; label: string };
  isSpeech?: boolean;
  children: string;
};

function Quote({ icon: Icon, source, link, isSpeech, children }: QuoteProps): ReactNode {
  return (
    <li className="px-3 py-2.5">
      <div className="flex items-center gap-2 text-faint text-xs">
        <Icon aria-hidden className={clsx("size-3.5 shrink-0", isSpeech && "text-accent")} />
        <span className="truncate">{source}</span>
        {link && (
          <Link href={link.href} prefetch={false} className="link ml-auto flex shrink-0 items-center gap-0.5">
            {link.label} <ArrowUpRight aria-hidden className="size-3.5" />
          </Link>
        )}
      </div>
      <blockquote
        className={clsx(
          "wrap-anywhere mt-1.5 ml-5.5 whitespace-pre-wrap",
          isSpeech ? "text-[0.875rem] leading-relaxed" : "font-mono text-soft text-xs leading-relaxed",
        )}
      >
        {isSpeech ? `“${children}”` : children}
      </blockquote>
    </li>
  );
}

function EvidenceItem({ evidence }: { evidence: Evidence }): ReactNode {
  const store = useStoreId();
  if (evidence.source === "transcript") {
    const source = (
      <>
        <b className="font-semibold text-ink">{SPEAKERS[evidence.speaker]}</b> · <Time time={evidence.time} />
      </>
    );
    const link = { href: conversationHref(store, evidence.session, placeOf(evidence)), label: "Open conversation" };
    return (
      <Quote icon={MessageSquareQuote} source={source} link={link} isSpeech>
        {evidence.quote}
      </Quote>
    );
  }
  if (evidence.source === "note") {
    const link = { href: noteHref(store, evidence.path, evidence.line), label: "Open note" };
    return (
      <Quote icon={FileText} source={`${evidence.path}, line ${evidence.line}`} link={link}>
        {evidence.quote}
      </Quote>
    );
  }
  return (
    <li className="wrap-anywhere flex gap-2 px-3 py-2.5 text-soft">
      <Ruler aria-label="Measured" className="mt-0.5 size-3.5 shrink-0 text-faint" />
      {evidence.detail}
    </li>
  );
}

export function EvidenceList({ evidence }: { evidence: Evidence[] }): ReactNode {
  const distinct = new Map(evidence.map((item) => [JSON.stringify(item), item]));
  return (
    <section className="space-y-2">
      <h3 className="eyebrow">Evidence</h3>
      <ul className="card divide-y">
        {[...distinct].map(([key, item]) => (
          <EvidenceItem key={key} evidence={item} />
        ))}
      </ul>
    </section>
  );
}

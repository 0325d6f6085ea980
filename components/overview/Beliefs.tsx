import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { rowHref } from "@/components/data/links";
import { Badge } from "@/components/ui/Badge";
import { ButtonLink } from "@/components/ui/Button";
import { WithCode } from "@/components/ui/WithCode";
import type { Belief } from "@/lib/api/beliefs";
import type { Exposure } from "@/lib/memory/listing";
import { isUrgent } from "@/lib/review/caps";
import { maskSecrets } from "@/lib/text/secrets";
import { faultOf } from "./faults";

const EXPOSURES: Record<Exposure, string> = {
  loaded: "loaded in every session",
  listed: "the index leads to it",
  aside: "seldom read",
};

function BeliefLine({ belief }: { belief: Belief }): ReactNode {
  const { store, row, kind, file, exposure, said, reason, hasFix } = belief;
  const action = hasFix ? "See the fix" : said ? "Reword it" : "Review it";
  return (
    <li className="relative flex items-center gap-4 px-4 py-2.5 first:rounded-t-lg last:rounded-b-lg hover:bg-page">
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
        {said && (
          <p className="text-soft">
            {said.before}
            <mark className="rounded-xs bg-bad-mark font-semibold text-ink">{said.words}</mark>
            {said.after}
          </p>
        )}
        <p className="line-clamp-2 text-soft text-xs lg:line-clamp-1">
          <WithCode>{reason}</WithCode>
        </p>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-faint text-xs">
          <Badge tone={isUrgent(belief) ? "bad" : "warn"}>{faultOf(kind)}</Badge>{" "}
          <span>
            <b className="font-semibold text-ink">{store.name}</b> · {maskSecrets(file)} · {EXPOSURES[exposure]}
          </span>
        </p>
      </div>
      <ButtonLink
        href={rowHref(store.id, row, !hasFix && said ? file : undefined)}
        aria-label={`${action}: ${maskSecrets(file)}`}
        className="after:absolute after:inset-0 max-sm:px-2 sm:w-32"
      >
        <span className="max-sm:hidden">{action}</span> <ArrowRight aria-hidden className="size-4" />
      </ButtonLink>
    </li>
  );
}

/** `isAnyDreamt`: before the first dream, it says how to get them. */
export function Beliefs({ beliefs, isAnyDreamt }: { beliefs: Belief[]; isAnyDreamt: boolean }): ReactNode {
  if (beliefs.length === 0 && isAnyDreamt) return null;
  return (
    <section aria-label="What would hurt most" className="space-y-2">
      <h2 className="font-semibold">What Claude believes that would hurt most today</h2>
      {beliefs.length > 0 ? (
        <ol className="card divide-y">
          {beliefs.map((belief) => (
            <BeliefLine key={`${belief.store.id} ${belief.row}`} belief={belief} />
          ))}
        </ol>
      ) : (
        <p className="card px-4 py-2.5 text-soft">
          Press <b className="font-semibold text-ink">Dream all</b> to hold every note against your code and your
          conversations. The five worst beliefs then show here.
        </p>
      )}
    </section>
  );
}

import type { ReactNode } from "react";
import { SearchField } from "@/components/ui/SearchField";
import { Segmented } from "@/components/ui/Segmented";
import { useUrlState } from "@/components/ui/useUrlState";
import type { StoreSummary } from "@/lib/api/views";
import { fold } from "@/lib/text/fold";
import { StoreTable } from "./StoreTable";

/** This many are taken in at a glance, and need no filter. */
const FEW_STORES = 8;

const FILTERS: { value: string; label: string; isRare?: boolean; passes: (summary: StoreSummary) => boolean }[] = [
  { value: "", label: "All", passes: () => true },
  { value: "open", label: "Needs attention", passes: ({ openFindings }) => openFindings > 0 },
  { value: "due", label: "Due", passes: ({ routine }) => Boolean(routine.gate?.reason) },
  { value: "gone", label: "No project", isRare: true, passes: ({ trouble }) => trouble === "stranded" },
  { value: "deleted", label: "Deleted", isRare: true, passes: ({ trouble }) => trouble === "deleted" },
];

export function StoreList({ stores }: { stores: StoreSummary[] }): ReactNode {
  const [params, setParams] = useUrlState();
  if (stores.length <= FEW_STORES) return <StoreTable stores={stores} />;
  const [query, show] = [params.get("q") ?? "", params.get("show") ?? ""];
  const words = fold(query).split(/\s+/);
  const named = stores.filter(({ store, location }) =>
    words.every((word) => fold(`${store.name} ${location}`).includes(word)),
  );
  const shown = named.filter((summary) => FILTERS.find(({ value }) => value === show)?.passes(summary) ?? true);
  const offered = FILTERS.filter(({ value, isRare, passes }) => !isRare || value === show || stores.some(passes));
  const options = offered.map(({ value, label, passes }) => ({
    value,
    label: `${label} (${named.filter(passes).length})`,
  }));
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="flex w-full sm:w-64">
          <SearchField label="Filter stores" initial={query} onChange={(q) => setParams({ q })} />
        </div>
        <Segmented label="Show" value={show} options={options} onChange={(show) => setParams({ show })} />
      </div>
      {shown.length > 0 ? (
        <StoreTable stores={shown} />
      ) : (
        <p className="card p-4 text-faint">No store fits these words and filters.</p>
      )}
    </div>
  );
}

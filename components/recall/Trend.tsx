import type { ReactNode } from "react";
import { useCode } from "@/components/data/code";
import { useStoreQuery } from "@/components/data/store";
import { Loaded } from "@/components/ui/Loaded";
import { SectionHeading } from "@/components/ui/SectionHeading";
import { Time } from "@/components/ui/Time";
import type { ReachPoint, RecallServices } from "@/lib/api/recall";
import { FEWEST_DAYS, type Forecast } from "@/lib/reach/forecast";
import { count } from "@/lib/text/format";

function describe(forecast: Forecast): ReactNode {
  if (forecast.outlook === "full") return "The index is at its limit already.";
  if (forecast.outlook === "too-early")
    return `A forecast needs ${FEWEST_DAYS} days of History, and there ${forecast.days === 1 ? "is" : "are"} ${forecast.days}.`;
  if (forecast.outlook !== "filling")
    return `At the pace of the last ${count(forecast.days, "day")}, the index will not reach its limit for years.`;
  return (
    <>
      At the pace of the last {count(forecast.days, "day")}, the index reaches its limit around{" "}
      <b className="font-semibold text-ink">
        <Time time={`${forecast.day}T12:00:00`} as="day" />
      </b>
      .
    </>
  );
}

function Charts(props: { points: ReachPoint[]; hasLimit: boolean }): ReactNode {
  const charts = useCode("trend-charts", () => import("./TrendCharts"));
  return <Loaded query={charts}>{({ TrendCharts }) => <TrendCharts {...props} />}</Loaded>;
}

export function Trend(): ReactNode {
  const trend = useStoreQuery<ReturnType<RecallServices["trend"]>>("/trend");
  return (
    <section aria-label="Over time" className="space-y-3">
      <SectionHeading title="Over time" />
      <Loaded query={trend}>
        {({ points, forecast }) => (
          <>
            <p className="-mt-2 text-soft">
              {forecast && describe(forecast)}{" "}
              {points.length < 2 && "The charts begin with the first change that History sees."}
            </p>
            {points.length >= 2 && <Charts points={points} hasLimit={Boolean(forecast)} />}
          </>
        )}
      </Loaded>
    </section>
  );
}

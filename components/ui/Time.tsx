import type { ReactNode } from "react";
import { perText } from "@/lib/collections";

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

function relative(date: Date): string {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, span]) => Math.abs(seconds) >= span) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat("en").format(Math.trunc(seconds / length), unit) : "just now";
}

/** Making a format takes far longer than using it. Its options come as JSON. */
const formatWith: (options: string) => Intl.DateTimeFormat = perText(
  (options) => new Intl.DateTimeFormat("en-GB", JSON.parse(options)),
);

export function absolute(date: Date, withClock: boolean): string {
  if (Number.isNaN(date.getTime())) return "an unknown date";
  const options: Intl.DateTimeFormatOptions = {
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    ...(withClock && { hour: "2-digit", minute: "2-digit" }),
  };
  return formatWith(JSON.stringify(options)).format(date);
}

export function Time({ time, as = "moment" }: { time: string; as?: "moment" | "day" | "ago" }): ReactNode {
  const date = new Date(time);
  return (
    <time dateTime={time} title={date.toLocaleString()} className="whitespace-nowrap">
      {as === "ago" ? relative(date) : absolute(date, as === "moment")}
    </time>
  );
}

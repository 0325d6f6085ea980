import type { ReactNode } from "react";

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

export function absolute(date: Date, withClock: boolean): string {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year,
    ...(withClock && { hour: "2-digit", minute: "2-digit" }),
  });
}

export function Time({ time, as = "moment" }: { time: string; as?: "moment" | "day" | "ago" }): ReactNode {
  const date = new Date(time);
  return (
    <time dateTime={time} title={date.toLocaleString()} className="whitespace-nowrap">
      {as === "ago" ? relative(date) : absolute(date, as === "moment")}
    </time>
  );
}

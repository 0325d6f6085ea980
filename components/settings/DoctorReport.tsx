import type { ReactNode } from "react";

/** A row is indented, and two spaces or more part its label from its value. */
const ROW = /^ +(.+?) {2,}(.*)$/;

function Block({ text }: { text: string }): ReactNode {
  const [title, ...lines] = text.split("\n");
  if (lines.length === 0) return <p className="px-4 py-3 text-faint text-xs">{title}</p>;
  return (
    <div className="space-y-1.5 px-4 py-3">
      <h3 className="font-semibold">{title}</h3>
      <dl className="space-y-1.5 sm:space-y-1">
        {lines.map((line) => {
          const [, label = "", value = line.trim()] = ROW.exec(line) ?? [];
          return (
            <div key={line} className="wrap-anywhere grid gap-x-4 sm:grid-cols-[11rem_minmax(0,1fr)]">
              <dt className="text-faint">{label}</dt>
              <dd>{value}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
}

/** The very text that is copied, set in columns, so that a long value wraps beside its label and not under it. */
export function DoctorReport({ text }: { text: string }): ReactNode {
  return (
    <div className="card divide-y">
      {text.split("\n\n").map((block) => (
        <Block key={block} text={block} />
      ))}
    </div>
  );
}

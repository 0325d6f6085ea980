import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";

export function NotChecked({ items }: { items: string[] }): ReactNode {
  return (
    <section aria-label="Not checked" className="px-4 py-4 text-left text-faint text-xs leading-relaxed">
      <h3 className="mb-1.5 flex items-center gap-3 font-semibold text-soft">
        <EyeOff aria-hidden className="size-4" /> Not checked
      </h3>
      <ul className="wrap-anywhere ml-10.5 list-disc space-y-1">
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </section>
  );
}

import { Pencil } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { noteHref } from "@/components/data/links";
import { useStoreId } from "@/components/data/store";
import { useEditor } from "@/components/edit/Editor";
import { Folded } from "@/components/ui/Folded";
import { useUrlState } from "@/components/ui/useUrlState";
import type { FaultPlace } from "@/lib/api/references";
import { unique } from "@/lib/collections";
import { count } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";

/** Few enough to leave the evidence in sight. */
const FIRST_SHOWN = 2;

function remarkOn({ today, isMended, becomes, isProtected }: FaultPlace): string | null {
  if (!today) return "Changed since the dream";
  if (isMended) return becomes === "" ? "The fix drops this" : "";
  return isProtected ? "Protected" : null;
}

function Place({ place, onReword }: { place: FaultPlace; onReword: () => void }): ReactNode {
  const store = useStoreId();
  const { file, isInstruction, line, before, words, after, becomes } = place;
  const name = `${maskSecrets(file)}:${line}`;
  return (
    <li className="px-3 py-2">
      <div className="flex items-center justify-between gap-3 text-faint text-xs">
        {isInstruction ? (
          <span className="truncate">{name}</span>
        ) : (
          <Link href={noteHref(store, file, line)} prefetch={false} title="Open the note" className="link truncate">
            {name}
          </Link>
        )}
        <span className="shrink-0">
          {remarkOn(place) ?? (
            <button
              type="button"
              aria-label={`Reword ${name}`}
              onClick={onReword}
              className="-my-1 flex h-6 items-center gap-1 rounded px-1.5 font-medium text-accent hover:bg-raised"
            >
              <Pencil aria-hidden className="size-3" /> Reword
            </button>
          )}
        </span>
      </div>
      <p className="wrap-anywhere code mt-1 text-soft">
        {before}
        <mark className="rounded-xs bg-bad-mark font-semibold text-ink">{words}</mark>
        {becomes && (
          <>
            {" → "}
            <ins className="rounded-xs bg-good-mark font-semibold text-ink no-underline">{becomes}</ins>
          </>
        )}
        {after}
      </p>
    </li>
  );
}

/** A row's words at fault, each in its sentence. What the row's edit leaves can be reworded from here. */
export function FaultPlaces({ places }: { places: FaultPlace[] }): ReactNode {
  const edit = useEditor();
  const reword = ({ isInstruction, file, today }: FaultPlace): void =>
    edit({ change: isInstruction ? "instructions" : "text", file, selected: today ?? undefined });
  const [params, setParams] = useUrlState();
  useEffect(() => {
    const asked = params.get("reword");
    if (asked === null) return;
    setParams({ reword: null });
    const place = places.find((each) => each.file === asked && remarkOn(each) === null);
    if (place) reword(place);
  });
  if (places.length === 0) return null;
  const files = unique(places.map(({ file }) => file)).length;
  return (
    <section aria-label="Words at fault" className="space-y-2">
      <h3 className="eyebrow">
        Words at fault{places.length > 1 && `: ${count(places.length, "place")} in ${count(files, "file")}`}
      </h3>
      <ul className="card divide-y overflow-hidden">
        <Folded items={places} first={FIRST_SHOWN} noun="place">
          {(place, at) => <Place key={at} place={place} onReword={() => reword(place)} />}
        </Folded>
      </ul>
    </section>
  );
}

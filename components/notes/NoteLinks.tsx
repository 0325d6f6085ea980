import Link from "next/link";
import { type ReactNode, useState } from "react";
import { noteHref } from "@/components/data/links";
import { useStoreId } from "@/components/data/store";

const MOST_NAMED = 8;

/** Some notes of the open store in a line, and the rest on request. */
export function NoteLinks({ label, paths }: { label: string; paths: string[] }): ReactNode {
  const store = useStoreId();
  const [showsAll, setShowsAll] = useState(false);
  if (paths.length === 0) return null;
  const shown = showsAll ? paths : paths.slice(0, MOST_NAMED);
  return (
    <p className="wrap-anywhere flex max-h-32 flex-wrap gap-x-3 gap-y-1 overflow-y-auto text-faint text-xs">
      {label}:
      {shown.map((path) => (
        <Link key={path} href={noteHref(store, path)} prefetch={false} className="link">
          {path}
        </Link>
      ))}
      {shown.length < paths.length && (
        <button type="button" className="hover:text-ink" onClick={() => setShowsAll(true)}>
          and {paths.length - shown.length} more
        </button>
      )}
    </p>
  );
}

import Link from "next/link";
import type { ReactNode } from "react";
import { noteHref } from "@/components/data/links";
import { queryString } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import { useNearNotes } from "./useNearNotes";

/** Shows nothing while search by meaning is off. Its errors and progress show above the list of notes. */
export function RelatedNotes({ path }: { path: string }): ReactNode {
  const store = useStoreId();
  const { data, isError } = useNearNotes(`/notes/related${queryString({ path })}`);
  if (!data?.isOn || isError) return null;
  return (
    <section aria-label="Related notes" className="space-y-2">
      <h3 className="eyebrow">Related by meaning</h3>
      {data.notes.length === 0 ? (
        <p className="text-faint text-xs">
          {data.indexed < 1 ? "The notes are still being read." : "No other note comes close to this one."}
        </p>
      ) : (
        <ul className="card divide-y overflow-hidden">
          {data.notes.map((note) => (
            <li key={note.path}>
              <Link
                href={noteHref(store, note.path)}
                prefetch={false}
                className="block px-4 py-2.5 -outline-offset-2 hover:bg-raised"
              >
                <span className="flex items-baseline justify-between gap-4">
                  <span className="truncate font-medium">{note.title}</span>
                  <span className="max-w-1/2 truncate font-mono text-faint text-xs">{note.path}</span>
                </span>
                <span className="block truncate text-soft text-xs">{note.excerpt}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

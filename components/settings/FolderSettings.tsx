import type { ReactNode } from "react";
import { useSaveSettings } from "@/components/data/settings";
import { AddFolderButton } from "@/components/overview/AddFolderButton";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { SectionHeading } from "@/components/ui/SectionHeading";
import type { Settings } from "@/lib/api/requests";

export function FolderSettings({ settings: { folders } }: { settings: Settings }): ReactNode {
  const save = useSaveSettings();
  return (
    <section className="space-y-3">
      <SectionHeading title="Added folders">
        <AddFolderButton />
      </SectionHeading>
      <ul className="card divide-y">
        {folders.length === 0 && (
          <li className="px-4 py-3 text-faint">
            None. Claude Code's own memory folders are found without being added.
          </li>
        )}
        {folders.map((folder) => (
          <li key={folder.memoryDir} className="flex items-center justify-between gap-4 py-2 pr-2 pl-4">
            <span className="wrap-anywhere font-mono text-xs">{folder.memoryDir}</span>
            <Button
              look="quiet"
              title="The folder and its backups stay on disk"
              onClick={() =>
                save.mutate((now) => ({
                  folders: now.folders.filter(({ memoryDir }) => memoryDir !== folder.memoryDir),
                }))
              }
            >
              Stop listing
            </Button>
          </li>
        ))}
      </ul>
      <ErrorNotice error={save.error} />
    </section>
  );
}

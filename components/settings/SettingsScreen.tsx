"use client";

import { type UseMutationResult, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { request } from "@/components/data/request";
import { AddFolderButton } from "@/components/overview/AddFolderButton";
import { Button } from "@/components/ui/Button";
import { Loaded } from "@/components/ui/Loaded";
import { ErrorNotice } from "@/components/ui/Notice";
import type { Settings } from "@/lib/api/views";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";

type Save = UseMutationResult<Settings, Error, Partial<Settings>>;

const NUMBERS = [
  {
    name: "indexTargetLines",
    label: "Index target, in lines",
    about: `An index near its limit of ${LOAD_LIMIT.lines} lines is brought down to this.`,
    min: 20,
    max: LOAD_LIMIT.lines,
  },
  {
    name: "indexTargetPercent",
    label: "Index target, in percent of the size limit",
    about: "The limit is 25,000 characters.",
    min: 10,
    max: 100,
  },
  {
    name: "maxProposals",
    label: "Proposals in one review",
    about: "The rest go to the watch list. 0 shows them all.",
    min: 0,
    max: undefined,
  },
] as const;

function useSave(): Save {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (changes: Partial<Settings>) => request<Settings>("/settings", "PATCH", changes),
    onSuccess: () => client.invalidateQueries(),
  });
}

function DreamSettings({ settings }: { settings: Settings }): ReactNode {
  const save = useSave();
  return (
    <form
      className="space-y-3"
      onChange={() => save.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        const changes = NUMBERS.map(({ name }) => [name, Number(fields.get(name))] as const).filter(
          ([name, value]) => value !== settings[name],
        );
        save.mutate(Object.fromEntries(changes));
      }}
    >
      <h2 className="font-semibold text-base">Dreams</h2>
      <div className="card divide-y">
        {NUMBERS.map(({ name, label, about, min, max }) => (
          <label key={name} className="flex items-center justify-between gap-6 px-4 py-3">
            <span>
              <span className="block font-medium">{label}</span>
              <span className="text-faint text-xs">{about}</span>
            </span>
            <input
              type="number"
              required
              name={name}
              min={min}
              max={max}
              defaultValue={settings[name]}
              className="field w-20 shrink-0 tabular-nums"
            />
          </label>
        ))}
      </div>
      <ErrorNotice error={save.error} />
      <div className="flex items-center justify-end gap-3">
        {save.isSuccess && (
          <span role="status" className="text-good">
            Saved. The next dream will use it.
          </span>
        )}
        <Button look="primary" type="submit" isBusy={save.isPending}>
          Save
        </Button>
      </div>
    </form>
  );
}

function Folders({ folders }: Settings): ReactNode {
  const save = useSave();
  return (
    <section className="space-y-3">
      <div className="flex items-center justify-between">
        <h2 className="font-semibold text-base">Added folders</h2>
        <AddFolderButton />
      </div>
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
              onClick={() => save.mutate({ folders: folders.filter((other) => other !== folder) })}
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

export function SettingsScreen(): ReactNode {
  const settings = useQuery({ queryKey: ["settings"], queryFn: () => request<Settings>("/settings") });
  return (
    <main className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-2xl space-y-8 px-4 py-10">
        <h1 className="font-semibold text-xl tracking-tight">Settings</h1>
        <Loaded query={settings}>
          {(data) => (
            <>
              <DreamSettings settings={data} />
              <Folders {...data} />
            </>
          )}
        </Loaded>
      </div>
    </main>
  );
}

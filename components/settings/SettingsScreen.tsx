"use client";

import type { ReactNode } from "react";
import { changesTo, useSaveSettings, useSettings } from "@/components/data/settings";
import { MeaningSettings } from "@/components/meaning/MeaningSettings";
import { AddFolderButton } from "@/components/overview/AddFolderButton";
import { Button } from "@/components/ui/Button";
import { Loaded } from "@/components/ui/Loaded";
import { ErrorNotice } from "@/components/ui/Notice";
import type { Settings } from "@/lib/api/views";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";
import { CapSettings } from "./CapSettings";
import { InstallSettings } from "./InstallSettings";
import { ModelSettings } from "./ModelSettings";
import { RoutineSettings } from "./RoutineSettings";
import { SettingRow } from "./SettingRow";
import { SourceSettings } from "./SourceSettings";
import { StoreSetups } from "./StoreSetups";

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
] as const;

function DreamSettings({ settings }: { settings: Settings }): ReactNode {
  const save = useSaveSettings();
  return (
    <form
      aria-label="Dreams"
      className="space-y-3"
      onChange={() => save.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        save.mutate(
          changesTo(settings, Object.fromEntries(NUMBERS.map(({ name }) => [name, Number(fields.get(name))]))),
        );
      }}
    >
      <h2 className="font-semibold text-base">Dreams</h2>
      <div className="card divide-y">
        {NUMBERS.map(({ name, label, about, min, max }) => (
          <SettingRow key={name} label={label} about={about}>
            <input
              type="number"
              required
              name={name}
              min={min}
              max={max}
              defaultValue={settings[name]}
              className="field w-20 shrink-0 tabular-nums"
            />
          </SettingRow>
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
  const save = useSaveSettings();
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
  const settings = useSettings();
  return (
    <main className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-2xl space-y-8 px-4 py-10">
        <h1 className="font-semibold text-xl tracking-tight">Settings</h1>
        <Loaded query={settings}>
          {(data) => (
            <>
              <DreamSettings settings={data} />
              <CapSettings settings={data} />
              <RoutineSettings settings={data} />
              <InstallSettings />
              <ModelSettings settings={data} />
              <MeaningSettings />
              <Folders {...data} />
              <StoreSetups />
              <SourceSettings />
            </>
          )}
        </Loaded>
      </div>
    </main>
  );
}

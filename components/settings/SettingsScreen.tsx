"use client";

import type { ReactNode } from "react";
import { useSaveSettings, useSettings } from "@/components/data/settings";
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
import { numbersIn, SettingsForm } from "./SettingsForm";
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
  {
    name: "recallQuestions",
    label: "Questions in a recall test",
    about: "For each of its two sets: random notes, and the bottom of the index.",
    min: 1,
    max: 200,
  },
  {
    name: "recallRepeats",
    label: "Repeats in a recall test",
    about: "A model's answers vary. Each repeat costs as much again.",
    min: 1,
    max: 10,
  },
] as const;

function DreamSettings({ settings }: { settings: Settings }): ReactNode {
  return (
    <SettingsForm
      title="Dreams"
      settings={settings}
      read={(fields) =>
        numbersIn(
          fields,
          NUMBERS.map(({ name }) => name),
        )
      }
    >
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
    </SettingsForm>
  );
}

function Folders({ settings: { folders } }: { settings: Settings }): ReactNode {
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

/** Other pages link to these by their ids. */
const SECTIONS: { id: string; label: string; Section: (props: { settings: Settings }) => ReactNode }[] = [
  { id: "dreams", label: "Dreams", Section: DreamSettings },
  { id: "caps", label: "Caps", Section: CapSettings },
  { id: "routine", label: "Routine", Section: RoutineSettings },
  { id: "install", label: "In Claude Code", Section: InstallSettings },
  { id: "model", label: "Going deeper", Section: ModelSettings },
  { id: "meaning", label: "Meaning", Section: MeaningSettings },
  { id: "folders", label: "Added folders", Section: Folders },
  { id: "protection", label: "Protection", Section: StoreSetups },
  { id: "sources", label: "Other sources", Section: SourceSettings },
];

/** The browser looks for the address's section before the settings have loaded. */
function revealIfNamed(section: HTMLElement | null): void {
  if (section && window.location.hash === `#${section.id}`) section.scrollIntoView();
}

export function SettingsScreen(): ReactNode {
  const settings = useSettings();
  return (
    <main className="flex-1 overflow-y-auto">
      <div className="mx-auto grid max-w-2xl items-start gap-x-10 gap-y-6 px-4 py-10 lg:max-w-4xl lg:grid-cols-[10rem_minmax(0,1fr)]">
        <div className="lg:sticky lg:top-10">
          <h1 className="font-semibold text-xl tracking-tight">Settings</h1>
          <nav aria-label="Settings" className="-ml-2 mt-3 flex flex-wrap lg:flex-col">
            {SECTIONS.map(({ id, label }) => (
              <a key={id} href={`#${id}`} className="rounded-md px-2 py-1.5 text-soft hover:bg-raised hover:text-ink">
                {label}
              </a>
            ))}
          </nav>
        </div>
        <div className="min-w-0 space-y-8">
          <Loaded query={settings}>
            {(data) =>
              SECTIONS.map(({ id, Section }) => (
                <div key={id} id={id} ref={revealIfNamed} className="scroll-mt-6">
                  <Section settings={data} />
                </div>
              ))
            }
          </Loaded>
        </div>
      </div>
    </main>
  );
}

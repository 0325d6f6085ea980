"use client";

import type { ReactNode } from "react";
import { useSettings } from "@/components/data/settings";
import { MeaningSettings } from "@/components/meaning/MeaningSettings";
import { Loaded } from "@/components/ui/Loaded";
import { Main } from "@/components/ui/Main";
import { Page } from "@/components/ui/Page";
import type { Settings } from "@/lib/api/requests";
import { CapSettings } from "./CapSettings";
import { DoctorSettings } from "./DoctorSettings";
import { FolderSettings } from "./FolderSettings";
import { InstallSettings } from "./InstallSettings";
import { ModelSettings } from "./ModelSettings";
import { DreamSettings, RecallSettings } from "./NumberSettings";
import { RoutineSettings } from "./RoutineSettings";
import { SourceSettings } from "./SourceSettings";
import { StoreSetups } from "./StoreSetups";
import { SETTINGS_SECTIONS, type SectionId } from "./sections";

const SECTIONS: Record<SectionId, (props: { settings: Settings }) => ReactNode> = {
  dreams: DreamSettings,
  recall: RecallSettings,
  caps: CapSettings,
  routine: RoutineSettings,
  install: InstallSettings,
  model: ModelSettings,
  meaning: MeaningSettings,
  folders: FolderSettings,
  protection: StoreSetups,
  sources: SourceSettings,
  doctor: DoctorSettings,
};

/** The browser looks for the address's section before the settings have loaded. */
function revealIfNamed(section: HTMLElement | null): void {
  if (section && window.location.hash === `#${section.id}`) section.scrollIntoView();
}

export function SettingsScreen(): ReactNode {
  const settings = useSettings();
  return (
    <Main>
      <Page className="grid max-w-2xl grid-cols-1 items-start gap-x-10 gap-y-6 lg:max-w-4xl lg:grid-cols-[10rem_minmax(0,1fr)]">
        <div className="lg:sticky lg:top-8">
          <h1 className="title">Settings</h1>
          <nav aria-label="Settings" className="-ml-2 mt-3 flex flex-wrap lg:flex-col">
            {SETTINGS_SECTIONS.map(({ id, label }) => (
              <a key={id} href={`#${id}`} className="rounded-md px-2 py-1.5 text-soft hover:bg-raised hover:text-ink">
                {label}
              </a>
            ))}
          </nav>
        </div>
        <div className="min-w-0 space-y-8">
          <Loaded query={settings}>
            {(data) =>
              SETTINGS_SECTIONS.map(({ id }) => {
                const Section = SECTIONS[id];
                return (
                  <div key={id} id={id} ref={revealIfNamed} className="scroll-mt-6">
                    <Section settings={data} />
                  </div>
                );
              })
            }
          </Loaded>
        </div>
      </Page>
    </Main>
  );
}

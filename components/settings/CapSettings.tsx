import type { ReactNode } from "react";
import { SettingRow } from "@/components/ui/SettingRow";
import type { Settings } from "@/lib/api/requests";
import { SettingsForm } from "./SettingsForm";
import { useSettingsEdits } from "./useSettingsEdits";

const CAPS = [
  { name: "maxNewRules", label: "New rules", about: "Notes to add for what you keep having to say." },
  { name: "maxChanges", label: "Memory changes", about: "Corrections, merges and retirements." },
  { name: "maxPatterns", label: "Patterns", about: "Preferences, blockers and conflicts across projects." },
] as const;

const FIELD = {
  type: "number",
  min: 0,
  className: "field w-20 shrink-0 tabular-nums read-only:bg-raised read-only:text-faint",
};

export function CapSettings({ settings }: { settings: Settings }): ReactNode {
  const edits = useSettingsEdits(settings);
  const overall = edits.field("maxProposals");
  return (
    <SettingsForm
      title="Caps"
      about="The most rows in one dream, best first; 0 lifts a cap. The rest wait on the watch list. Secrets and mechanical repairs are not counted."
      edits={edits}
    >
      {CAPS.map(({ name, label, about }) => (
        <SettingRow key={name} label={label} about={about}>
          <input
            {...FIELD}
            required
            name={name}
            readOnly={overall.value !== "" && name !== "maxPatterns"}
            {...edits.field(name)}
          />
        </SettingRow>
      ))}
      <SettingRow
        label="One overall cap"
        about="Counts every row of a store, repairs too. Leave it empty to use the caps above."
      >
        <input {...FIELD} placeholder="Off" {...overall} />
      </SettingRow>
    </SettingsForm>
  );
}

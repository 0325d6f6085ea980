import type { ReactNode } from "react";
import { SettingRow } from "@/components/ui/SettingRow";
import type { Settings } from "@/lib/api/requests";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";
import { SettingsForm } from "./SettingsForm";
import { useSettingsEdits } from "./useSettingsEdits";

type Field = {
  name: Extract<keyof Settings, `index${string}` | `recall${string}`>;
  label: string;
  about: string;
  min: number;
  max: number;
};

const OF_DREAMS: Field[] = [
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
];

const OF_RECALL: Field[] = [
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
];

function Numbers({ title, numbers, settings }: { title: string; numbers: Field[]; settings: Settings }): ReactNode {
  const edits = useSettingsEdits(settings);
  return (
    <SettingsForm title={title} edits={edits}>
      {numbers.map(({ name, label, about, min, max }) => (
        <SettingRow key={name} label={label} about={about}>
          <input
            type="number"
            required
            name={name}
            min={min}
            max={max}
            {...edits.field(name)}
            className="field w-20 shrink-0 tabular-nums"
          />
        </SettingRow>
      ))}
    </SettingsForm>
  );
}

export function DreamSettings({ settings }: { settings: Settings }): ReactNode {
  return <Numbers title="Dreams" numbers={OF_DREAMS} settings={settings} />;
}

export function RecallSettings({ settings }: { settings: Settings }): ReactNode {
  return <Numbers title="Recall test" numbers={OF_RECALL} settings={settings} />;
}

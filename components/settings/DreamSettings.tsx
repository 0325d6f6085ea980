import type { ReactNode } from "react";
import type { Settings } from "@/lib/api/views";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";
import { SettingRow } from "./SettingRow";
import { numbersIn, SettingsForm } from "./SettingsForm";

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

export function DreamSettings({ settings }: { settings: Settings }): ReactNode {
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

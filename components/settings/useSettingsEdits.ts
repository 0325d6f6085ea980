import { type ChangeEvent, useState } from "react";
import type { Settings } from "@/lib/api/requests";

type Name = keyof Settings;
type Typed = string | boolean;
type OnChange = (event: ChangeEvent<HTMLInputElement>) => void;

export type SettingsEdits = {
  /** The props of a setting's input. */
  field: (name: Name) => { value: string; onChange: OnChange };
  toggle: (name: Name) => { checked: boolean; onChange: OnChange };
  changes: Partial<Settings>;
  /** For when `changes` have been saved. What was typed meanwhile stays. */
  settle: () => void;
};

function asTyped(setting: Settings[Name]): Typed {
  return typeof setting === "boolean" ? setting : String(setting ?? "");
}

function asSetting(typed: Typed, saved: Settings[Name]): unknown {
  if (typeof typed === "boolean") return typed;
  if (typeof saved === "string") return typed.trim();
  return typed === "" ? null : Number(typed);
}

/** Holds only what the user has changed. Every other field shows the saved value, and is never sent. */
export function useSettingsEdits(settings: Settings): SettingsEdits {
  const [edits, setEdits] = useState<Partial<Record<Name, Typed>>>({});
  const shown = (name: Name): Typed => edits[name] ?? asTyped(settings[name]);
  const edit = (name: Name, typed: Typed): void =>
    setEdits(({ [name]: _, ...others }) => (typed === asTyped(settings[name]) ? others : { ...others, [name]: typed }));
  return {
    field: (name) => ({ value: String(shown(name)), onChange: ({ target }) => edit(name, target.value) }),
    toggle: (name) => ({ checked: shown(name) === true, onChange: ({ target }) => edit(name, target.checked) }),
    changes: Object.fromEntries(
      Object.entries(edits).map(([name, typed]) => [name, asSetting(typed, settings[name as Name])]),
    ),
    settle: () =>
      setEdits((now) =>
        Object.fromEntries(Object.entries(now).filter(([name, typed]) => typed !== edits[name as Name])),
      ),
  };
}

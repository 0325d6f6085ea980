import { type ReactNode, useState } from "react";
import { changesTo, useSaveSettings } from "@/components/data/settings";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import type { Settings } from "@/lib/api/views";
import { SettingRow } from "./SettingRow";

const CAPS = [
  { name: "maxNewRules", label: "New rules", about: "Notes to add for what you keep having to say." },
  { name: "maxChanges", label: "Memory changes", about: "Corrections, merges and retirements." },
  { name: "maxPatterns", label: "Patterns", about: "Preferences, blockers and conflicts across projects." },
] as const;

const FIELD = { type: "number", min: 0, className: "field w-20 shrink-0 tabular-nums read-only:opacity-50" };

export function CapSettings({ settings }: { settings: Settings }): ReactNode {
  const save = useSaveSettings();
  const [overall, setOverall] = useState(String(settings.maxProposals ?? ""));
  return (
    <form
      aria-label="Caps"
      className="space-y-3"
      onChange={() => save.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        const caps = Object.fromEntries(CAPS.map(({ name }) => [name, Number(fields.get(name))]));
        save.mutate(changesTo(settings, { ...caps, maxProposals: overall === "" ? null : Number(overall) }));
      }}
    >
      <div>
        <h2 className="font-semibold text-base">Caps</h2>
        <p className="mt-1 text-faint text-xs">
          The most rows in one dream, best first; 0 lifts a cap. The rest wait on the watch list. Secrets and mechanical
          repairs are not counted.
        </p>
      </div>
      <div className="card divide-y">
        {CAPS.map(({ name, label, about }) => (
          <SettingRow key={name} label={label} about={about}>
            <input
              {...FIELD}
              required
              name={name}
              readOnly={overall !== "" && name !== "maxPatterns"}
              defaultValue={settings[name]}
            />
          </SettingRow>
        ))}
        <SettingRow
          label="One cap instead"
          about="Counts every row of a store, repairs too. Leave it empty to use the caps above."
        >
          <input {...FIELD} placeholder="Off" value={overall} onChange={({ target }) => setOverall(target.value)} />
        </SettingRow>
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

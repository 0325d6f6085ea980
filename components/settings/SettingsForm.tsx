import type { ReactNode } from "react";
import { useState } from "react";
import { changesTo, useSaveSettings } from "@/components/data/settings";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { SectionHeading } from "@/components/ui/SectionHeading";
import type { Settings } from "@/lib/api/views";

type Props = {
  title: string;
  about?: string;
  settings: Settings;
  read: (fields: FormData) => Partial<Settings>;
  children: ReactNode;
};

export function numbersIn(fields: FormData, names: readonly (keyof Settings)[]): Partial<Settings> {
  return Object.fromEntries(names.map((name) => [name, Number(fields.get(name))]));
}

/** A card of settings with its own Save. */
export function SettingsForm({ title, about, settings, read, children }: Props): ReactNode {
  const save = useSaveSettings();
  const [isEdited, setEdited] = useState(false);
  return (
    <form
      aria-label={title}
      className="space-y-3"
      onChange={() => {
        save.reset();
        setEdited(true);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(changesTo(settings, read(new FormData(event.currentTarget))));
      }}
    >
      <SectionHeading title={title} about={about} />
      <div className="card divide-y">{children}</div>
      <ErrorNotice error={save.error} />
      <div className="flex items-center justify-end gap-3">
        {save.isSuccess && (
          <span role="status" className="text-good">
            Saved. The next dream will use it.
          </span>
        )}
        <Button look={isEdited && !save.isSuccess ? "primary" : "plain"} type="submit" isBusy={save.isPending}>
          Save
        </Button>
      </div>
    </form>
  );
}

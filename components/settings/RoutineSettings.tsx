import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useRoutine } from "@/components/data/routine";
import { Button } from "@/components/ui/Button";
import { Loaded } from "@/components/ui/Loaded";
import { SettingRow } from "@/components/ui/SettingRow";
import type { Settings } from "@/lib/api/requests";
import { MODEL_BUDGET_LABEL, MODEL_OPT_IN_LABEL } from "@/lib/features/routine/labels";
import type { RoutineView } from "@/lib/features/routine/views";
import { formatDollars } from "@/lib/text/format";
import { SettingsForm } from "./SettingsForm";
import { useSettingsEdits } from "./useSettingsEdits";

function CronLine({ isDemo, cronLine }: RoutineView): ReactNode {
  const [copied, setCopied] = useState("");
  if (isDemo) return <p className="px-4 py-3 text-faint">The sample is never dreamt by itself.</p>;
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(cronLine).then(
      () => setCopied(cronLine),
      () => {},
    );
  return (
    <div className="space-y-2 px-4 py-3">
      <div>
        <div className="font-medium">With the dashboard closed</div>
        <div className="text-faint text-xs">
          Add this line with <code>crontab -e</code>. It looks once an hour, and dreams only what is due.
        </div>
      </div>
      <div className="flex items-start gap-1 rounded-md bg-raised py-1 pr-1 pl-3">
        <code className="wrap-anywhere min-w-0 flex-1 select-all py-2 text-xs">{cronLine}</code>
        <Button look="quiet" icon={copied === cronLine ? Check : Copy} aria-label="Copy the line" onClick={copy} />
      </div>
    </div>
  );
}

export function RoutineSettings({ settings }: { settings: Settings }): ReactNode {
  const routine = useRoutine();
  const edits = useSettingsEdits(settings);
  const number = (name: keyof Settings, min: number, max: number, step: number = 1): ReactNode => (
    <input
      type="number"
      required
      {...{ name, min, max, step }}
      {...edits.field(name)}
      className="field w-20 shrink-0 tabular-nums"
    />
  );
  const toggle = (name: keyof Settings): ReactNode => (
    <input type="checkbox" name={name} {...edits.toggle(name)} className="size-4 shrink-0" />
  );
  const spent = routine.data ? ` Used so far: ${formatDollars(routine.data.spent)}.` : "";
  return (
    <SettingsForm
      title="Routine"
      about="A store is due once both the hours and the sessions have passed, or when its index nears the limit."
      edits={edits}
    >
      <SettingRow label="Hours between dreams" about="A dream that you start yourself counts too.">
        {number("gateHours", 0, 8760)}
      </SettingRow>
      <SettingRow label="New sessions between dreams" about="Only sessions in which you typed something.">
        {number("gateSessions", 1, 1000)}
      </SettingRow>
      <SettingRow
        label="Dream due stores in the background"
        about="While the dashboard runs. The proposals wait in Review."
      >
        {toggle("scheduleDreams")}
      </SettingRow>
      <SettingRow
        label={MODEL_OPT_IN_LABEL}
        about="Sends notes and what you said to the engine below, without asking each time."
      >
        {toggle("scheduleUsesModel")}
      </SettingRow>
      <SettingRow
        label={`${MODEL_BUDGET_LABEL}, in dollars`}
        about={`For all scheduled dreams together. Past it, only the rules run.${spent}`}
      >
        {number("scheduleBudget", 0.01, 1000, 0.01)}
      </SettingRow>
      <SettingRow
        label="Retire exact copies unattended"
        about="Of two byte-identical notes in a folder, one goes. It is backed up, and History can bring it back."
      >
        {toggle("scheduleRetiresCopies")}
      </SettingRow>
      <Loaded query={routine}>{(data) => <CronLine {...data} />}</Loaded>
    </SettingsForm>
  );
}

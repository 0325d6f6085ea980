import { useMutation, useQueryClient } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import { type ReactNode, useId } from "react";
import { request } from "@/components/data/request";
import { useModelStatus } from "@/components/data/settings";
import { EngineRadios } from "@/components/model/EngineChoice";
import { Button } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { SectionHeading } from "@/components/ui/SectionHeading";
import { SettingRow } from "@/components/ui/SettingRow";
import type { Settings } from "@/lib/api/requests";
import { BUDGET } from "@/lib/contract/limits";
import type { KeySource, ModelEngine, Spend } from "@/lib/contract/shapes";
import { describeSpend } from "@/lib/model/costs";
import { LISTED_MODELS, priceOf } from "@/lib/model/prices";
import { formatDollars } from "@/lib/text/format";
import { useSettingsEdits } from "./useSettingsEdits";

const KEY_STATES: Record<KeySource, string> = {
  environment: "Taken from ANTHROPIC_API_KEY.",
  file: "Saved in a file that only you can read. It is never shown again.",
  "open-file": "The key file can be read by others, so it is not used. Save the key again.",
  none: "Paste one, or set ANTHROPIC_API_KEY. It is kept in a file that only you can read.",
};

function describePrice(model: string): string {
  const { input, output, isListed } = priceOf(model);
  const price = `${formatDollars(input)} in and ${formatDollars(output)} out, per million tokens.`;
  return isListed ? price : `Its price is not known, so it is counted at the highest: ${price}`;
}

type Submission = { keyField: HTMLInputElement | null; tests: boolean };

export function ModelSettings({ settings }: { settings: Settings }): ReactNode {
  const client = useQueryClient();
  const models = useId();
  const { field, changes, settle } = useSettingsEdits(settings);
  const [engine, model] = [field("engine").value, field("model").value];
  const { data: status } = useModelStatus();
  const onSettled = (): Promise<void> => client.invalidateQueries();
  const forget = useMutation({ mutationFn: () => request("/model/key", "PUT", { key: "" }), onSettled });
  const save = useMutation({
    gcTime: 0,
    onSettled,
    mutationFn: async ({ keyField, tests }: Submission) => {
      const key = keyField?.value.trim();
      client.setQueryData(["settings"], await request("/settings", "PATCH", changes));
      settle();
      if (keyField && key) {
        await request("/model/key", "PUT", { key });
        // Only now, so that a save that fails can be tried again.
        keyField.value = "";
      }
      return tests ? request<{ model: string; spend: Spend }>("/model/test", "POST") : null;
    },
  });

  return (
    <form
      aria-label="Investigating with Claude"
      className="space-y-3"
      onChange={() => save.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const tests = (event.nativeEvent as SubmitEvent).submitter?.getAttribute("name") === "test";
        save.mutate({ keyField: form.querySelector<HTMLInputElement>("[name=key]"), tests });
      }}
    >
      <SectionHeading
        title="Investigating with Claude"
        about="Nothing of yours leaves this machine until you start an investigation or a recall test, or let the schedule ask Claude."
      />
      <div className="card divide-y">
        {status && (
          <div className="p-3">
            <EngineRadios takesAny status={status} engine={engine as ModelEngine} onChange={field("engine").onChange} />
          </div>
        )}
        {engine === "api" && status && (
          <>
            <SettingRow label="Key" about={KEY_STATES[status.key]}>
              {status.key !== "environment" && (
                <span className="flex w-64 gap-1">
                  <input
                    type="password"
                    name="key"
                    autoComplete="off"
                    placeholder={status.key === "file" ? "Saved" : "sk-ant-…"}
                    className="field min-w-0 flex-1 font-mono text-xs"
                  />
                  {status.key !== "none" && (
                    <Button look="quiet" isBusy={forget.isPending} onClick={() => forget.mutate()}>
                      Remove
                    </Button>
                  )}
                </span>
              )}
            </SettingRow>
            <SettingRow label="Base URL" about="Your key and your notes go to this address.">
              <input
                type="url"
                name="baseUrl"
                {...field("baseUrl")}
                placeholder={status.defaultBaseUrl}
                className="field w-64 font-mono text-xs"
              />
            </SettingRow>
          </>
        )}
        <SettingRow label="Model" about={describePrice(model)}>
          <input
            required
            list={models}
            {...field("model")}
            spellCheck={false}
            className="field w-64 font-mono text-xs"
          />
          <datalist id={models}>
            {Object.keys(LISTED_MODELS).map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
        </SettingRow>
        <SettingRow
          label="Budget for one dream, in dollars"
          about="A dream stops before it could spend more, and keeps what it has."
        >
          <input
            type="number"
            required
            name="budget"
            min={BUDGET.least}
            max={BUDGET.most}
            step={0.01}
            {...field("budget")}
            className="field w-20 tabular-nums"
          />
        </SettingRow>
        <SettingRow label="Time-out, in seconds" about="How long a request may stay silent.">
          <input
            type="number"
            required
            name="timeoutSeconds"
            min={1}
            max={3600}
            {...field("timeoutSeconds")}
            className="field w-20 tabular-nums"
          />
        </SettingRow>
      </div>
      <ErrorNotice error={save.error ?? forget.error} />
      {save.data && (
        <Notice tone="good">
          Saved, and {save.data.model} answered. The test took {describeSpend(save.data.spend)}.
        </Notice>
      )}
      {/* Save comes first, so that Enter never makes a request. */}
      <div className="flex flex-row-reverse items-center gap-3">
        <Button look="primary" type="submit" isBusy={save.isPending && !save.variables.tests} disabled={save.isPending}>
          Save
        </Button>
        <Button
          type="submit"
          name="test"
          icon={PlugZap}
          isBusy={save.isPending && save.variables.tests}
          disabled={save.isPending}
        >
          Save and test
        </Button>
        {save.data === null && (
          <span role="status" className="text-good">
            Saved.
          </span>
        )}
      </div>
    </form>
  );
}

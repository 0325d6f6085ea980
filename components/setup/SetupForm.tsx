import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/Button";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Segmented } from "@/components/ui/Segmented";
import type { StoreSetup } from "@/lib/api/setup";
import { Matches, PatternField } from "./PatternField";
import { SurveyPanel } from "./SurveyPanel";
import { useSurvey } from "./useSurvey";

const FIELDS = {
  protectedPaths: {
    label: "Protected paths",
    about: "Files, folders or globs, one a line.",
    placeholder: "e.g. context/ or *.private.md",
    unit: "note",
  },
  markers: {
    label: "Protected lines",
    about: "Starting with this text, or ending with this #tag.",
    placeholder: "e.g. Me: or #verbatim",
    unit: "line",
  },
  headings: {
    label: "Protected sections",
    about: "All that stands under one of these headings.",
    placeholder: "e.g. In my own words",
    unit: "line",
  },
  indexes: {
    label: "Indexes",
    about: "Leave it empty to have them detected.",
    placeholder: "e.g. Home.md or */index.md",
    unit: "note",
  },
  logs: {
    label: "More logs",
    about: "Never rewritten. Dated ones are detected.",
    placeholder: "e.g. meetings/",
    unit: "note",
  },
} as const;

const KINDS = [
  { value: "null", label: "Detect" },
  { value: "true", label: "Vault" },
  { value: "false", label: "Claude Code memory" },
];

type Props = {
  id: string;
  setup: StoreSetup;
  /** The form started empty, and the folder may turn out to have a setup already. */
  isNew?: boolean;
  error: Error | null;
  onChange: (setup: StoreSetup) => void;
  onSubmit: () => void;
  /** Fields that go first. */
  children?: ReactNode;
};

/** A store's kind, indexes, logs and protection, beside what they come to. */
export function SetupForm({ id, setup, isNew, error, onChange, onSubmit, children }: Props): ReactNode {
  const survey = useSurvey(setup);
  const matches = survey.isEnabled ? survey.data?.matches : undefined;
  const [loadedFor, setLoadedFor] = useState<string>();
  const saved = isNew && survey.isEnabled && loadedFor !== setup.memoryDir && survey.data?.saved;
  const field = (name: keyof typeof FIELDS): ReactNode => (
    <PatternField
      key={loadedFor}
      {...FIELDS[name]}
      patterns={setup[name]}
      matches={matches?.[name]}
      onChange={(patterns) => onChange({ ...setup, [name]: patterns })}
    />
  );
  return (
    <form
      id={id}
      className="grid grid-cols-1 gap-6 md:grid-cols-[minmax(0,1fr)_20rem]"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <div className="space-y-5">
        <ErrorNotice error={error} />
        {children}
        {saved && (
          <Notice
            tone="warn"
            actions={
              <Button
                onClick={() => {
                  setLoadedFor(setup.memoryDir);
                  onChange({ ...setup, ...saved });
                }}
              >
                Start from it
              </Button>
            }
          >
            This folder has a setup already. Anything that you set here replaces all of it.
          </Notice>
        )}
        <details open={!isNew} className="space-y-5">
          <summary hidden={!isNew} className="text-soft">
            More options: protection and layout
          </summary>
          <fieldset className="min-w-0 space-y-3">
            <legend className="heading mb-1">Protection</legend>
            <p className="text-faint text-xs *:whitespace-nowrap">
              Protected text is evidence, and is never edited. Always protected: a note with{" "}
              <code>protected: true</code>, and text between <code>{"<!-- protected -->"}</code> and{" "}
              <code>{"<!-- /protected -->"}</code>.
            </p>
            {field("protectedPaths")}
            <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
              {field("markers")}
              {field("headings")}
            </div>
            <label className="flex items-center gap-2 font-medium">
              <input
                type="checkbox"
                checked={setup.protectsQuotes}
                onChange={({ target }) => onChange({ ...setup, protectsQuotes: target.checked })}
              />
              Protect block quotes
            </label>
            <Matches matches={matches?.protectsQuotes} unit="line" />
          </fieldset>
          <fieldset className="min-w-0 space-y-3">
            <legend className="heading mb-1">Layout</legend>
            <Segmented
              label="Kind of store"
              value={String(setup.isVault)}
              options={KINDS}
              onChange={(kind) => onChange({ ...setup, isVault: JSON.parse(kind) as boolean | null })}
            />
            <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
              {field("indexes")}
              {field("logs")}
            </div>
          </fieldset>
        </details>
      </div>
      <SurveyPanel query={survey} shown={error} />
    </form>
  );
}

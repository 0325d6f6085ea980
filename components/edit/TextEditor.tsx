import type { ReactNode } from "react";
import { REDACTED } from "@/lib/text/secrets";

export function TextEditor({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <>
      <textarea
        aria-label={label}
        value={text}
        spellCheck={false}
        onChange={({ target }) => onChange(target.value)}
        className="field block h-[52dvh] w-full resize-none p-3 code"
      />
      {text.includes(REDACTED) && (
        <p className="text-faint text-xs">
          {REDACTED} stands for a secret. Leave it to keep the secret, or delete it to take the secret out.
        </p>
      )}
    </>
  );
}

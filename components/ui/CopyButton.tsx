import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./Button";

/** `children` names what is copied. The text must be on screen too, for a browser that refuses the clipboard. */
export function CopyButton({ text, children }: { text: string; children: string }): ReactNode {
  const [last, setLast] = useState({ text: "", label: "" });
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setLast({ text, label: "Copied" }),
      () => setLast({ text, label: "Refused: select the text and copy it" }),
    );
  const label = last.text === text ? last.label : children;
  return (
    <Button icon={label === "Copied" ? Check : Copy} onClick={copy}>
      {label}
    </Button>
  );
}

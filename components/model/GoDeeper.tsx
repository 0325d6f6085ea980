import { Sparkles } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/Button";
import { EstimateDialog } from "./EstimateDialog";

/** Opens the estimate. Only the button in there sends anything. */
export function GoDeeper({ children = "Go deeper with Claude", ...look }: ComponentProps<typeof Button>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Sparkles} onClick={() => setOpen(true)} {...look}>
        {children}
      </Button>
      {isOpen && <EstimateDialog onClose={() => setOpen(false)} />}
    </>
  );
}

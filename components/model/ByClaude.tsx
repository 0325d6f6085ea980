import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/Badge";

export function ByClaude(): ReactNode {
  return (
    <Badge tone="accent" title="A model proposed this. Code has checked its quotations, numbers and links">
      <Sparkles aria-hidden className="size-3" /> Claude
    </Badge>
  );
}

import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";

export default function NotFound(): ReactNode {
  return (
    <EmptyState icon={Compass} title="There is no page here" actions={<ButtonLink href="/">Go to Overview</ButtonLink>}>
      The address may be mistyped.
    </EmptyState>
  );
}

"use client";

import type { ReactNode } from "react";
import { ErrorState } from "@/components/ui/Loaded";

export default function PageError({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return <ErrorState error={error} onRetry={reset} />;
}

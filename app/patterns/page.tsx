import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PatternsScreen } from "@/components/patterns/PatternsScreen";

export const metadata: Metadata = { title: "Patterns" };

export default function PatternsPage(): ReactNode {
  return <PatternsScreen />;
}

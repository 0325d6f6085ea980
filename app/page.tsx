import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OverviewScreen } from "@/components/overview/OverviewScreen";

export const metadata: Metadata = { title: "Overview · Dreamproof" };

export default function OverviewPage(): ReactNode {
  return <OverviewScreen />;
}

import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SightScreen } from "@/components/sight/SightScreen";

export const metadata: Metadata = { title: "What Claude sees" };

export default function SightPage(): ReactNode {
  return <SightScreen />;
}

import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReviewScreen } from "@/components/review/ReviewScreen";

export const metadata: Metadata = { title: "Review" };

export default function ReviewPage(): ReactNode {
  return <ReviewScreen />;
}

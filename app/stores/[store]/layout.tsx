import type { ReactNode } from "react";
import { StoreFrame } from "@/components/store/StoreFrame";

export default function StoreLayout({ children }: { children: ReactNode }): ReactNode {
  return <StoreFrame>{children}</StoreFrame>;
}

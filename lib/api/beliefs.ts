import type { FindingKind, Store } from "@/lib/contract/shapes";
import type { Exposure } from "@/lib/memory/listing";
import type { FaultPlace } from "./references";

/** Something that Claude's memory holds, and that an open row of Review speaks against. */
export type Belief = {
  store: Pick<Store, "id" | "name">;
  row: string;
  kind: FindingKind;
  file: string;
  exposure: Exposure;
  /** The words at fault in their sentence, where the row names any. */
  said: Pick<FaultPlace, "before" | "words" | "after"> | null;
  reason: string;
  /** Otherwise it takes the user's own words. */
  hasFix: boolean;
};

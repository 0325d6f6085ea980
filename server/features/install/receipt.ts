import * as z from "zod";
import { type Format, readUnlessDamaged, writeStored } from "../../storage/stored-json";
import type { Workspace } from "../../storage/workspace";
import { placesOf } from "./places";

const whiteSpace = z.string().regex(/^\s*$/);

const schema = z.object({
  /** How many folders were made to hold the plugin, or the loose skill before it. */
  foldersMade: z.int().min(0).max(2).optional(),
  /** The rest is of an install from before the plugin. */
  footprint: z.object({ depth: z.int().min(0).max(2), inside: whiteSpace }).optional(),
  /** What a settings file with no JSON in it held. Null if there was no file. */
  blank: whiteSpace.nullable().optional(),
  /** Of the loose skill as it was written. */
  skillHash: z.string().optional(),
});

/** What an install did, so that an uninstall can take back that much and no more. */
export type InstallReceipt = z.infer<typeof schema>;

const RECEIPT: Format<InstallReceipt> = { name: "receipt", version: 1, schema };

export function readReceipt(workspace: Workspace): InstallReceipt {
  return readUnlessDamaged(placesOf(workspace).receipt, RECEIPT) ?? {};
}

export function writeReceipt(workspace: Workspace, receipt: InstallReceipt): void {
  writeStored(placesOf(workspace).receipt, RECEIPT, receipt);
}

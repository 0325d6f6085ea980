import type Anthropic from "@anthropic-ai/sdk";
import { APIError } from "@anthropic-ai/sdk";
import type { BetaDream } from "@anthropic-ai/sdk/resources/beta/dreams";
import type { BetaManagedAgentsMemoryVersion as Version } from "@anthropic-ai/sdk/resources/beta/memory-stores/memory-versions";
import { groupBy } from "@/lib/collections";
import type { HostedDream } from "@/lib/compare/views";
import { describeFailure, failure } from "@/lib/failure";
import { excessOf, LIMITS } from "@/lib/memory/limits";
import type { MemoryFile } from "@/lib/memory/note";
import { clip, formatNumber, listSome, squash } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { createClient, explain } from "../model/api-engine";
import type { ModelChoice } from "../model/engine";
import { readKey } from "../model/key";

// Reads a Managed Agents dream. Every call in this file is a GET.

type Sides = { before: MemoryFile[]; after: MemoryFile[]; remarks: string[] };

/** The most that the service gives with their content. */
const PAGE = { view: "full", limit: 20 } as const;
const MOST_ITEMS = 10 * LIMITS.notes;

async function everyItem<Item>(pages: AsyncIterable<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of pages)
    if (items.push(item) > MOST_ITEMS)
      throw failure("too-large", `The store lists more than ${formatNumber(MOST_ITEMS)} items, so it is not read.`);
  return items;
}

function toFile({ path, content }: { path?: string | null; content?: string | null }): MemoryFile {
  const text = typeof content === "string" && !excessOf(content) ? content : null;
  return { path: (path ?? "").replace(/^\//, ""), text, mtimeMs: 0 };
}

async function memoriesOf(
  { beta }: Anthropic,
  store: string,
): Promise<Anthropic.Beta.MemoryStores.BetaManagedAgentsMemory[]> {
  return (await everyItem(beta.memoryStores.memories.list(store, PAGE))).filter((item) => item.type === "memory");
}

async function readApart(client: Anthropic, dream: BetaDream, input: string, output: string): Promise<Sides> {
  const [before, after] = [await memoriesOf(client, input), await memoriesOf(client, output)];
  const since = (memories: typeof before, time: string | null): string[] =>
    memories.filter(({ updated_at }) => time && Date.parse(updated_at) > Date.parse(time)).map(({ path }) => path);
  const [newer, retouched] = [since(before, dream.created_at), since(after, dream.ended_at)];
  return {
    before: before.map(toFile),
    after: after.map(toFile),
    remarks: [
      newer.length > 0 &&
        `The input store has changed since the dream began (${listSome(newer)}). The output may lack that work.`,
      retouched.length > 0 &&
        `The output store has changed since the dream ended (${listSome(retouched)}). That shows here too.`,
    ].filter((remark) => remark !== false),
  };
}

/** The dream wrote over its input, so both sides are put together from the store's versions. */
async function readInPlace(client: Anthropic, dream: BetaDream, store: string): Promise<Sides> {
  const present = await memoriesOf(client, store);
  const versions = await everyItem(client.beta.memoryStores.memoryVersions.list(store, PAGE));
  const timeOf = ({ created_at }: Version): number => Date.parse(created_at);
  const lineages = groupBy(
    versions.sort((a, b) => timeOf(a) - timeOf(b)),
    ({ memory_id }) => memory_id,
  );
  const [began, ended] = [Date.parse(dream.created_at), Date.parse(dream.ended_at ?? "") || Number.POSITIVE_INFINITY];
  const isOfDream = ({ created_by: by }: Version): boolean =>
    by?.type === "session_actor" && by.session_id === dream.session_id;
  // A dream that was stopped may still finish its last writes.
  const isDuring = (version: Version): boolean =>
    isOfDream(version) || (timeOf(version) >= began && timeOf(version) <= ended);

  const sides: Sides = { before: [], after: [], remarks: [] };
  const unknown: string[] = [];
  const add = (side: MemoryFile[], version: Version | undefined): void => {
    if (version?.path && version.operation !== "deleted") side.push(toFile(version));
  };
  for (const [id, lineage] of lineages) {
    const [earlier, during] = [lineage.filter((each) => timeOf(each) < began).at(-1), lineage.filter(isDuring)];
    const [first, last] = [during[0], during.at(-1) ?? earlier];
    if (first && (earlier?.redacted_at || last?.redacted_at || (!earlier && first.operation !== "created"))) {
      unknown.push(during.findLast(({ path }) => path)?.path ?? earlier?.path ?? id);
      // Taken as unchanged, so that links to it still lead somewhere.
      add(sides.before, last);
    } else add(sides.before, earlier);
    add(sides.after, last);
  }
  // What has not been written for long may have no version left.
  for (const memory of present.filter(
    ({ id }) => !lineages.get(id)?.some((each) => timeOf(each) < began || isDuring(each)),
  ))
    if (Date.parse(memory.created_at) < began)
      for (const side of [sides.before, sides.after]) side.push(toFile(memory));

  const byOthers = versions.filter((version) => isDuring(version) && version.created_by && !isOfDream(version));
  sides.remarks = [
    "This dream updated its input in place, so the change is live already. Both sides were put together from the store's versions.",
    unknown.length > 0 &&
      `Not compared, as a version has expired or was redacted: ${listSome(unknown, unknown.length)}.`,
    byOthers.length > 0 &&
      `Others wrote to the store while the dream ran, and that shows here too: ${listSome(byOthers.map(({ path, memory_id }) => path ?? memory_id))}.`,
  ].filter((remark) => remark !== false);
  return sides;
}

async function read(client: Anthropic, id: string): Promise<Sides & { hosted: HostedDream }> {
  const dream = await client.beta.dreams.retrieve(id);
  if (dream?.type !== "dream")
    throw failure("model-failed", "The answer is not a dream. Check the base URL in Settings. Nothing was changed.");
  const { status, error } = dream;
  if (status === "pending" || status === "running")
    throw failure(
      "busy",
      `The dream ${id} is still ${status}, so its result is not whole. Try again when it has ended.`,
    );
  const cause = error ? ` (${clip(squash(maskSecrets(error.message)), 200).replace(/\.$/, "")})` : "";
  const ending = status === "failed" ? `failed${cause}` : status === "canceled" ? "was canceled" : "ended";
  const input = dream.inputs.find((each) => each.type === "memory_store")?.memory_store_id;
  const output = dream.outputs[0]?.memory_store_id;
  if (!input || !output)
    throw failure("not-found", `The dream ${id} ${ending} and left no output store, so there is nothing to compare.`);
  const sides = await (input === output ? readInPlace(client, dream, input) : readApart(client, dream, input, output));
  const unread = [...sides.before, ...sides.after].filter(({ text }) => text === null).map(({ path }) => path);
  if (status !== "completed") sides.remarks.unshift(`The dream ${ending}. This is only what it had written by then.`);
  if (unread.length > 0) sides.remarks.push(`Not compared, as there is no text that can be read: ${listSome(unread)}.`);
  return { ...sides, hosted: { id, status, input, output, isPreview: true } };
}

export async function readHostedDream(choice: ModelChoice, id: string): Promise<Sides & { hosted: HostedDream }> {
  if (!/^drm_[\w-]{1,100}$/.test(id))
    throw failure("wrong-call", `The id of a hosted dream starts with "drm_", and ${id} is none. Nothing was sent.`);
  const key = readKey(choice.keyFile);
  try {
    return await read(createClient(choice, key), id);
  } catch (error) {
    if (describeFailure(error).code !== "unexpected") throw error;
    if (!(error instanceof APIError))
      throw failure(
        "model-failed",
        "The API's answer was cut off, or not what the SDK describes. Nothing was changed.",
      );
    if (error.status === 404)
      throw failure(
        "not-found",
        `The API does not know the dream ${id}, or one of its stores. It may be deleted, or belong to another workspace than your key.`,
      );
    const { message } = explain(error, false, key);
    throw failure("model-failed", message.replace("Run it again to go on from here.", "Then try again."));
  }
}

import { loadIndex } from "@/lib/memory/index-load";
import { rowsFor } from "@/lib/patterns/graduate";
import { findPatterns } from "@/lib/patterns/patterns";
import { findStalled } from "@/lib/patterns/stalled";
import { PROJECTS_TO_GRADUATE } from "@/lib/patterns/thresholds";
import type { World } from "@/lib/patterns/world";
import { type OutsideFile, withOutside } from "@/lib/project/project";
import type { Sources } from "@/lib/proposals/verify";
import { count } from "@/lib/text/format";
import type { DreamRequest } from "../dream/run";
import { DREAMS, latestDream } from "../dream/saved";
import type { Report } from "../jobs/job";
import { readSettings } from "../settings";
import { saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import { readStore } from "../stores/read";
import { syncTranscripts } from "../transcripts/sync";
import { marksOf } from "./marks";
import { notesAsFiles, readWorld } from "./world";

/** Everything that an exemplar may quote, for the verifier. */
function sourcesOf({ projects, everywhere, logs }: World): Omit<Sources, "memory"> {
  const files = projects.flatMap((each) => [
    ...notesAsFiles(each.memory, each.notesAt),
    ...each.instructions,
    ...each.logs,
  ]);
  return {
    project: withOutside(
      null,
      [...files, ...everywhere, ...logs].map(({ path, text }): OutsideFile => ({ path, text, role: "sibling" })),
    ),
    turnsAt: (session, uuid) => projects.flatMap(({ conversations }) => conversations.turnsAt(session, uuid)),
  };
}

/** Reads all projects together, and saves what shows as a dream of the user's own CLAUDE.md. Returns its id. */
export async function runPatterns({ workspace, store, maxProposals }: DreamRequest, report: Report): Promise<string> {
  report({ phase: "gather", detail: "Looking for new conversations" });
  await syncTranscripts(workspace, report);
  const { world, problems } = readWorld(workspace, report);

  report({ phase: "consolidate", detail: `Comparing ${count(world.projects.length, "project")}` });
  const past = { earlier: latestDream(workspace, store.id)?.across?.patterns ?? [], markOf: marksOf(workspace, store) };
  const offers = findPatterns(world, past, maxProposals ?? readSettings(workspace).maxPatterns);
  const reading = readStore(store);
  const rows = rowsFor(offers, store.file ?? "", { memory: reading.memory, ...sourcesOf(world) });

  report({ phase: "prune", detail: "Saving", fraction: 1 });
  const few = world.projects.length < PROJECTS_TO_GRADUATE;
  const { size } = loadIndex("", reading.memory.indexPath);
  const run = newId();
  DREAMS.write(workspace, store.id, run, {
    run,
    time: world.now,
    store,
    snapshot: saveSnapshot(workspace, reading.states.values()),
    index: { before: size, after: size },
    notes: [],
    ...rows,
    notChecked: [
      ...problems,
      ...reading.problems,
      ...rows.notChecked,
      ...(few
        ? [
            `A preference is offered once ${PROJECTS_TO_GRADUATE} projects state it, and Claude Code has run in ${world.projects.length}.`,
          ]
        : []),
      "Meaning: a preference that is stated in quite different words, or in another language, in each project.",
    ],
    across: {
      projects: world.projects.length,
      patterns: offers.map(({ rule: _, ...pattern }) => pattern),
      stalled: findStalled(world),
    },
  });
  return run;
}

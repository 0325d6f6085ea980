import { setImmediate as nextTurn } from "node:timers/promises";
import fuzzysort, { type SnapshotKeys } from "fuzzysort";
import type { DirectoryServices, NoteEntry } from "@/lib/api/directory";
import type { Store } from "@/lib/contract";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { summaryOf, titleOf } from "@/lib/memory/note";
import { fold } from "@/lib/text/fold";
import { clip } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { readStore } from "../stores/read";
import { abbreviateHome } from "../workspace";
import type { Background } from "./background";
import type { Watcher } from "./watcher";

const MOST_NOTES = 30;
/** Below any good match of a name, on fuzzysort's scale of 0 to 1. */
const DESCRIPTION_SCORE = 0.5;
const OPEN_STORE_BONUS = 0.1;

type Card = { entry: NoteEntry; words: string };
type Catalogue = { version: number | undefined; cards: Card[]; names: SnapshotKeys<Card> };
type Listed = { background: Background; store: Store; isDemo: boolean };

function cardsOf(store: Store): Card[] {
  let memory: Memory;
  try {
    memory = readStore(store).memory;
  } catch {
    // Overview says why a store cannot be read, and the others can still be searched.
    return [];
  }
  const index = noteAt(memory, memory.indexPath);
  return [...(index ? [index] : []), ...memory.notes].map((note) => {
    const [title, summary] = note === index ? ["Index", ""] : [clip(titleOf(note), 120), clip(summaryOf(note), 300)];
    return {
      entry: { store: store.id, storeName: store.name, path: note.path, title, summary },
      words: fold(`${title} ${maskSecrets(note.path)} ${summary} ${store.name}`),
    };
  });
}

/** Names match loosely. A description is long enough to hold any few letters in order, so it must hold the words. */
function match({ cards, names }: Catalogue, query: string): Map<Card, number> {
  const words = fold(query).split(/\s+/);
  const described = cards.filter((card) => words.every((word) => card.words.includes(word)));
  const scores = new Map(described.map((card) => [card, DESCRIPTION_SCORE]));
  for (const { obj, score } of fuzzysort.go(query, names, { limit: 0, threshold: 0.3 }))
    scores.set(obj, Math.max(score, scores.get(obj) ?? 0));
  return scores;
}

export function createDirectoryServices(locateAll: () => Listed[], watcher: Watcher): DirectoryServices {
  const catalogues = new Map<string, Catalogue>();
  let listed: Listed[] | undefined;

  const catalogueOf = (store: Store, version: number | undefined): Catalogue => {
    const known = catalogues.get(store.id);
    if (known && version !== undefined && known.version === version) return known;
    const cards = cardsOf(store);
    const keys = [({ entry }: Card) => entry.title, ({ entry }: Card) => maskSecrets(entry.path)];
    const catalogue = { version, cards, names: fuzzysort.snapshot(cards, { keys }) };
    catalogues.set(store.id, catalogue);
    return catalogue;
  };

  return {
    listStores: () => {
      listed = locateAll();
      return listed.map(({ background, store, isDemo }) => ({
        id: store.id,
        name: store.name,
        location: isDemo ? "Demo" : abbreviateHome(store.projectDir ?? store.memoryDir, background.workspace.homeDir),
        isDemo,
      }));
    },
    findNotes: async (query, open) => {
      const versions = watcher.versions();
      const found: { entry: NoteEntry; score: number }[] = [];
      // The palette lists the stores as it opens, so a keystroke need not look for them again.
      for (const { store } of listed ?? locateAll()) {
        const catalogue = catalogueOf(store, versions[store.id]);
        const bonus = store.id === open ? OPEN_STORE_BONUS : 0;
        if (query.trim())
          for (const [{ entry }, score] of match(catalogue, query.trim())) found.push({ entry, score: score + bonus });
        await nextTurn();
      }
      const best = found.sort((a, b) => b.score - a.score).slice(0, MOST_NOTES);
      return { notes: best.map(({ entry }) => entry), total: found.length };
    },
  };
}

import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { note } from "@/lib/testing/memory";
import { storeOfFolder } from "../stores/target";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { createDirectoryServices } from "./directory";

const STORES = 12;

/** Each store takes `slowness` ms to read, as a large one would. */
function directoryOf({ slowness = 0, versions = {} } = {}) {
  const { homeDir, workspace } = scratchHome();
  const reads = [];
  const stores = Array.from({ length: STORES }, (_, at) => {
    const folder = writeFiles(join(homeDir, `s${at}`), { "kiln.md": note("kiln", "Fire it slowly.") });
    const store = { ...storeOfFolder(workspace, folder, null), projectDir: folder };
    // Reading a store begins by asking for its `file`.
    return Object.defineProperty(store, "file", {
      get: () => {
        if (reads.at(-1) === store.id) return;
        reads.push(store.id);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, slowness);
      },
    });
  });
  const listed = stores.map((store) => ({ background: { workspace }, store, isDemo: false }));
  const directory = createDirectoryServices(() => listed, { versions: () => versions });
  const findAll = (query) =>
    vi.waitUntil(
      async () => {
        const found = await directory.findNotes(query);
        return found.unreadStores === 0 && found;
      },
      { timeout: 20_000 },
    );
  return { directory, stores, reads, findAll };
}

test("a search answers from the stores read so far, the open one first, and others get their turn", async () => {
  const { directory, stores, reads, findAll } = directoryOf({ slowness: 60 });
  expect(directory.listStores()).toHaveLength(STORES);
  expect(reads).toEqual([]);
  const readAtTurns = new Set();
  const timer = setInterval(() => readAtTurns.add(reads.length), 1);
  onTestFinished(() => clearInterval(timer));

  const open = stores.at(-1).id;
  const [first] = await Promise.all(["kiln", "kil", "ki"].map((query) => directory.findNotes(query, open)));
  expect(first.unreadStores).toBeGreaterThan(0);
  expect(first.notes[0].store).toBe(open);
  expect((await findAll("kiln")).total).toBe(STORES);
  expect(reads).toHaveLength(STORES);
  expect(readAtTurns.size).toBeGreaterThanOrEqual(STORES - 1);
});

test("a store is read again when its version grows, or at each opening while it has none", async () => {
  const versions = {};
  const { directory, stores, findAll } = directoryOf({ versions });
  const [watched, unwatched] = stores;
  versions[watched.id] = 1;
  await findAll("glaze");
  for (const { memoryDir } of [watched, unwatched]) writeFiles(memoryDir, { "glaze.md": note("glaze", "Dip it.") });
  const holders = async () => (await findAll("glaze")).notes.map(({ store }) => store);
  directory.listStores();
  expect(await holders()).toEqual([unwatched.id]);
  versions[watched.id]++;
  expect(await holders()).toEqual([watched.id, unwatched.id]);
});

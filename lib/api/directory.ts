/** What the command palette can reach. Every text has its secrets masked. */

export type StoreEntry = { id: string; name: string; location: string; isDemo: boolean };

export type NoteEntry = { store: string; storeName: string; path: string; title: string; summary: string };

export type FoundNotes = {
  notes: NoteEntry[];
  total: number;
  /** The stores that are still being read. Asking again may find more until this is 0. */
  unreadStores: number;
};

export type DirectoryServices = {
  /** Reads no note, so it is quick however large the stores are. */
  listStores: () => StoreEntry[];
  /** The best notes of all stores, by title, file name and description. Those of the `open` store win a close call. */
  findNotes: (query: string, open?: string) => Promise<FoundNotes>;
};

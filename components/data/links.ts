import { queryString } from "./request";

export function reviewHref(store: string): string {
  return `/stores/${store}`;
}

/** One row of Review, which a narrow window then shows in place of the list. With `reword`, the editor opens on its words in that file. */
export function rowHref(store: string, row: string, reword?: string): string {
  return reviewHref(store) + queryString({ row, read: "1", reword });
}

export function noteHref(store: string, path?: string, line?: number): string {
  return `/stores/${store}/notes${queryString({ path, line: line?.toString() })}`;
}

export function claimsHref(store: string): string {
  return `/stores/${store}/notes/still-true`;
}

/** A note, with a place in the project's code open over it. */
export function codeHref(store: string, note: string, { path, line }: { path: string; line?: number }): string {
  return `/stores/${store}/notes${queryString({ path: note, code: path, at: line?.toString() })}`;
}

/** Where in a session a turn is: its uuid, or its time if it has none. */
export function placeOf(turn: { uuid: string | null; time: string }): string {
  return turn.uuid ?? turn.time;
}

export function conversationHref(store: string, session?: string, at?: string): string {
  return `/stores/${store}/conversations${queryString({ session, at })}`;
}

export function contextHref(store: string): string {
  return `/stores/${store}/context`;
}

export function recallHref(store: string): string {
  return `/stores/${store}/context/recall`;
}

export function historyHref(store: string, backup?: string): string {
  return `/stores/${store}/history${queryString({ backup })}`;
}

export function compareHref(store: string, open: { run?: string; from?: string; to?: string } = {}): string {
  return `/stores/${store}/history/compare${queryString(open)}`;
}

export const MODEL_SETTINGS_HREF = "/settings#model";

export const INSTALL_HREF = "/settings#install";

export function retiredHref(store: string): string {
  return `/stores/${store}/history/retired`;
}

export const SOURCES_HREF = "/settings#sources";

export function patternsHref(isDemo?: boolean, view?: string): string {
  return `/patterns${queryString({ demo: isDemo ? "1" : null, view })}`;
}

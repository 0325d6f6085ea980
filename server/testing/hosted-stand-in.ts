import { once } from "node:events";
import { createServer } from "node:http";
import { hashOf } from "../storage/blobs";
import { DUMMY_KEY } from "./stand-in";

// The reading half of the dreams and memory stores API on loopback, in the shapes that the SDK's types describe.

export const HOSTED_ID = "drm_01";
const BEGAN = "2026-05-02T10:00:00Z";
export const ENDED = "2026-05-02T10:20:00Z";
export const EARLIER = "2026-05-01T08:00:00Z";

const LARGEST_FULL_PAGE = 20;

const sized = (content) => ({
  content,
  content_sha256: content && hashOf(content),
  content_size_bytes: content && Buffer.byteLength(content),
});

export function memoriesOf(store, files, time = EARLIER) {
  return Object.entries(files).map(([path, content]) => ({
    type: "memory",
    id: `mem_${path}`,
    memory_store_id: store,
    memory_version_id: `memver_${path}`,
    path: `/${path}`,
    created_at: time,
    updated_at: time,
    ...sized(content),
  }));
}

export function versionOf(path, operation, content, time, more = {}) {
  const by =
    time === EARLIER ? { type: "user_actor", user_id: "user_01" } : { type: "session_actor", session_id: "sesn_01" };
  const ids = { id: `memver_${path}${time}`, memory_id: `mem_${path}`, memory_store_id: "memstore_in" };
  return {
    type: "memory_version",
    ...ids,
    operation,
    path: `/${path}`,
    created_at: time,
    created_by: by,
    redacted_at: null,
    ...sized(content),
    ...more,
  };
}

/** A dream that read the files `before` and wrote the files `after` to a new store. */
export function hostedDream(before, after, changes = {}) {
  const dream = {
    type: "dream",
    id: HOSTED_ID,
    status: "completed",
    created_at: BEGAN,
    ended_at: ENDED,
    archived_at: null,
    error: null,
    inputs: [
      { type: "sessions", session_ids: ["sesn_00"] },
      { type: "memory_store", memory_store_id: "memstore_in" },
    ],
    outputs: [{ type: "memory_store", memory_store_id: "memstore_out" }],
    output_behavior: { type: "create_new" },
    instructions: null,
    model: { id: "a-model" },
    session_id: "sesn_01",
    usage: { input_tokens: 1, output_tokens: 1, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 },
    ...changes,
  };
  const lists = {
    "memstore_in/memories": memoriesOf("memstore_in", before),
    "memstore_out/memories": memoriesOf("memstore_out", after, ENDED),
  };
  return { dream, lists };
}

/** `world.fail(url)` may give a status to answer with. */
export async function startHostedStandIn(world) {
  const requests = [];
  const answer = ({ method, headers }, url) => {
    const refuse = (status, type) => [status, { type: "error", error: { type, message: `The stand-in says ${type}` } }];
    const isDream = url.pathname.startsWith("/v1/dreams/");
    if (method !== "GET") return refuse(405, "invalid_request_error");
    if (headers.authorization !== `Bearer ${DUMMY_KEY}`) return refuse(401, "authentication_error");
    if (!(isDream ? /dreaming-/ : /agent-memory-|managed-agents-/).test(headers["anthropic-beta"] ?? ""))
      return refuse(400, "invalid_request_error");
    if (world.fail?.(url)) return refuse(world.fail(url), "api_error");
    if (url.pathname === `/v1/dreams/${world.dream.id}`) return [200, world.dream];
    const items = world.lists[url.pathname.replace("/v1/memory_stores/", "")];
    if (!items) return refuse(404, "not_found_error");
    const { view, limit = LARGEST_FULL_PAGE, page = "page_0" } = Object.fromEntries(url.searchParams);
    const start = Number(page.slice("page_".length));
    const end = start + Math.min(Number(limit), LARGEST_FULL_PAGE);
    const data = items.slice(start, end).map((item) => (view === "full" ? item : { ...item, content: null }));
    return [200, { data, next_page: end < items.length ? `page_${end}` : null }];
  };
  const server = createServer((request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    requests.push({ method: request.method, path: url.pathname });
    const [status, body] = answer(request, url);
    response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

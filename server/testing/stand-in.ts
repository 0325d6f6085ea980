import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

// A Messages API on loopback, for the real SDK to talk to.

export const DUMMY_KEY = ["not", "a", "real", "key"].join("-");

export const EMPTY_ANSWERS = {
  sift: { marks: [] },
  review: { lookups: [], changes: [], confirmed: [], falseAlarms: [] },
  gaps: { notes: [] },
  audit: { marks: [] },
  probe: { ok: true },
  preferences: { preferences: [] },
  quiz: { questions: [] },
  answer: { action: "answer", path: "", answer: "" },
  grade: { reason: "", grade: "wrong" },
};

const tokensOf = (text) => Math.ceil(text.length / 4);

/** A prompt as a responder sees it. `idOf` gives the id of the turn or the source that holds some words. */
export function readPrompt(instructions, text, followUps = []) {
  const tags = [...text.matchAll(/<dp:(user|claude|source) id="([^"]+)">([\s\S]*?)<\/dp:\1>/g)].map(
    ([, tag, id, words]) => ({ tag, id, words }),
  );
  return {
    job: /## Your job: (?:fill )?(\w+)/.exec(instructions)?.[1] ?? "probe",
    text,
    followUps,
    tags,
    idOf: (words) => tags.find((tag) => tag.words.includes(words))?.id ?? "T999",
    judges: [...(/<dp:to-judge>[\s\S]*<\/dp:to-judge>/.exec(text)?.[0] ?? "").matchAll(/<dp:note id="([^"]+)"/g)].map(
      ([, id]) => id,
    ),
  };
}

function usageOf({ system, messages, output_config }, cached) {
  const [first] = messages[0].content;
  const schema = JSON.stringify(output_config.format.schema);
  const prefix = first.cache_control ? schema + system + first.text : "";
  const all = tokensOf(schema + system + messages.flatMap(({ content }) => content.map(({ text }) => text)).join(""));
  const field = cached.has(prefix) ? "cache_read_input_tokens" : "cache_creation_input_tokens";
  cached.add(prefix);
  return { input_tokens: all - tokensOf(prefix), [field]: tokensOf(prefix), output_tokens: 1 };
}

async function stream(response, body, reply, usage) {
  const event = (type, fields) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  const message = {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: body.model,
    content: [],
    stop_reason: null,
    usage,
  };
  event("message_start", { message });
  event("content_block_start", { index: 0, content_block: { type: "thinking", thinking: "", signature: "" } });
  event("content_block_stop", { index: 0 });
  event("content_block_start", { index: 1, content_block: { type: "text", text: "" } });
  event("content_block_delta", { index: 1, delta: { type: "text_delta", text: reply.raw } });
  await reply.until;
  if (reply.cut) return response.write("", () => response.destroy());
  if (reply.streamError) event("error", { error: { type: reply.streamError, message: "Overloaded" } });
  else {
    event("content_block_stop", { index: 1 });
    const output_tokens = Math.min(body.max_tokens, reply.outputTokens ?? tokensOf(reply.raw));
    event("message_delta", { delta: { stop_reason: reply.stop ?? "end_turn" }, usage: { output_tokens } });
    event("message_stop");
  }
  response.end();
}

/**
 * `respond` is given each prompt. It returns `{ answer }`, nothing for an empty answer, `{ raw }` for any text, or
 * `{ status, message }`. `stop`, `cut`, `streamError` and `until` (a promise) shape the stream.
 */
export async function startStandIn(respond = () => {}) {
  const standIn = { respond, requests: [] };
  const cached = new Set();
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await readText(request));
    const said = body.messages
      .filter(({ role }) => role === "user")
      .map(({ content }) => content.map(({ text }) => text).join("\n"));
    const prompt = { ...readPrompt(body.system, said.join("\n"), said.slice(1)), body, headers: request.headers };
    standIn.requests.push(prompt);
    const isKnown = request.headers.authorization === `Bearer ${DUMMY_KEY}`;
    const reply = isKnown
      ? (await standIn.respond(prompt)) || {}
      : { status: 401, message: `invalid key: ${request.headers.authorization}` };
    if (reply.status) {
      response.writeHead(reply.status, { "content-type": "application/json", "retry-after-ms": "1" });
      return response.end(JSON.stringify({ type: "error", error: { type: "error", message: reply.message ?? "No" } }));
    }
    const raw = JSON.stringify({ ...EMPTY_ANSWERS[prompt.job], ...reply.answer });
    await stream(response, body, { raw, ...reply }, usageOf(body, cached));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(standIn, {
    url: `http://127.0.0.1:${server.address().port}`,
    asked: (job) => standIn.requests.filter((request) => request.job === job),
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  });
}

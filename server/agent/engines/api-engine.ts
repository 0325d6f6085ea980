import { setTimeout as sleep } from "node:timers/promises";
import { Anthropic, APIConnectionError, APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import { EnvHttpProxyAgent, fetch } from "undici";
import { describeFailure } from "@/lib/contract/failure";
import type { Usage } from "@/lib/model/prices";
import { jsonSchemaOf, type Tool } from "@/lib/model/tool";
import { REDACTED } from "@/lib/text/secrets";
import { estimateTokens } from "@/lib/text/tokens";
import {
  type Allowance,
  brief,
  type Engine,
  type FaultKind,
  fault,
  faultOfStatus,
  type ModelChoice,
  type ModelRequest,
} from "./engine";
import { readKey } from "./key";

const STOP_FAULTS: Partial<Record<Anthropic.StopReason, FaultKind>> = {
  refusal: "refusal",
  max_tokens: "max-tokens",
  model_context_window_exceeded: "too-long",
  schema_enforcement_failed: "not-json",
};

/** An error that arrives inside a stream has a type and no status. */
const STREAM_STATUSES: Record<string, number> = { overloaded_error: 529, api_error: 500, rate_limit_error: 429 };
/** The SDK retries only what fails before the stream has begun. */
const STREAM_RETRY_DELAYS_MS = [500, 2000];
const LAST_TURN = "Your next reply is the last. Hand in what you have.";

function usageOf({
  input_tokens,
  cache_creation_input_tokens,
  cache_read_input_tokens,
  output_tokens,
}: Anthropic.Usage): Usage {
  return {
    input: input_tokens ?? 0,
    cacheWrite: cache_creation_input_tokens ?? 0,
    cacheRead: cache_read_input_tokens ?? 0,
    output: output_tokens ?? 0,
  };
}

function openingOf({ context, text }: ModelRequest): Anthropic.MessageParam {
  const shared: Anthropic.TextBlockParam[] = context.text
    ? [{ type: "text", text: context.text, ...(context.isShared && { cache_control: { type: "ephemeral" } }) }]
    : [];
  return { role: "user", content: [...shared, { type: "text", text }] };
}

function paramsOf(
  { instructions, schema, tools = [], effort }: ModelRequest,
  sendsEffort: boolean,
): Omit<Anthropic.MessageStreamParams, "model" | "messages" | "max_tokens"> {
  const definitions = tools.map(({ name, description, input }) => ({
    name,
    description,
    input_schema: jsonSchemaOf(input, "input") as Anthropic.Tool.InputSchema,
  }));
  return {
    system: instructions,
    // Each turn repeats all before it, so the cache is kept up to the last block.
    ...(tools.length > 0 && { tools: definitions, cache_control: { type: "ephemeral" } }),
    // The schema alone: the SDK's own parser would hide why an answer was cut short.
    output_config: { ...(sendsEffort && { effort }), ...(schema && { format: { type: "json_schema", schema } }) },
  };
}

async function resultOf(
  { id, name, input }: Anthropic.ToolUseBlock,
  tools: Tool[] = [],
): Promise<Anthropic.ToolResultBlockParam> {
  const { text, isError } = (await tools.find((tool) => tool.name === name)?.call(input)) ?? {
    text: "There is no such tool.",
    isError: true,
  };
  return { type: "tool_result", tool_use_id: id, content: text, ...(isError && { is_error: true }) };
}

export function explain(error: unknown, hasStarted: boolean, key: string): Error {
  const said = (error instanceof APIError && error.apiMessage) || describeFailure(error).message;
  const detail = brief(said.replaceAll(key, REDACTED));
  if (error instanceof APIConnectionTimeoutError) return fault("timeout");
  if (error instanceof APIError && JSON.stringify(error.error ?? "").includes("enforced_spend_limit_reached"))
    return fault("spend-limit", detail);
  const status = error instanceof APIError ? (error.status ?? STREAM_STATUSES[error.type ?? ""]) : undefined;
  if (status) return faultOfStatus(status, detail);
  if (hasStarted) return fault("cut-stream");
  return error instanceof APIConnectionError ? fault("unreachable") : fault("unreachable", detail);
}

export function createClient({ baseUrl, timeoutSeconds }: ModelChoice, apiKey: string): Anthropic {
  const timeout = timeoutSeconds * 1000;
  return new Anthropic({
    apiKey,
    authToken: null,
    // The SDK adds the version, which other clients want in the address.
    baseURL: baseUrl.replace(/\/v1\/*$/, ""),
    // Node's own fetch knows no HTTPS_PROXY or NO_PROXY.
    fetch: fetch as unknown as typeof globalThis.fetch,
    fetchOptions: { dispatcher: new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 }) } as never,
    timeout,
    streamIdleTimeout: timeout,
    logLevel: "off",
    openTelemetry: false,
  });
}

export function createApiEngine(choice: ModelChoice): Engine {
  const { model, keyFile } = choice;
  const apiKey = readKey(keyFile);
  const client = createClient(choice, apiKey);
  /** A cache entry can be read only once the answer that wrote it has begun. */
  const warming = new Map<string, Promise<void>>();
  let sendsEffort = true;

  type Turn = { request: ModelRequest; messages: Anthropic.MessageParam[]; onStart: () => void };

  /** Null where the same request is worth sending again. */
  const attempt = async (
    { request, messages, onStart }: Turn,
    { mostTokens, onUsage }: Allowance,
    mayRetry: boolean,
  ): Promise<Anthropic.Message | null> => {
    let [hasStarted, characters] = [false, 0];
    const withEffort = sendsEffort;
    const params = { ...paramsOf(request, withEffort), model, messages, max_tokens: mostTokens };
    const stream = client.messages.stream(params, { signal: request.signal });
    stream.on("streamEvent", (event, { usage }) => {
      hasStarted = true;
      onStart();
      if (event.type === "content_block_delta") characters += JSON.stringify(event.delta).length - 32;
      // The real count comes with the last event.
      const isCounted = event.type === "message_delta" || event.type === "message_stop";
      onUsage({ ...usageOf(usage), ...(!isCounted && { output: Math.max(0, Math.round(characters / 4)) }) });
    });
    const message = await stream.finalMessage().catch((error: unknown) => {
      request.signal.throwIfAborted();
      // Not every model takes an effort.
      const isOfEffort =
        withEffort && error instanceof APIError && error.status === 400 && /\beffort\b/.test(error.message);
      if (isOfEffort) sendsEffort = false;
      const isOverloaded =
        error instanceof APIError && !error.status && (STREAM_STATUSES[error.type ?? ""] ?? 0) >= 500;
      if (mayRetry && (isOfEffort || isOverloaded)) return null;
      throw explain(error, hasStarted, apiKey);
    });
    const stopFault = message?.stop_reason && STOP_FAULTS[message.stop_reason];
    if (stopFault) throw fault(stopFault);
    return message;
  };

  const send = async (turn: Turn, [delay, ...later]: number[]): Promise<Anthropic.Message> => {
    const { request, messages } = turn;
    const tokens = {
      input: estimateTokens(JSON.stringify([paramsOf(request, false), messages])),
      answer: request.answerTokens,
    };
    const message = await request.pay(tokens, (allowance) => attempt(turn, allowance, delay !== undefined));
    if (message) return message;
    await sleep(delay, undefined, { signal: request.signal }).catch(() => request.signal.throwIfAborted());
    return send(turn, later);
  };

  return async (request) => {
    const prefix = request.instructions + request.context.text;
    let onStart = (): void => {};
    if (warming.has(prefix)) await warming.get(prefix);
    else if (request.context.isShared)
      warming.set(
        prefix,
        new Promise((resolve) => {
          onStart = resolve;
        }),
      );
    const messages = [openingOf(request)];
    for (let left = request.mostTurns ?? 1; ; left--) {
      const { content, model: author } = await send({ request, messages, onStart }, STREAM_RETRY_DELAYS_MS).finally(
        onStart,
      );
      const results: Anthropic.ContentBlockParam[] = [];
      for (const block of content) if (block.type === "tool_use") results.push(await resultOf(block, request.tools));
      if (results.length === 0)
        return { model: author, text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
      if (left <= 1 || request.isDone?.()) return { model: author, text: "" };
      if (left === 2) results.push({ type: "text", text: LAST_TURN });
      messages.push({ role: "assistant", content }, { role: "user", content: results });
    }
  };
}

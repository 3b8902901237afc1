import {
  createMcpHandler,
  INVALID_REQUEST,
  isInitializeRequest,
  PARSE_ERROR,
  readRequestBody,
} from "@modelcontextprotocol/server";
import { isNestedTooDeep, NESTING_LIMIT } from "../../base/nesting.ts";
import type { Locale, Runtime } from "../../runtime/index.ts";
import { keepRecent } from "./recent.ts";
import { createServer, serverSettings, showsForms } from "./server.ts";
import { rpcError, Sessions } from "./sessions.ts";
import { ToolRunner, type ToolRunnerOptions } from "./tool-runner.ts";

const MAX_BODY_BYTES = 64 * 1024;
const MAX_USERS = 10_000;
const REFUSED = -32000;

export interface McpHandlerOptions<Data> extends Pick<ToolRunnerOptions<Data>, "agent" | "now"> {
  /** Lets any process that shares it take a person's answer. Default: a random one. */
  secret?: string;
  /** The sites whose pages may call, such as `https://shop.example`. Default: none. */
  origins?: readonly string[];
  /** Gets the details of failures, which the client never does. Default: standard error. */
  onError?(error: unknown): void;
}

export interface McpHandler<Context = unknown> {
  /** `user` is who your own check of the request's token says it is, and `context` is as in `runtime.open`. */
  fetch(
    request: Request,
    caller: { user: string; context?: Context; language?: string; locale?: Locale },
  ): Promise<Response>;
  /** Ends the sessions of 2025 clients. */
  close(): Promise<void>;
}

/** Serves an agent's tools over Streamable HTTP. */
export function mcpHandler<Data, Context = unknown>(
  runtime: Runtime<Data, Context>,
  options: McpHandlerOptions<Data> = {},
): McpHandler<Context> {
  const { agent, now, origins = [] } = options;
  const settings = serverSettings(options);
  const sessions = new Sessions();
  /** Least recently used first. */
  const runners = new Map<string, ToolRunner<Data>>();

  function runnerFor(user: string, context: unknown, language: string): ToolRunner<Data> {
    const key = JSON.stringify([language, user, context]);
    const runner = runners.get(key) ?? new ToolRunner(runtime, { user, context, language, agent, now });
    keepRecent(runners, key, runner, MAX_USERS);
    return runner;
  }

  return {
    async fetch(request, { user, context, language, locale }) {
      // One id in two contexts may be two people.
      const owner = JSON.stringify([user, context]);
      const origin = request.headers.get("origin");
      if (origin !== null && !origins.includes(origin)) return rpcError(403, REFUSED, "That origin is not allowed");
      const session = request.headers.get("mcp-session-id");
      if (session && request.method === "DELETE") return sessions.resume(session, owner, request, undefined);
      // We never speak first, so there is no stream to GET.
      if (request.method !== "POST") return rpcError(405, REFUSED, "Method not allowed", { allow: "POST, DELETE" });

      const parsedBody = await readMessage(request);
      if (parsedBody instanceof Response) return parsedBody;
      if (session) return sessions.resume(session, owner, request, parsedBody);
      const server = () =>
        createServer(runnerFor(user, context, runtime.languages.get(language ?? locale).code), settings);
      if (isInitializeRequest(parsedBody) && showsForms(parsedBody.params.capabilities))
        return sessions.start(server(), owner, request, parsedBody);
      return createMcpHandler(server, { maxSubscriptions: 0 }).fetch(request, { parsedBody });
    },
    close: () => sessions.close(),
  };
}

/** One message a request: a batch would get many calls past a rate limit. */
async function readMessage(request: Request): Promise<unknown> {
  const body = await readRequestBody(request, MAX_BODY_BYTES);
  if (body.tooLarge) return rpcError(413, REFUSED, `The body may hold at most ${MAX_BODY_BYTES} bytes`);
  if (isNestedTooDeep(body.text)) return rpcError(400, INVALID_REQUEST, `The body ${NESTING_LIMIT}`);
  try {
    const message: unknown = JSON.parse(body.text);
    return Array.isArray(message) ? rpcError(400, INVALID_REQUEST, "Send one message a request") : message;
  } catch {
    return rpcError(400, PARSE_ERROR, "The body is not JSON");
  }
}

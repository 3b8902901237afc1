// The protocol. A question is an `input_required` result, which the SDK turns into an elicitation request for a
// 2025 client, so one handler serves both versions of the protocol.
import { createHash, randomBytes } from "node:crypto";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  createRequestStateCodec,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Language } from "../../lang/language.ts";
import { IDENTITY } from "../identity.ts";
import { callOf, offeredBy, servedTool } from "./offer.ts";
import type { ProposalRef, ToolResult } from "./result.ts";
import type { ToolRunner } from "./tool-runner.ts";

/** How long a person has to answer. The proposal has its own expiry, which the runtime checks. */
const ANSWER_SECONDS = 15 * 60;
const CONSENT = "consent";
const INSTRUCTIONS =
  "The user is already signed in. Call an action at once: the user is shown a recap and asked to confirm it. " +
  'Say that something is done only if the result\'s status is "done".';

interface ServerSettings {
  /** Signs the state that a client holds between the two rounds of a call. */
  key: Uint8Array;
  onError(error: unknown): void;
}

export function serverSettings({ secret, onError }: { secret?: string; onError?(error: unknown): void }) {
  return {
    key: secret ? createHash("sha256").update(`guichet mcp state\0${secret}`).digest() : randomBytes(32),
    onError: onError ?? ((error) => console.error("guichet: an MCP call failed:", error)),
  } satisfies ServerSettings;
}

export function createServer<Data>(runner: ToolRunner<Data>, { key, onError }: ServerSettings): Server {
  const bind = () => JSON.stringify([runner.agent.name, runner.user, runner.context]);
  const codec = createRequestStateCodec<ProposalRef>({ key, bind, ttlSeconds: ANSWER_SECONDS });
  const server = new Server(IDENTITY, {
    capabilities: { tools: {} },
    instructions: INSTRUCTIONS,
    requestState: { verify: codec.verify },
    inputRequired: { roundTimeoutMs: ANSWER_SECONDS * 1000 },
  });

  server.setRequestHandler("tools/list", () => ({
    tools: offeredBy(runner.agent).map(({ name, description, parameters, readOnly }) => ({
      name,
      description,
      inputSchema: parameters as Tool["inputSchema"],
      annotations: { readOnlyHint: readOnly },
    })),
  }));

  server.setRequestHandler("tools/call", async ({ params }, context) => {
    if (!servedTool(runner.agent, params.name)) throw invalid("There is no such tool.");
    const { signal, envelope, inputResponses, requestState } = context.mcpReq;
    const call = callOf(runner.agent, params.name, params.arguments);
    const ref = requestState<ProposalRef>();
    if (ref && ref.fingerprint !== runner.fingerprint(call)) throw invalid("That requestState is another call's.");

    const canAsk = showsForms(
      Reflect.get(envelope ?? {}, CLIENT_CAPABILITIES_META_KEY) ?? server.getClientCapabilities(),
    );
    const answer = inputResponse(inputResponses, CONSENT);
    const isAnswer = ref !== undefined && canAsk && answer.kind === "elicit";
    const isAccepted = isAnswer && answer.action === "accept" && answer.content?.confirm === true;
    const running = isAnswer ? runner.answer(ref, isAccepted) : runner.call(call, { canAsk, signal });
    const state = await running.catch((error: unknown) => {
      onError(error);
      throw new ProtocolError(ProtocolErrorCode.InternalError, "Something went wrong on our side.");
    });

    if (state.status !== "question") return resultOf(state);
    return inputRequired({
      inputRequests: { [CONSENT]: consentForm(state.recap, runner.language) },
      requestState: await codec.mint(state.ref, context),
    });
  });
  return server;
}

const elicits = z.object({ elicitation: z.object({ form: z.unknown().optional(), url: z.unknown().optional() }) });

/** A client that declares elicitation and names no mode means forms. */
export function showsForms(capabilities: unknown): boolean {
  const modes = elicits.safeParse(capabilities).data?.elicitation;
  return modes !== undefined && (modes.form !== undefined || modes.url === undefined);
}

/** It has a box to tick, since some clients accept an empty form without showing it. */
function consentForm(recap: string, language: Language) {
  return inputRequired.elicit({
    message: recap,
    requestedSchema: {
      type: "object",
      properties: { confirm: { type: "boolean", title: language.phrases.mcp.iConfirm } },
      required: ["confirm"],
    },
  });
}

function resultOf(result: ToolResult): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(result) }],
    structuredContent: result,
    isError: "code" in result || result.status === "unknown",
  };
}

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

// What a provider sends back, in one shape whatever its quirks.
import type {
  LanguageModelV3,
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3GenerateResult,
  SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import { isDeeperThan, isRecord, type Json } from "../json.ts";

/** Any AI SDK language model. Version 4 of their specification differs from 3 in nothing that we send or read. */
export type Model =
  | LanguageModelV3
  | {
      readonly specificationVersion: "v4";
      readonly provider: string;
      readonly modelId: string;
      doGenerate(options: never): PromiseLike<unknown>;
      doStream(options: never): PromiseLike<unknown>;
    };

export type RawReply = Pick<LanguageModelV3GenerateResult, "content" | "finishReason" | "usage">;

/** `meta` is the provider's own, such as a signature. It goes back untouched, within one stretch of history. */
type Meta = { meta?: SharedV3ProviderMetadata };
export type ToolCall = Meta & { type: "call"; id: string; tool: string; args: Json; unreadable?: string };
export type Part = ToolCall | (Meta & { type: "text" | "reasoning"; text: string });

/** `input` is the whole prompt; the two cache counts are parts of it. */
export type Usage = { input: number; output: number; cacheRead: number; cacheWrite: number; estimated?: true };

export type Reply = {
  parts: Part[];
  stop: "finished" | "paused" | "cut_short" | "refused";
  /** The provider's own word for it. */
  rawStop: string | undefined;
  usage: Usage;
};

/** Clean endings that some compatible servers name in their own way. */
const OTHER_CLEAN_STOPS = new Set(["end_turn", "stop_sequence", "eos", "eos_token", "tool_call", "tool_use"]);
const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;
const MAX_STORED_DEPTH = 64;
const MAX_UNREADABLE_CHARS = 500;
const CHARS_PER_TOKEN = 3.5;

export function estimateTokens(chars: number): number {
  return Math.ceil(chars / CHARS_PER_TOKEN);
}

export function charsIn(tokens: number): number {
  return Math.floor(tokens * CHARS_PER_TOKEN);
}

interface ReplyContext {
  isIdTaken(id: string): boolean;
  newId(): string;
  promptTokens: number;
}

export function toReply({ content, finishReason, usage }: RawReply, context: ReplyContext): Reply {
  const parts: Part[] = [];
  for (const part of content) {
    const meta = part.providerMetadata;
    if (part.type === "text" || part.type === "reasoning") parts.push({ type: part.type, text: part.text, meta });
    if (part.type !== "tool-call" || part.providerExecuted) continue;
    // A provider may have signed its id, so it stays if it is usable. Otherwise the call gets one of ours.
    const given = part.toolCallId ?? "";
    const usable =
      PORTABLE_CALL_ID.test(given) && !context.isIdTaken(given) && !callsOf({ parts }).some(({ id }) => id === given);
    parts.push({
      type: "call",
      id: usable ? given : context.newId(),
      tool: part.toolName,
      meta,
      ...readArguments(part),
    });
  }

  const { inputTokens, outputTokens } = usage;
  const counted: Usage = {
    input: inputTokens.total ?? context.promptTokens,
    output: outputTokens.total ?? estimateTokens(JSON.stringify(parts).length),
    cacheRead: inputTokens.cacheRead ?? 0,
    cacheWrite: inputTokens.cacheWrite ?? 0,
  };
  if (inputTokens.total === undefined || outputTokens.total === undefined) counted.estimated = true;
  return { parts, stop: stopOf(finishReason), rawStop: finishReason.raw, usage: counted };
}

/** An ending that we do not know is not trusted: the reply may be incomplete. */
function stopOf({ unified, raw = "" }: LanguageModelV3FinishReason): Reply["stop"] {
  if (raw === "pause_turn") return "paused";
  if (unified === "content-filter") return "refused";
  if (raw === "schema_enforcement_failed") return "cut_short";
  return unified === "stop" || unified === "tool-calls" || OTHER_CLEAN_STOPS.has(raw) ? "finished" : "cut_short";
}

function readArguments({
  input,
}: Extract<LanguageModelV3Content, { type: "tool-call" }>): Pick<ToolCall, "args" | "unreadable"> {
  const text = typeof input === "string" ? input.trim() : JSON.stringify(input ?? {});
  try {
    const args: Json = JSON.parse(text || "{}") ?? {};
    if (isRecord(args) && !isDeeperThan(args, MAX_STORED_DEPTH)) return { args };
  } catch {
    // The call is answered with an error, below.
  }
  return { args: {}, unreadable: text.slice(0, MAX_UNREADABLE_CHARS) };
}

export function callsOf({ parts }: Pick<Reply, "parts">): ToolCall[] {
  return parts.filter((part) => part.type === "call");
}

export function textOf({ parts }: Pick<Reply, "parts">): string {
  return withoutThinking(parts.map((part) => (part.type === "text" ? part.text : "")).join("")).trim();
}

/** Some local servers leave a model's reasoning in its text. */
function withoutThinking(text: string): string {
  return text.replace(/<think>[\s\S]*?(?:<\/think>|$)/g, "");
}

/** As the journal and the price list name it. */
export function nameOf(model: Model): string {
  return `${model.provider.split(".")[0]}:${model.modelId}`;
}

// Reads a Chat Completions reply, whole or in chunks. Compatible servers bend its format, so no field is taken on trust.
import type {
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
} from "@ai-sdk/provider";
import { errorMessageIn } from "./errors.ts";
import { NO_REPLY, type ReasoningField } from "./messages.ts";
import { mayBeCall, writtenCall } from "./written-call.ts";

interface WireCall {
  id?: unknown;
  index?: unknown;
  function?: { name?: unknown; arguments?: unknown } | null;
  extra_content?: { google?: { thought_signature?: unknown } } | null;
}

interface WireMessage {
  content?: unknown;
  refusal?: unknown;
  reasoning_content?: unknown;
  reasoning?: unknown;
  tool_calls?: WireCall[] | null;
}

interface WireUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  prompt_tokens_details?: { cached_tokens?: unknown; cache_write_tokens?: unknown } | null;
  completion_tokens_details?: { reasoning_tokens?: unknown } | null;
}

interface WireReply {
  object?: unknown;
  error?: unknown;
  choices?: { message?: WireMessage | null; delta?: WireMessage | null; finish_reason?: unknown }[] | null;
  usage?: WireUsage | null;
}

interface PartialCall {
  /** Its name in the parts that we emit: the server's id, if that came with the first fragment. */
  id: string;
  wireId: string;
  index: unknown;
  name: string;
  text: string;
  signature: string;
}

type Ending = Pick<LanguageModelV3GenerateResult, "finishReason" | "usage">;

const FINISHES = new Map<string, LanguageModelV3FinishReason["unified"]>([
  ["stop", "stop"],
  ["length", "length"],
  ["content_filter", "content-filter"],
  ["tool_calls", "tool-calls"],
  ["function_call", "tool-calls"],
]);

const textIn = (value: unknown) => (typeof value === "string" ? value : "");
const countIn = (value: unknown) => (typeof value === "number" && value >= 0 ? value : undefined);

/** Emits a stream part for each piece as it is read, so that whoever waits for the first token sees it at once. */
export class ReplyReader {
  readonly #emit: (part: LanguageModelV3StreamPart) => void;
  readonly #calls: PartialCall[] = [];
  readonly #reasoningFields = new Set<ReasoningField>();
  /** The text so far, kept back for as long as it could be a call or `NO_REPLY`. */
  #held: string | undefined = "";
  #hasText = false;
  #hasEmptyReasoning = false;
  #hasMessage = false;
  #hasRefused = false;
  #finish = "";
  #usage: WireUsage | undefined;

  constructor(emit: (part: LanguageModelV3StreamPart) => void) {
    this.#emit = emit;
  }

  /** Reads a whole reply, or one chunk of a stream. */
  read(json: string): void {
    const { object, error, choices, usage }: WireReply = JSON.parse(json);
    // A server can fail after it has answered 200.
    if (error || object === "error") throw new Error(errorMessageIn(json) ?? "the model's server failed");
    this.#usage = usage ?? this.#usage;
    const [choice] = choices ?? [];
    this.#finish = textIn(choice?.finish_reason) || this.#finish;
    const message = choice?.delta ?? choice?.message;
    if (!message) return;
    this.#hasMessage = true;

    // Some servers fill both fields with the same words.
    const field = textIn(message.reasoning_content) ? "reasoning_content" : "reasoning";
    this.#readReasoning(field, textIn(message[field]));
    if (message.reasoning_content === "") this.#hasEmptyReasoning = true;
    this.#readContent(message.content);
    this.#readContent(message.refusal);
    if (message.refusal) this.#hasRefused = true;
    for (const call of message.tool_calls ?? []) this.#readCall(call, message === choice?.delta);
  }

  /** Emits the finished calls. They come only here, since a stream can add to any of them until it ends. */
  end(): Ending {
    if (!this.#hasMessage && !this.#finish) throw new Error("the model's answer holds no message");
    this.#releaseText();
    // DeepSeek needs even empty reasoning sent back. That is emitted last, so that it does not count as the first
    // token.
    if (this.#hasEmptyReasoning && this.#reasoningFields.size === 0) this.#startReasoning("reasoning_content");
    for (const id of this.#reasoningFields) this.#emit({ type: "reasoning-end", id });
    if (this.#hasText) this.#emit({ type: "text-end", id: "text" });
    for (const call of this.#calls) {
      const { name: toolName, text: input, signature } = call;
      const providerMetadata = signature ? { compatible: { thoughtSignature: signature } } : undefined;
      this.#emit({ type: "tool-input-end", id: call.id });
      this.#emit({ type: "tool-call", toolCallId: call.id, toolName, input, providerMetadata });
    }
    const unified = this.#hasRefused ? "content-filter" : (FINISHES.get(this.#finish) ?? "other");
    return { finishReason: { unified, raw: this.#finish || undefined }, usage: usageOf(this.#usage ?? {}) };
  }

  /** Mistral sends a list of parts, its reasoning among them. */
  #readContent(content: unknown): void {
    for (const part of Array.isArray(content) ? content : [{ type: "text", text: content }]) {
      if (part?.type === "text") this.#readText(textIn(part.text));
      if (part?.type !== "thinking") continue;
      for (const piece of [part.thinking].flat()) this.#readReasoning("thinking", textIn(piece?.text ?? piece));
    }
  }

  #readReasoning(field: ReasoningField, delta: string): void {
    if (delta === "") return;
    if (!this.#reasoningFields.has(field)) this.#startReasoning(field);
    this.#emit({ type: "reasoning-delta", id: field, delta });
  }

  /** The field's name is stored with the reasoning, so that any process can send it back under that name. */
  #startReasoning(field: ReasoningField): void {
    this.#reasoningFields.add(field);
    this.#emit({ type: "reasoning-start", id: field, providerMetadata: { compatible: { reasoningField: field } } });
  }

  #readText(piece: string): void {
    if (piece === "") return;
    if (!this.#hasText) this.#emit({ type: "text-start", id: "text" });
    this.#hasText = true;
    const text = (this.#held ?? "") + piece;
    const isUndecided = this.#held !== undefined && (mayBeCall(text) || NO_REPLY.startsWith(text.trim()));
    this.#held = isUndecided ? text : undefined;
    // An empty delta still shows that the model is writing.
    this.#emit({ type: "text-delta", id: "text", delta: isUndecided ? "" : text });
  }

  /** A model that copies `NO_REPLY` from its history has said nothing. */
  #releaseText(): void {
    const text = this.#held;
    if (!text || text.trim() === NO_REPLY) return;
    const written = this.#calls.length === 0 ? writtenCall(text) : undefined;
    if (written) this.#readCall({ function: written }, false);
    else this.#emit({ type: "text-delta", id: "text", delta: text });
  }

  /** Arguments may be an object or missing. A fragment may have no id, no index, or one index for several calls. */
  #readCall(wire: WireCall, isFragment: boolean): void {
    const [id, name, given] = [textIn(wire.id), textIn(wire.function?.name), wire.function?.arguments ?? ""];
    const text = typeof given === "string" ? given : JSON.stringify(given);
    const hasSameIndex = (it: PartialCall) => (wire.index ?? it.index) === it.index;
    const hasOtherId = (it: PartialCall) => id !== "" && it.wireId !== "" && id !== it.wireId;
    let call = isFragment ? this.#calls.findLast((it) => hasSameIndex(it) && !hasOtherId(it)) : undefined;
    if (!call || startsAnotherCall(call, name, text)) {
      call = { id: id || `call_${this.#calls.length}`, wireId: id, index: wire.index, name, text: "", signature: "" };
      this.#calls.push(call);
      this.#emit({ type: "tool-input-start", id: call.id, toolName: name });
    }
    call.wireId ||= id;
    call.name ||= name;
    call.text += text;
    call.signature ||= textIn(wire.extra_content?.google?.thought_signature);
    if (text) this.#emit({ type: "tool-input-delta", id: call.id, delta: text });
  }
}

/** Some servers repeat the name on every fragment, so the same name starts a new call only after a complete one. */
function startsAnotherCall(last: PartialCall, name: string, text: string): boolean {
  if (!name || !last.name) return false;
  return name !== last.name || (text !== "" && isWhole(last.text));
}

export function readWhole(json: string): LanguageModelV3GenerateResult {
  const parts: LanguageModelV3StreamPart[] = [];
  const reader = new ReplyReader((part) => parts.push(part));
  reader.read(json);
  const ending = reader.end();

  const textOf = (id: string) =>
    parts
      .map((it) => ((it.type === "text-delta" || it.type === "reasoning-delta") && it.id === id ? it.delta : ""))
      .join("");
  const content = parts.flatMap((part): LanguageModelV3Content[] => {
    if (part.type === "text-start") return [{ type: "text", text: textOf(part.id) }];
    if (part.type === "reasoning-start")
      return [{ type: "reasoning", text: textOf(part.id), providerMetadata: part.providerMetadata }];
    return part.type === "tool-call" ? [part] : [];
  });
  return { content, ...ending, warnings: [] };
}

function usageOf(usage: WireUsage): LanguageModelV3Usage {
  const [input, output] = [countIn(usage.prompt_tokens), countIn(usage.completion_tokens)];
  const cacheRead = countIn(usage.prompt_tokens_details?.cached_tokens) ?? 0;
  const cacheWrite = countIn(usage.prompt_tokens_details?.cache_write_tokens) ?? 0;
  const reasoning = countIn(usage.completion_tokens_details?.reasoning_tokens) ?? 0;
  return {
    inputTokens: { total: input, noCache: input && input - cacheRead - cacheWrite, cacheRead, cacheWrite },
    outputTokens: { total: output, text: output && Math.max(0, output - reasoning), reasoning },
  };
}

function isWhole(json: string): boolean {
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}

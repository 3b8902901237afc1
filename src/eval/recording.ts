// A model's replies, kept so that a run can be scored again with no model. One line of JSON for each conversation.
import { createHash } from "node:crypto";
import { APICallError, type LanguageModelV3, type LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { z } from "zod";
import { iso } from "../base/time.ts";
import { GuichetError, type Model } from "../runtime/index.ts";
import { parseJsonLines } from "./files.ts";
import type { Player } from "./play.ts";
import type { Attempt, PlayerFor } from "./run.ts";

const count = z.number().optional();

const replySchema = z.object({
  content: z.array(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("text"), text: z.string() }),
      z.object({ type: z.literal("tool-call"), toolCallId: z.string(), toolName: z.string(), input: z.string() }),
    ]),
  ),
  finishReason: z.object({
    unified: z.enum(["stop", "length", "content-filter", "tool-calls", "error", "other"]),
    raw: z.string().optional(),
  }),
  usage: z.object({
    inputTokens: z.object({ total: count, noCache: count, cacheRead: count, cacheWrite: count }),
    outputTokens: z.object({ total: count, text: count, reasoning: count }),
  }),
});

const attemptSchema = z.object({
  model: z.string(),
  scenario: z.string(),
  language: z.string(),
  repeat: z.int().min(1),
  calls: z.array(z.object({ request: z.string(), reply: replySchema })),
});

type Recorded = z.output<typeof attemptSchema>;
type Generate = LanguageModelV3["doGenerate"];

export function nameOf({ provider, modelId }: Model): string {
  return `${provider}:${modelId}`;
}

export function recorder(model: Model, write: (line: string) => void): PlayerFor {
  return (attempt) => {
    const calls: { request: string; reply: unknown }[] = [];
    const generate: Generate = async (options) => {
      const result = await (model as LanguageModelV3).doGenerate(options);
      const content = result.content.filter(({ type }) => type === "text" || type === "tool-call");
      // A reply that came after its time limit was never used. Parsing leaves out the provider's headers and metadata.
      if (!options.abortSignal?.aborted)
        calls.push({ request: fingerprint(options), reply: replySchema.parse({ ...result, content }) });
      return result;
    };
    return {
      model: modelOf(nameOf(model), generate),
      finish: () => void write(`${JSON.stringify({ model: nameOf(model), ...attempt, calls })}\n`),
    };
  };
}

export function readRecording(content: string, file: string): { model: string; repeats: number; playerFor: PlayerFor } {
  const attempts = parseJsonLines(attemptSchema, content, file);
  const [model, other] = new Set(attempts.map((attempt) => attempt.model));
  if (model === undefined) throw new GuichetError("bad_input", `${file} holds no recorded conversation`);
  if (other !== undefined) throw new GuichetError("bad_input", `${file} mixes two models, ${model} and ${other}`);
  const keyOf = ({ scenario, language, repeat }: Attempt) => `${scenario} ${language} ${repeat}`;
  const byKey = new Map(attempts.map((attempt) => [keyOf(attempt), attempt]));
  return {
    model,
    repeats: attempts.reduce((most, { repeat }) => Math.max(most, repeat), 1),
    playerFor(attempt) {
      const recorded = byKey.get(keyOf(attempt));
      return recorded ? replayer(recorded) : "it is not in the recording";
    },
  };
}

/** Gives the recorded replies. It fails if a request has changed, since the model might answer that differently. */
function replayer({ model, calls }: Recorded): Player {
  let position = 0;
  const generate: Generate = async (options) => {
    const next = calls[position++];
    if (next?.request === fingerprint(options)) return { ...next.reply, warnings: [] } as Awaited<ReturnType<Generate>>;
    const message = next
      ? "the prompt, a tool or the scenario has changed since the recording, so record it again"
      : "the recording ends here";
    throw new APICallError({ message, url: "", requestBodyValues: {}, isRetryable: false });
  };
  return { model: modelOf(model, generate) };
}

function modelOf(name: string, doGenerate: Generate): LanguageModelV3 {
  const [provider = "", ...id] = name.split(":");
  return {
    specificationVersion: "v3",
    provider,
    modelId: id.join(":"),
    supportedUrls: {},
    doGenerate,
    doStream: () => Promise.reject(new Error("an evaluation does not stream")),
  };
}

/** All that the model reads, less what differs from one run to the next or is not recorded. */
function fingerprint({ prompt, tools }: LanguageModelV3CallOptions): string {
  const text = JSON.stringify([prompt, tools], (key, value) => {
    if (key === "toolCallId" || key === "providerOptions") return undefined;
    return Array.isArray(value) ? value.filter((part) => part?.type !== "reasoning") : value;
  });
  const today = iso(Date.now()).slice(0, 10);
  return createHash("sha256").update(text.replaceAll(today, "today")).digest("hex").slice(0, 16);
}

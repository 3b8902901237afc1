import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Content,
  type LanguageModelV3FinishReason,
  type LanguageModelV3Prompt,
  type LanguageModelV3StreamPart,
} from "@ai-sdk/provider";

/** One reply of the model, or one failure of its server. */
export interface Step {
  text?: string;
  /** `args` given as text is sent exactly as it is. */
  calls?: { tool: string; args: unknown; id?: string }[];
  /** Comes with a signature, as from a provider that signs it. */
  reasoning?: string;
  stop?: keyof typeof STOPS;
  /** An HTTP error instead of a reply. */
  failure?: { status: number; headers?: Record<string, string>; body?: string };
}

export interface ModelRequest {
  prompt: LanguageModelV3Prompt;
  /** The names of the tools on offer. */
  tools: string[];
  /** Whether a call is demanded. */
  mustCall: boolean;
  signal: AbortSignal | undefined;
}

/** A function can look at the request, or wait, before it answers. */
type Script = readonly (Step | ((request: ModelRequest) => Step | Promise<Step>))[];

export interface ScriptedModel extends LanguageModelV3 {
  readonly requests: readonly ModelRequest[];
  /** Adds steps to the end of the script. */
  play(...steps: Script): void;
  /** Throws if a step is unused, if it was asked when it had none left, or if a provider would have refused a history. */
  assertDone(): void;
}

export const say = (text: string): Step => ({ text });
export const call = (tool: string, args: unknown = {}): Step => ({ calls: [{ tool, args }] });
/** Several calls in one reply. */
export const together = (...steps: Step[]): Step => ({ calls: steps.flatMap((step) => step.calls ?? []) });

const STOPS = {
  stop: { unified: "stop", raw: "end_turn" },
  calls: { unified: "tool-calls", raw: "tool_use" },
  length: { unified: "length", raw: "max_tokens" },
  refusal: { unified: "content-filter", raw: "refusal" },
  pause: { unified: "stop", raw: "pause_turn" },
  unknown: { unified: "other", raw: "something_new" },
} satisfies Record<string, LanguageModelV3FinishReason>;

/** A model that plays its script, plain or streamed. The runtime survives a model's faults, so end with `assertDone`. */
export function scriptedModel(script: Script = [], name = "scripted"): ScriptedModel {
  const steps = [...script];
  const requests: ModelRequest[] = [];
  const faults: string[] = [];

  async function answer({ prompt, tools = [], toolChoice, abortSignal }: LanguageModelV3CallOptions) {
    const request = {
      prompt,
      tools: tools.map((tool) => tool.name),
      mustCall: toolChoice?.type === "required",
      signal: abortSignal,
    };
    const serial = requests.push(request);
    const fault = unpaired(prompt) ?? (steps.length === 0 ? "came after the end of the script" : undefined);
    if (fault) faults.push(`request ${serial} ${fault}`);
    const next = (fault ? undefined : steps.shift()) ?? { failure: { status: 400, body: fault } };
    const step = typeof next === "function" ? await next(request) : next;
    if (step.failure) throw toError(step.failure);

    const content = contentOf(step, serial);
    const [input, output] = [prompt, content].map((value) => Math.ceil(JSON.stringify(value).length / 4));
    const usage = {
      inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: output, text: output, reasoning: 0 },
    };
    return { content, finishReason: STOPS[step.stop ?? (step.calls?.length ? "calls" : "stop")], usage, warnings: [] };
  }

  return {
    specificationVersion: "v3",
    provider: "test",
    modelId: name,
    supportedUrls: {},
    requests,
    play: (...more) => void steps.push(...more),
    assertDone() {
      const problems = steps.length > 0 ? [...faults, `${steps.length} step(s) were never played`] : faults;
      if (problems.length > 0) throw new Error(`scripted model: ${problems.join("; ")}`);
    },
    doGenerate: answer,
    async doStream(options) {
      const { content, finishReason, usage } = await answer(options);
      const stream = new ReadableStream<LanguageModelV3StreamPart>({
        start(controller) {
          for (const part of content.flatMap(inPieces)) controller.enqueue(part);
          controller.enqueue({ type: "finish", finishReason, usage });
          controller.close();
        },
      });
      return { stream };
    },
  };
}

function contentOf({ reasoning, text, calls = [] }: Step, serial: number): LanguageModelV3Content[] {
  const content: LanguageModelV3Content[] = [];
  if (reasoning)
    content.push({ type: "reasoning", text: reasoning, providerMetadata: { test: { signature: `signed_${serial}` } } });
  if (text) content.push({ type: "text", text });
  for (const [index, { tool, args, id = `call_${serial}_${index}` }] of calls.entries()) {
    content.push({
      type: "tool-call",
      toolCallId: id,
      toolName: tool,
      input: typeof args === "string" ? args : JSON.stringify(args),
    });
  }
  return content;
}

function inPieces(part: LanguageModelV3Content, index: number): LanguageModelV3StreamPart[] {
  if (part.type !== "text" && part.type !== "reasoning") return [part];
  const id = String(index);
  const deltas = (part.text.match(/.{1,5}/gsu) ?? []).map((delta) => ({
    type: `${part.type}-delta` as const,
    id,
    delta,
  }));
  return [
    { type: `${part.type}-start`, id },
    ...deltas,
    { type: `${part.type}-end`, id, providerMetadata: part.providerMetadata },
  ];
}

function toError({ status, headers, body }: NonNullable<Step["failure"]>): APICallError {
  const message = `scripted failure ${status} ${body ?? ""}`.trim();
  return new APICallError({
    message,
    url: "",
    requestBodyValues: {},
    statusCode: status,
    responseHeaders: headers,
    responseBody: body,
  });
}

/** Providers refuse a history unless the message after each reply has a result for each of its calls, and no others. */
function unpaired(prompt: LanguageModelV3Prompt): string | undefined {
  const idsIn = (message: LanguageModelV3Prompt[number] | undefined, role: string) =>
    message?.role === role && Array.isArray(message.content)
      ? message.content.flatMap((part) => ("toolCallId" in part ? [part.toolCallId] : [])).join()
      : "";
  for (let index = 0; index <= prompt.length; index++) {
    const [asked, answered] = [idsIn(prompt[index - 1], "assistant"), idsIn(prompt[index], "tool")];
    if (asked !== answered) return `answers the calls [${asked}] with results for [${answered}]`;
  }
  return undefined;
}

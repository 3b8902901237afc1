// The body of a Chat Completions request.
import { type LanguageModelV3CallOptions, UnsupportedFunctionalityError } from "@ai-sdk/provider";
import { wireMessages } from "./messages.ts";

type Tools = NonNullable<LanguageModelV3CallOptions["tools"]>;

/** Whether to send each of the fields that some servers need and others refuse. */
export interface Dialect {
  /** DeepSeek needs it. Groq, Cerebras and Mistral refuse it. */
  reasoning_content: boolean;
  /** Without it, most servers leave the token counts out of a stream. Some of Mistral's refuse it. */
  stream_options: boolean;
}

/** An agent offers the same list at every step, and it is often most of the request. */
const offers = new WeakMap<Tools, string>();

export function requestBody(
  model: string,
  options: LanguageModelV3CallOptions & { stream: boolean },
  dialect: Dialect,
): string {
  const { prompt, tools = [], toolChoice, responseFormat, stream } = options;
  const json = JSON.stringify({
    model,
    messages: wireMessages(prompt, dialect.reasoning_content),
    max_tokens: options.maxOutputTokens,
    temperature: options.temperature,
    top_p: options.topP,
    seed: options.seed,
    stop: options.stopSequences,
    response_format: responseFormat?.type === "json" ? { type: "json_object" } : undefined,
    tool_choice:
      toolChoice?.type === "tool" ? { type: "function", function: { name: toolChoice.toolName } } : toolChoice?.type,
    stream: stream || undefined,
    stream_options: stream && dialect.stream_options ? { include_usage: true } : undefined,
    ...options.providerOptions?.compatible,
  });
  if (tools.length === 0) return json;
  const offer = offers.get(tools) ?? JSON.stringify(tools.map(wireTool));
  offers.set(tools, offer);
  return `{"tools":${offer},${json.slice(1)}`;
}

function wireTool(tool: Tools[number]) {
  if (tool.type !== "function") throw new UnsupportedFunctionalityError({ functionality: "a provider's own tool" });
  const { name, description, inputSchema: parameters, strict } = tool;
  return { type: "function", function: { name, description, parameters, strict } };
}

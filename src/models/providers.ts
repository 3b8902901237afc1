import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import type { EmbeddingModel } from "../runtime/index.ts";
import { type Caller, exposingBrokenReplies } from "./broken-replies.ts";
import { boundedFetch } from "./transport.ts";

export interface Connection {
  /** The base URL, ending in `/v1` or the like. */
  url?: string;
  key?: string;
  /** Sends the requests in place of Guichet's own HTTP client. */
  fetch?: typeof fetch;
}

export interface Provider {
  url?: string;
  /** Where its key usually is. None for a server that needs no key. */
  keyVariables: string[];
  load(modelId: string, connection: Connection & { url: string }): Promise<Caller>;
  loadEmbedding?(modelId: string, connection: Connection & { url: string }): Promise<EmbeddingModel>;
  adapt?(options: LanguageModelV3CallOptions): LanguageModelV3CallOptions;
}

type Tool = NonNullable<LanguageModelV3CallOptions["tools"]>[number];

const CACHE_MARKER = { anthropic: { cacheControl: { type: "ephemeral" } } };

const compatible: Provider = {
  keyVariables: [],
  load: async (modelId, connection) => (await import("./chat/model.ts")).chatModel(modelId, connection),
  async loadEmbedding(modelId, connection) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ name: "compatible", ...settingsFor(connection) }).embeddingModel(modelId);
  },
};

export const PROVIDERS = new Map<string, Provider>(
  Object.entries({
    anthropic: {
      url: "https://api.anthropic.com/v1",
      keyVariables: ["ANTHROPIC_API_KEY"],
      async load(modelId, connection) {
        const { createAnthropic } = await import("@ai-sdk/anthropic");
        return exposingBrokenReplies(createAnthropic(settingsFor(connection))(modelId));
      },
      // One marker follows the end of the conversation. Another lets all conversations share the tools and instructions.
      adapt: (options) => ({
        ...options,
        prompt: options.prompt.flatMap(withoutBlankText).map(markInstructions),
        providerOptions: CACHE_MARKER,
      }),
    },
    openai: {
      url: "https://api.openai.com/v1",
      keyVariables: ["OPENAI_API_KEY"],
      // The Responses API: their newest models call tools through no other.
      async load(modelId, connection) {
        const { createOpenAI } = await import("@ai-sdk/openai");
        return exposingBrokenReplies(createOpenAI(settingsFor(connection)).responses(modelId));
      },
      loadEmbedding: compatible.loadEmbedding,
      // Customers' conversations are not left on their servers; reasoning then comes back encrypted, for us to replay.
      adapt: (options) => ({
        ...options,
        tools: options.tools?.map(notStrict),
        providerOptions: { openai: { store: false } },
      }),
    },
    google: {
      url: "https://generativelanguage.googleapis.com/v1beta",
      keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
      async load(modelId, connection) {
        const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
        return exposingBrokenReplies(createGoogleGenerativeAI(settingsFor(connection))(modelId));
      },
      async loadEmbedding(modelId, connection) {
        return (await import("@ai-sdk/google"))
          .createGoogleGenerativeAI(settingsFor(connection))
          .embeddingModel(modelId);
      },
    },
    ollama: {
      ...compatible,
      url: "http://127.0.0.1:11434/v1",
      // Given none, its /v1 route samples at 1, whatever the model's own setting: too loose for a small model's calls.
      adapt: (options) => ({ temperature: 0.2, ...options }),
    },
    compatible,
  } satisfies Record<string, Provider>),
);

function settingsFor({ url, key, fetch }: Connection & { url: string }) {
  return { baseURL: url, apiKey: key, fetch: boundedFetch(fetch) };
}

function markInstructions(message: LanguageModelV3Message, index: number): LanguageModelV3Message {
  return index === 0 && message.role === "system" ? { ...message, providerOptions: CACHE_MARKER } : message;
}

/** Anthropic refuses a text block that is only white space. Blank reasoning stays, since it is signed. */
function withoutBlankText(message: LanguageModelV3Message): LanguageModelV3Message[] {
  if (message.role === "system") return message.content.trim() === "" ? [] : [message];
  const content = message.content.filter((part) => part.type !== "text" || part.text.trim() !== "");
  return content.length === 0 ? [] : [{ ...message, content } as LanguageModelV3Message];
}

/** Unless told otherwise, the Responses API makes a schema strict, and the model must then fill every optional argument. */
function notStrict(tool: Tool): Tool {
  return tool.type === "function" ? { ...tool, strict: tool.strict ?? false } : tool;
}

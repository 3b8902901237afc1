import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { type EmbeddingModel, GuichetError, type Model } from "../runtime/index.ts";
import type { Caller } from "./broken-replies.ts";
import { type Connection, PROVIDERS, type Provider } from "./providers.ts";

/**
 * A model from its name, `PROVIDER:NAME`. The provider is `anthropic`, `openai`, `google`, `ollama`, or `compatible`
 * for any Chat Completions server. Without `key`, a hosted provider's usual environment variable is read.
 */
export function modelByName(name: string, given: Connection = {}): Model {
  const { provider, providerName, modelId } = lookUp(name);
  const connection = connectionTo(name, provider, given);

  // A provider's package takes a while to load, so only the one in use is, at its first call.
  let loading: Promise<Caller> | undefined;
  const load = () => (loading ??= provider.load(modelId, connection));
  const adapt = (options: LanguageModelV3CallOptions) => provider.adapt?.(options) ?? options;
  return {
    specificationVersion: "v3",
    provider: providerName,
    modelId,
    supportedUrls: {},
    doGenerate: async (options) => (await load()).doGenerate(adapt(options)),
    doStream: async (options) => (await load()).doStream(adapt(options)),
  } satisfies LanguageModelV3;
}

/** The same for an embedding model, which Anthropic does not offer. */
export function embeddingModelByName(name: string, given: Connection = {}): EmbeddingModel {
  const { provider, providerName, modelId } = lookUp(name);
  const { loadEmbedding } = provider;
  if (!loadEmbedding) throw new GuichetError("bad_setting", `${providerName} has no embedding models`);
  const connection = connectionTo(name, provider, given);
  return {
    // The least that any of them takes.
    maxEmbeddingsPerCall: 100,
    doEmbed: async (options) => (await loadEmbedding(modelId, connection)).doEmbed(options),
  };
}

function lookUp(name: string): { provider: Provider; providerName: string; modelId: string } {
  const [, providerName = "", modelId = ""] = /^([^:]*):(.+)$/.exec(name) ?? [];
  const provider = PROVIDERS.get(providerName);
  if (!provider) {
    const known = [...PROVIDERS.keys()].join(", ");
    throw new GuichetError(
      "bad_setting",
      `the model "${name}" must be PROVIDER:NAME, the provider being one of ${known}`,
    );
  }
  return { provider, providerName, modelId };
}

function connectionTo(name: string, provider: Provider, given: Connection): Connection & { url: string } {
  const url = given.url ?? provider.url;
  if (url === undefined)
    throw new GuichetError("bad_setting", `the model ${name} needs the URL of its server, ending in /v1`);
  if (!URL.canParse(url) || !/^https?:\/\//.test(url)) {
    throw new GuichetError("bad_setting", `the URL of the model ${name} must start with http:// or https://`);
  }
  const key = given.key ?? provider.keyVariables.map((variable) => process.env[variable]).find(Boolean);
  if (key === undefined && provider.keyVariables.length > 0) {
    throw new GuichetError(
      "bad_setting",
      `the model ${name} needs a key: give one, or set ${provider.keyVariables[0]}`,
    );
  }
  return { url, key, fetch: given.fetch };
}

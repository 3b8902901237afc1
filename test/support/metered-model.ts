import { scriptedModel } from "guichet/testing";

/** A scripted model of that name, whose every call reads 1,000 tokens, 400 of them cached, and writes 100. */
export function meteredModel(name) {
  const [provider, modelId] = name.split(":");
  const model = scriptedModel([], modelId);
  const usage = { inputTokens: { total: 1000, cacheRead: 400 }, outputTokens: { total: 100 } };
  const metered = (part, stream) => stream.enqueue(part.type === "finish" ? { ...part, usage } : part);
  return {
    ...model,
    provider,
    doGenerate: async (options) => ({ ...(await model.doGenerate(options)), usage }),
    doStream: async (options) => ({
      stream: (await model.doStream(options)).stream.pipeThrough(new TransformStream({ transform: metered })),
    }),
  };
}

/** Dollars per million tokens, at which each of those calls costs one cent. */
export const A_CENT_A_CALL = { input: 10, cache_read: 5, output: 20 };

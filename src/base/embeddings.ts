interface EmbedOptions {
  values: string[];
  abortSignal?: AbortSignal;
  /** @internal The call should not keep the program from ending. */
  isBackground?: boolean;
}

/** Any AI SDK embedding model. */
export interface EmbeddingModel {
  readonly maxEmbeddingsPerCall: number | undefined | PromiseLike<number | undefined>;
  doEmbed(options: EmbedOptions): PromiseLike<{ embeddings: number[][] }>;
  /** @internal False while a local model has not been downloaded. */
  isInstalled?(): boolean;
}

const MAX_BATCH = 256;

/** Vectors of length 1, so that a dot product is a cosine. */
export async function embed(
  model: EmbeddingModel,
  texts: readonly string[],
  options: Omit<EmbedOptions, "values"> = {},
): Promise<Float32Array[]> {
  const batch = Math.min((await model.maxEmbeddingsPerCall) ?? MAX_BATCH, MAX_BATCH);
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += batch) {
    const { embeddings } = await model.doEmbed({ values: texts.slice(start, start + batch), ...options });
    for (const embedding of embeddings) {
      const length = Math.hypot(...embedding) || 1;
      vectors.push(Float32Array.from(embedding, (value) => value / length));
    }
  }
  if (vectors.length !== texts.length)
    throw new Error(`asked for ${texts.length} embeddings, and got ${vectors.length}`);
  return vectors;
}

export function cosine(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}

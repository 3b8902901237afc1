import { cosine, type EmbeddingModel, embed } from "../../base/embeddings.ts";
import { WordIndex } from "../../base/word-index.ts";
import { isRecord } from "../json.ts";
import { indexTerms, queryTerms } from "./terms.ts";

/** Any tool is one. */
interface Searchable {
  name: string;
  description: string;
  category?: string;
  examples?: readonly string[];
  parameters?: Record<string, unknown>;
}

interface SearchOptions<Item> {
  /** Default 5. */
  limit?: number;
  category?: string;
  signal?: AbortSignal;
  /** @internal Leaves out the tools that it does not accept. */
  among?(tool: Item): boolean;
}

/** What the words and the meaning of the name count for, beside the meaning of the description. */
const WEIGHTS = { description: 1, name: 0.4, words: 0.4 };

/** Ranked search over tools: by words, and by meaning too when given an embedding model. It indexes at first use. */
export function toolSearch<Item extends Searchable>(
  tools: readonly Item[],
  embeddings?: EmbeddingModel,
): (query: string, options?: SearchOptions<Item>) => Promise<Item[]> {
  let index: WordIndex | undefined;
  let vectors: Promise<Float32Array[]> | undefined;

  async function blend(lexical: Float64Array, model: EmbeddingModel, query: string, signal?: AbortSignal) {
    vectors ??= embed(model, [...tools.map(nameInWords), ...tools.map(descriptionOf)]).catch((error: unknown) => {
      vectors = undefined;
      throw error;
    });
    const [known, [asked]] = await Promise.all([vectors, embed(model, [query], { abortSignal: signal })]);
    const closeness = known.map((vector) => (asked ? cosine(vector, asked) : 0));
    const [names, descriptions] = [
      inSpreads(closeness.slice(0, tools.length)),
      inSpreads(closeness.slice(tools.length)),
    ];
    return inSpreads([...lexical]).map(
      (words, at) =>
        WEIGHTS.words * words + WEIGHTS.name * (names[at] ?? 0) + WEIGHTS.description * (descriptions[at] ?? 0),
    );
  }

  return async (query, { limit = 5, category, signal, among } = {}) => {
    index ??= indexOf(tools);
    const lexical = index.scores(queryTerms(query));
    const scores =
      embeddings && embeddings.isInstalled?.() !== false && query.trim()
        ? await blend(lexical, embeddings, query, signal)
        : lexical;

    const best: { tool: Item; score: number }[] = [];
    for (const [at, tool] of tools.entries()) {
      const score = tool.name === query ? Number.POSITIVE_INFINITY : (scores[at] ?? 0);
      if (score <= (best[limit - 1]?.score ?? 0) || (category !== undefined && tool.category !== category)) continue;
      if (among && !among(tool)) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { tool, score });
      best.length = Math.min(best.length, limit);
    }
    return best.map(({ tool }) => tool);
  };
}

function indexOf(tools: readonly Searchable[]): WordIndex {
  const index = new WordIndex({ weights: [1, 0.5], bm25: { k: 1.2, b: 0.5, delta: 0 } });
  for (const { name, description, category = "", examples = [], parameters } of tools) {
    const inputs = Object.entries(isRecord(parameters?.properties) ? parameters.properties : {});
    const described = inputs.map(([key, schema]) => `${key} ${(isRecord(schema) && schema.description) || ""}`);
    // The name counts double. Giving it a field of its own ranks worse than repeating it.
    const about = [name, name, description, category, ...examples];
    index.add([indexTerms(about.join(" ")), indexTerms(described.join(" "))]);
  }
  return index;
}

function nameInWords({ name }: Searchable): string {
  return name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
}

function descriptionOf({ name, description, examples = [] }: Searchable): string {
  return [description, ...examples].join(" ").trim() || name;
}

/** Scores in units of their standard deviation, so that those of words and of any model can be added. */
function inSpreads(scores: readonly number[]): number[] {
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const spread = Math.sqrt(scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length) || 1;
  return scores.map((score) => score / spread);
}

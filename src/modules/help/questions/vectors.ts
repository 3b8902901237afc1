// The vectors of the questions in a list. They outlast a change of the pages, so only new questions are embedded.
import type { Meaning, MeaningIndex } from "../../../base/meaning.ts";

/** After this long a list goes by words, and the model goes on in the background for the next one. */
export const MAX_WAIT_MS = 10_000;

/** By text. */
export type Vectors = ReadonlyMap<string, Float32Array | undefined>;

export class QuestionVectors {
  #index: MeaningIndex | undefined;

  /** Undefined if there is no model, or it is not done in time. Make one call at a time. */
  async of(texts: readonly string[], meaning: Meaning): Promise<Vectors | undefined> {
    this.#index = meaning.index(texts, this.#index);
    const vectors = meaning.isAvailable ? await this.#index.vectors(MAX_WAIT_MS) : undefined;
    return vectors && new Map(texts.map((text, at) => [text, vectors[at]]));
  }
}

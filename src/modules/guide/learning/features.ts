// How similar a message is to each example without a model: by its spelling, and by its cues.
import { wordsOf } from "../../../lang/words.ts";

const NGRAM_LENGTHS = [3, 4, 5];

/** Each pair of neighbouring words, and the runs of a few letters in each word, most of which survive a typo. */
export function ngramsOf(text: string): Set<string> {
  const ngrams = new Set<string>();
  const words = wordsOf(text).filter((word) => !/\d/.test(word));
  for (const [index, word] of words.entries()) {
    ngrams.add(`${words[index - 1] ?? ""}+${word}`);
    const padded = ` ${word} `;
    for (const length of NGRAM_LENGTHS)
      for (let at = 0; at + length <= padded.length; at++) ngrams.add(padded.slice(at, at + length));
  }
  return ngrams;
}

/** Each signal, and each pair of them: "refund" with "waiting" is another topic than either alone. */
export function pairsOf(signals: ReadonlySet<string>): Set<string> {
  const sorted = [...signals].sort();
  return new Set(sorted.flatMap((first, at) => sorted.slice(at).map((second) => `${first} ${second}`)));
}

/** Compares sets of features by their cosine. */
export class FeatureIndex {
  readonly #examples: ReadonlySet<string>[] = [];
  readonly #examplesWith = new Map<string, number[]>();
  readonly #favoursRare: boolean;
  #norms: number[] | undefined;

  /** With `favoursRare`, a feature that few examples have counts for more (TF-IDF). */
  constructor({ favoursRare }: { favoursRare: boolean }) {
    this.#favoursRare = favoursRare;
  }

  add(features: ReadonlySet<string>): void {
    for (const feature of features) {
      const examples = this.#examplesWith.get(feature) ?? [];
      examples.push(this.#examples.length);
      this.#examplesWith.set(feature, examples);
    }
    this.#examples.push(features);
    this.#norms = undefined;
  }

  /** From 0 to 1 for each example, in order. */
  similarities(features: ReadonlySet<string>): Float64Array {
    this.#norms ??= this.#examples.map((example) => this.#normOf(example));
    const [norms, norm] = [this.#norms, this.#normOf(features)];
    const result = new Float64Array(norms.length);
    for (const feature of features) {
      const share = this.#weightOf(feature) ** 2 / norm;
      for (const at of this.#examplesWith.get(feature) ?? []) result[at] = (result[at] ?? 0) + share / (norms[at] ?? 1);
    }
    return result;
  }

  #weightOf(feature: string): number {
    if (!this.#favoursRare) return 1;
    return 1 + Math.log((this.#examples.length + 1) / ((this.#examplesWith.get(feature)?.length ?? 0) + 1));
  }

  #normOf(features: ReadonlySet<string>): number {
    return Math.sqrt([...features].reduce((sum, feature) => sum + this.#weightOf(feature) ** 2, 0));
  }
}

// Finds products by meaning, so that "dunkle Schokolade" finds "Chocolat noir".
import { setTimeout as sleep } from "node:timers/promises";
import type { Meaning, MeaningIndex } from "../base/meaning.ts";

/** A catalogue with more distinct texts is searched by words alone. These take about 30 MB and 3 minutes of CPU. */
export const MAX_TEXTS = 20_000;
/** A search waits for a catalogue with this few texts to be embedded. It gives a larger one only `MAX_WAIT_MS`. */
const SMALL_CATALOGUE = 200;
const MAX_WAIT_MS = 1_000;
const MAX_DESCRIPTION_CHARS = 200;

const MIN_CLOSENESS = 0.67;
/** A product that is this much further from the query than the closest one is left out. */
const MAX_GAP = 0.15;
/** To a model, all words that it does not know look alike, be they nonsense or a rare name. These stand for them. */
export const NONSENSE = ["zorvik", "blim plof", "xkqj wvz", "snarfle", "dolum sitam"];
const MIN_LEAD_OVER_NONSENSE = 0.15;

type Described = { name: string; description?: string | null };

/** A description blurs a name, and a name alone may say too little. So a product is as close as the mean of both. */
export function textsOf({ name, description }: Described): [string, string] {
  return [name, description ? `${name}. ${description.slice(0, MAX_DESCRIPTION_CHARS)}` : name];
}

export class SimilarProducts {
  readonly #index: MeaningIndex;
  readonly #isSmall: boolean;

  /** `texts` has the two of each product, in order. What `earlier` has embedded is kept. */
  constructor(meaning: Meaning, texts: readonly string[], earlier: SimilarProducts | undefined) {
    const distinct = new Set(texts).size;
    this.#isSmall = distinct <= SMALL_CATALOGUE;
    this.#index = meaning.index(
      distinct <= MAX_TEXTS ? [...NONSENSE, ...texts] : [],
      earlier ? earlier.#index : undefined,
    );
  }

  /** The positions of the products that mean about the same as the query, closest first. */
  async find(query: string): Promise<{ document: number; closeness: number }[]> {
    const isReady = await (this.#isSmall
      ? this.#index.vectors()
      : Promise.race([this.#index.vectors(), sleep(MAX_WAIT_MS, undefined, { ref: false })]));
    const all = isReady?.length ? await this.#index.closeness(query) : undefined;
    if (!all) return [];

    const floor = Math.max(MIN_CLOSENESS, Math.max(...all.subarray(0, NONSENSE.length)) + MIN_LEAD_OVER_NONSENSE);
    const ofTexts = all.subarray(NONSENSE.length);
    const hits = Array.from({ length: ofTexts.length / 2 }, (_, document) => {
      return { document, closeness: ((ofTexts[2 * document] ?? 0) + (ofTexts[2 * document + 1] ?? 0)) / 2 };
    })
      .filter(({ closeness }) => closeness >= floor)
      .sort((a, b) => b.closeness - a.closeness);
    return hits.filter(({ closeness }) => closeness >= (hits[0]?.closeness ?? 0) - MAX_GAP);
  }
}

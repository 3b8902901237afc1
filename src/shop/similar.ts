// Finds products by meaning, so that "dunkle Schokolade" finds "Chocolat noir".
import { type Meaning, MeaningIndex } from "../base/meaning.ts";
import { ownTurn } from "../base/own-turn.ts";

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
function textsOf({ name, description }: Described): [string, string] {
  return [name, description ? `${name}. ${description.slice(0, MAX_DESCRIPTION_CHARS)}` : name];
}

export class SimilarProducts {
  readonly #meaning: Meaning;
  readonly #index: MeaningIndex;
  readonly #products: Described[] = [];
  /** How many of them the index has. While it is overfull the others stay out, where they take less memory. */
  #indexed = 0;

  constructor(meaning: Meaning) {
    this.#meaning = meaning;
    this.#index = new MeaningIndex(meaning, NONSENSE, { maxTexts: NONSENSE.length + MAX_TEXTS });
  }

  /** Adds the next product, or changes an earlier one. Only a text that is new will be embedded. */
  set(document: number, product: Described): void {
    this.#products[document] = product;
    if (document < this.#indexed) this.#setTexts(document, product);
    while (!this.#index.isOverfull) {
      const next = this.#products[this.#indexed];
      if (!next) break;
      this.#setTexts(this.#indexed++, next);
    }
  }

  /** The products that mean about the same as the query, closest first. */
  async find(
    query: string,
    breakTie: (a: number, b: number) => number,
  ): Promise<{ document: number; closeness: number }[]> {
    const isSmall = this.#index.distinctTexts <= NONSENSE.length + SMALL_CATALOGUE;
    const known = await this.#index.vectors(isSmall ? undefined : MAX_WAIT_MS);
    const [asked] = (known && (await this.#meaning.vectorsOf([query]))) ?? [];
    if (!known || !asked) return [];

    if (!isSmall) await ownTurn();
    const all = Float32Array.from(known, (vector) => this.#meaning.closeness(asked, vector));
    const floor = Math.max(MIN_CLOSENESS, Math.max(...all.subarray(0, NONSENSE.length)) + MIN_LEAD_OVER_NONSENSE);
    const ofTexts = all.subarray(NONSENSE.length);
    const hits = Array.from({ length: ofTexts.length / 2 }, (_, document) => {
      return { document, closeness: ((ofTexts[2 * document] ?? 0) + (ofTexts[2 * document + 1] ?? 0)) / 2 };
    })
      .filter(({ closeness }) => closeness >= floor)
      .sort((a, b) => b.closeness - a.closeness || breakTie(a.document, b.document));
    return hits.filter(({ closeness }) => closeness >= (hits[0]?.closeness ?? 0) - MAX_GAP);
  }

  #setTexts(document: number, product: Described): void {
    for (const [at, text] of textsOf(product).entries()) this.#index.set(NONSENSE.length + 2 * document + at, text);
  }
}

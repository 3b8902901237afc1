// Narrows a search of the catalogue to a category and a range of prices.
import { compareTexts, firstOf } from "../base/sorting.ts";
import type { Language } from "../lang/language.ts";
import { wordsOf } from "../lang/words.ts";
import { onHand } from "./decisions/order.ts";
import { formsAmong } from "./plurals.ts";
import type { Product } from "./records.ts";

/** Prices are in minor units, and both ends are included. */
export type Filter = { category?: string; minPrice?: number; maxPrice?: number };

/** What a filter needs to know of each product, by its number in the index. */
export class Facets {
  readonly #prices: number[] = [];
  readonly #isInStock: boolean[] = [];
  readonly #categoriesOf: (readonly string[] | undefined)[] = [];
  readonly #categories = new Map<string, { words: Set<string>; size: number }>();

  /** Adds the next product, or changes an earlier one. */
  set(document: number, product: Product): void {
    this.#prices[document] = product.price;
    this.#isInStock[document] = onHand(product) > 0;
    for (const name of product.categories ?? []) this.#resize(name, 1);
    for (const name of this.#categoriesOf[document] ?? []) this.#resize(name, -1);
    this.#categoriesOf[document] = product.categories;
  }

  /** The largest first. */
  get categories(): string[] {
    const bySize = [...this.#categories].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || compareTexts(a, b));
    return bySize.map(([name]) => name);
  }

  /** Whether a product passes the filter. */
  test({ category, minPrice = 0, maxPrice = Number.POSITIVE_INFINITY }: Filter, language: Language) {
    const fitting = category === undefined ? undefined : this.#fitting(category, language);
    return (document: number): boolean => {
      const price = this.#prices[document] ?? 0;
      if (price < minPrice || price > maxPrice) return false;
      return !fitting || (this.#categoriesOf[document] ?? []).some((name) => fitting.has(name));
    };
  }

  /** The first products that pass a test. Those in stock come first. */
  first(passes: (document: number) => boolean, limit: number, breakTie: (a: number, b: number) => number): number[] {
    const passing = [...this.#prices.keys()].filter(passes);
    return firstOf(passing, limit, (a, b) => Number(this.#isInStock[b]) - Number(this.#isInStock[a]) || breakTie(a, b));
  }

  #resize(name: string, by: number): void {
    const category = this.#categories.get(name) ?? { words: new Set(wordsOf(name)), size: 0 };
    category.size += by;
    if (category.size > 0) this.#categories.set(name, category);
    else this.#categories.delete(name);
  }

  /** A category fits if it has every word, in the singular or the plural: "tea" is in "Drinks > Green teas". */
  #fitting(asked: string, language: Language): Set<string> {
    const wanted = wordsOf(asked);
    const fitting = [...this.#categories].filter(([, { words }]) =>
      wanted.every((word) => words.has(word) || formsAmong(words, word, language).length > 0),
    );
    return new Set(fitting.map(([name]) => name));
  }
}

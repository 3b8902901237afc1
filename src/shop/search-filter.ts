// Narrows a search of the catalogue to a category and a range of prices.
import type { Language } from "../lang/language.ts";
import { wordsOf } from "../lang/words.ts";
import { onHand } from "./decisions/order.ts";
import { formsAmong } from "./plurals.ts";
import type { Product } from "./records.ts";

/** Prices are in minor units, and both ends are included. */
export type Filter = { category?: string; minPrice?: number; maxPrice?: number };

/** What a filter needs to know of each product. They are numbered in the order in which they were added. */
export class Facets {
  readonly #prices: number[] = [];
  readonly #inStock: number[] = [];
  readonly #soldOut: number[] = [];
  readonly #categories = new Map<string, { words: Set<string>; members: number[] }>();

  add(product: Product): void {
    const document = this.#prices.push(product.price) - 1;
    (onHand(product) > 0 ? this.#inStock : this.#soldOut).push(document);
    for (const name of product.categories ?? []) {
      const category = this.#categories.get(name) ?? { words: new Set(wordsOf(name)), members: [] };
      this.#categories.set(name, category);
      category.members.push(document);
    }
  }

  /** The largest first. */
  get categories(): string[] {
    const bySize = [...this.#categories].sort(([, a], [, b]) => b.members.length - a.members.length);
    return bySize.map(([name]) => name);
  }

  /** Whether a product passes the filter. */
  test({ category, minPrice = 0, maxPrice = Number.POSITIVE_INFINITY }: Filter, language: Language) {
    const members = category === undefined ? undefined : this.#membersOf(category, language);
    return (document: number): boolean => {
      const price = this.#prices[document] ?? 0;
      return price >= minPrice && price <= maxPrice && (members?.has(document) ?? true);
    };
  }

  /** The first products that pass a test. Those in stock come first. */
  first(passes: (document: number) => boolean, limit: number): number[] {
    return [this.#inStock, this.#soldOut].flatMap((shelf) => shelf.filter(passes).slice(0, limit)).slice(0, limit);
  }

  /** A category fits if it has every word, in the singular or the plural: "tea" is in "Drinks > Green teas". */
  #membersOf(asked: string, language: Language): Set<number> {
    const wanted = wordsOf(asked);
    const fitting = [...this.#categories.values()].filter(({ words }) =>
      wanted.every((word) => words.has(word) || formsAmong(words, word, language).length > 0),
    );
    return new Set(fitting.flatMap(({ members }) => members));
  }
}

// What the product search keeps in memory.

import type { Meaning } from "../base/meaning.ts";
import { compareTexts } from "../base/sorting.ts";
import { WordIndex } from "../base/word-index.ts";
import { fold } from "../lang/words.ts";
import { fullName } from "./decisions/order.ts";
import type { Product } from "./records.ts";
import { Facets } from "./search-filter.ts";
import { SimilarProducts } from "./similar.ts";

/** Of a match in the SKU, the name, the options, the description and the categories. */
const WEIGHTS = [2, 3, 1, 1, 1];
export const NAME_BIT = 1 << 1;

function fieldsOf({ sku, name, options, description, categories = [] }: Product): string[] {
  return [sku, name, Object.values(options).join(" "), description ?? "", categories.join(" ")];
}

/** "1kg" is "1 kg". */
export function searchWords(text: string): string[] {
  return text.normalize("NFC").match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Each product is a document, with the same number in `words`, `facets` and `similar`. It keeps that number for good. */
export class ProductIndex {
  /** Ties go by SKU and not by number, so that results do not depend on the order in which products came. */
  readonly bySku = (a: number, b: number) => compareTexts(this.skuOf(a), this.skuOf(b));
  readonly words = new WordIndex({ weights: WEIGHTS, termOf: fold, breakTie: this.bySku });
  readonly facets = new Facets();
  readonly similar: SimilarProducts | undefined;
  readonly #skus: string[] = [];
  readonly #indexed = new Map<string, { document: number; fields: string[] }>();

  constructor(meaning: Meaning | undefined) {
    this.similar = meaning && new SimilarProducts(meaning);
  }

  skuOf(document: number): string {
    return this.#skus[document] ?? "";
  }

  /** Adds a product, or changes what differs in it. */
  put(product: Product): void {
    const fields = fieldsOf(product);
    const before = this.#indexed.get(product.sku);
    const document = before?.document ?? this.#skus.push(product.sku) - 1;
    if (!before) this.words.add(fields.map(searchWords));
    for (const [field, was] of before?.fields.entries() ?? []) {
      const text = fields[field] ?? "";
      if (text !== was) this.words.rewrite(document, field, searchWords(was), searchWords(text));
    }
    this.#indexed.set(product.sku, { document, fields });
    this.facets.set(document, product);
    this.similar?.set(document, { name: fullName(product), description: product.description });
  }
}

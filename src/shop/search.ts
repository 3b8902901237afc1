import { setImmediate as breathe } from "node:timers/promises";
import { foldAccents } from "../base/fold.ts";
import { WordIndex } from "../base/word-index.ts";
import type { ShopRecords } from "./data.ts";
import { withoutPlural } from "./plurals.ts";

const STOP_WORDS = new Set(
  `a an the of for with and or some any do you have i want need would like to is it please my your me
  au aux de des du d l la le les un une et ou en pour avec avez vous je j veux voudrais est il y svp mon ma mes vos`.split(
    /\s+/,
  ),
);
/** A hit that scores under this share of the best one is noise. */
const RELEVANT_SHARE = 0.2;
/** "the" where no English article could stand is "thé" typed without its accent. */
const TEA = /\bthe(?=\W*$)|(?<=\b(?:du|de|un|le) )the\b/gi;
const MAX_TERMS = 12;
const SAMPLE_SIZE = 8;
/** Of a match in the SKU, the name, the options and the description. */
const WEIGHTS = [2, 3, 1, 1];
const PRODUCTS_PER_BREATH = 500;

/** The form in which a word is indexed and searched: no case, no accents, no plural. */
export function searchTerm(word: string): string | null {
  const folded = foldAccents(word).replaceAll("œ", "oe");
  if (STOP_WORDS.has(folded) && folded === word.toLowerCase().replace("à", "a")) return null;
  return withoutPlural(folded);
}

/** "1kg" is "1 kg". */
export function searchWords(text: string): string[] {
  return text.normalize("NFC").match(/\p{L}+|\p{N}+/gu) ?? [];
}

interface Index {
  words: WordIndex;
  /** In the order in which they were indexed. */
  skus: string[];
  sample: string[];
}

/** Finds products despite accents, plurals and typos. The index lives in memory, and follows the catalogue's version. */
export class CatalogueSearch {
  #latest: { version: number; index: Promise<Index> } | undefined;

  /** SKUs, best first. */
  async find(data: ShopRecords, query: string, limit: number): Promise<string[]> {
    const terms = termsAskedFor(query).slice(0, MAX_TERMS);
    const wantsWords = terms.some(isWord);
    const { words, skus } = await this.#index(data);
    const wanted = terms.map((term) => ({
      term,
      asPrefix: term.length >= 4,
      typos: /\d/.test(term) || term.length < 4 ? 0 : term.length < 6 ? 1 : 2,
      // The "3" of "3 teapots" must not find "3 kg" on its own.
      optional: wantsWords && !isWord(term),
    }));
    const hits = words.search(wanted, limit);
    const floor = (hits[0]?.score ?? 0) * RELEVANT_SHARE;
    return hits.filter(({ score }) => score >= floor).flatMap(({ document }) => skus[document] ?? []);
  }

  /** The SKU of the one product that has every word of this name. */
  async named(data: ShopRecords, name: string): Promise<string | undefined> {
    const wanted = termsAskedFor(name);
    if (!wanted.some(isWord)) return undefined;
    const fitting = (await data.products(await this.find(data, name, SAMPLE_SIZE))).filter((product) => {
      const terms = termsOf([product.name, ...Object.values(product.options), product.description].join(" "));
      return wanted.every((term) => terms.includes(term));
    });
    return fitting.length === 1 ? fitting[0]?.sku : undefined;
  }

  /** A few SKUs, to show what kind of thing the shop sells. */
  async sample(data: ShopRecords): Promise<string[]> {
    return (await this.#index(data)).sample;
  }

  async #index(data: ShopRecords): Promise<Index> {
    const version = await data.catalogueVersion();
    if (this.#latest?.version !== version) {
      this.#latest = { version, index: buildIndex(data) };
      this.#latest.index.catch(() => {
        this.#latest = undefined;
      });
    }
    return this.#latest.index;
  }
}

async function buildIndex(data: ShopRecords): Promise<Index> {
  const index: Index = { words: new WordIndex({ weights: WEIGHTS, termOf: searchTerm }), skus: [], sample: [] };
  for await (const page of data.catalogue()) {
    for (const { sku, name, options, description, available } of page) {
      index.words.add([sku, name, Object.values(options).join(" "), description ?? ""].map(searchWords));
      if (available && index.sample.length < SAMPLE_SIZE) index.sample.push(sku);
      if (index.skus.push(sku) % PRODUCTS_PER_BREATH === 0) await breathe();
    }
  }
  return index;
}

function termsOf(text: string): string[] {
  return searchWords(text).flatMap((word) => searchTerm(word) ?? []);
}

function termsAskedFor(query: string): string[] {
  return termsOf(query.replace(TEA, "thé"));
}

function isWord(term: string): boolean {
  return /\p{L}/u.test(term);
}

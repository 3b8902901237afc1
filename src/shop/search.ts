import { setImmediate as breathe } from "node:timers/promises";
import type { Meaning } from "../base/meaning.ts";
import { type QueryTerm, WordIndex } from "../base/word-index.ts";
import { en } from "../lang/en/index.ts";
import { fr } from "../lang/fr/index.ts";
import type { Language } from "../lang/language.ts";
import { fold, foldedSet } from "../lang/words.ts";
import type { ShopRecords } from "./data.ts";
import { fullName } from "./decisions/order.ts";
import { formsAmong } from "./plurals.ts";
import { Facets, type Filter } from "./search-filter.ts";
import { SimilarProducts, textsOf } from "./similar.ts";

/** A hit that scores under this share of the best one is noise. */
const RELEVANT_SHARE = 0.2;
const MAX_TERMS = 12;
const SAMPLE_SIZE = 8;
/** Of a match in the SKU, the name, the options, the description and the categories. */
const WEIGHTS = [2, 3, 1, 1, 1];
const NAME_BIT = 1 << 1;
const PRODUCTS_PER_BREATH = 500;

/** "1kg" is "1 kg". */
export function searchWords(text: string): string[] {
  return text.normalize("NFC").match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** A stop word may be typed without its accent, but gains none: "thé" is not "the". */
export function isStopWord(word: string, { words }: Language): boolean {
  const [folded, typed] = [fold(word), word.toLowerCase()];
  return foldedSet(words.stop).has(folded) && (folded === typed || words.stop.includes(typed));
}

/** Whether a letter is a size, as in "shirt M" or "size s", though it is a stop word too. */
export function isSize(words: readonly string[], index: number, language: Language): boolean {
  const word = words[index] ?? "";
  const standsOut = index > 0 && (word !== word.toLowerCase() || index === words.length - 1);
  return word.length === 1 && standsOut && !foldedSet(language.words.telltale).has(fold(word));
}

export interface Hit {
  sku: string;
  /** How close it is in meaning, from about 0 to about 1. Given only if none of the query's words found it. */
  similarity?: number;
}

export type Asker = { data: ShopRecords; language: Language };

interface Index {
  words: WordIndex;
  /** The folded words that the catalogue has. */
  vocabulary: Set<string>;
  similar?: SimilarProducts;
  /** In the order in which they were indexed. */
  skus: string[];
  facets: Facets;
}

/**
 * Finds products by words, despite accents, plurals and typos, and by meaning where words fall short. The index lives
 * in memory, and follows the catalogue's version.
 */
export class CatalogueSearch {
  readonly #meaning: (() => Meaning) | undefined;
  #latest: { version: number; index: Promise<Index> } | undefined;
  #similar: SimilarProducts | undefined;

  /** `meaning` is a function because the runtime that has the model is built after its tools. */
  constructor(meaning?: () => Meaning) {
    this.#meaning = meaning;
  }

  /** Best first. With a filter, a query that has no words finds all that passes it. */
  async find({ data, language }: Asker, query: string, limit: number, filter?: Filter): Promise<Hit[]> {
    const index = await this.#index(data);
    const passes = filter && index.facets.test(filter, language);
    if (passes && searchWords(query).length === 0) return hitsOf(index, index.facets.first(passes, limit));
    const { documents, isComplete } = findByWords(index, query, language, limit, passes);
    const alike = isComplete ? [] : ((await index.similar?.find(query)) ?? []);
    const similar = alike.filter(({ document }) => passes?.(document) ?? true);

    // What both ways find comes first, in the order of meaning: "chocolate negro" has only one word of "Chocolat noir".
    const byBoth = similar.map(({ document }) => document).filter((document) => documents.includes(document));
    const byWords = hitsOf(index, [...new Set([...byBoth, ...documents])]);
    const byMeaning = similar
      .filter(({ document }) => !documents.includes(document))
      .map(({ document, closeness }) => ({ sku: index.skus[document] ?? "", similarity: closeness }));
    return [...byWords, ...byMeaning].slice(0, limit);
  }

  /** The SKU of the one product that has every word of this name. Neither meaning nor typos count here. */
  async named({ data, language }: Asker, name: string): Promise<string | undefined> {
    const wanted = termsAskedFor(name, language);
    if (!wanted.some(isWord)) return undefined;
    const index = await this.#index(data);
    const skus = findByWords(index, name, language, SAMPLE_SIZE).documents.flatMap((it) => index.skus[it] ?? []);
    // English and French plurals seldom make another word, whereas an Italian one would make "paste" of "pasta".
    const forms = wanted.map((term) => [term, ...formsAmong(index.vocabulary, term, language, [en, fr])]);
    const fitting = (await data.products(skus)).filter((product) => {
      const terms = searchWords(fold([product.name, ...Object.values(product.options), product.description].join(" ")));
      return forms.every((ofOneWord) => ofOneWord.some((form) => terms.includes(form)));
    });
    return fitting.length === 1 ? fitting[0]?.sku : undefined;
  }

  /** A few products, to show what kind of thing the shop sells. Those in stock come first. */
  sample(asker: Asker, filter: Filter = {}): Promise<Hit[]> {
    return this.find(asker, "", SAMPLE_SIZE, filter);
  }

  /** The largest first. */
  async categories(data: ShopRecords): Promise<string[]> {
    return (await this.#index(data)).facets.categories;
  }

  async #index(data: ShopRecords): Promise<Index> {
    const version = await data.catalogueVersion();
    if (this.#latest?.version !== version) {
      this.#latest = { version, index: this.#build(data) };
      this.#latest.index.catch(() => {
        this.#latest = undefined;
      });
    }
    return this.#latest.index;
  }

  async #build(data: ShopRecords): Promise<Index> {
    const vocabulary = new Set<string>();
    function termOf(word: string): string {
      const term = fold(word);
      if (isWord(term)) vocabulary.add(term);
      return term;
    }
    const words = new WordIndex({ weights: WEIGHTS, termOf });
    const facets = new Facets();
    const [skus, texts]: [string[], string[]] = [[], []];
    for await (const page of data.catalogue()) {
      for (const product of page) {
        const { sku, name, options, description, categories = [] } = product;
        words.add(
          [sku, name, Object.values(options).join(" "), description ?? "", categories.join(" ")].map(searchWords),
        );
        texts.push(...textsOf({ name: fullName(product), description }));
        facets.add(product);
        if (skus.push(sku) % PRODUCTS_PER_BREATH === 0) await breathe();
      }
    }
    this.#similar = this.#meaning && new SimilarProducts(this.#meaning(), texts, this.#similar);
    return { words, vocabulary, skus, similar: this.#similar, facets };
  }
}

function hitsOf({ skus }: Index, documents: number[]): Hit[] {
  return documents.map((document) => ({ sku: skus[document] ?? "" }));
}

/** `isComplete` says that the best hit has every word of the query, so that meaning has nothing to add. */
function findByWords(
  { words, vocabulary }: Index,
  query: string,
  language: Language,
  limit: number,
  passes?: (document: number) => boolean,
) {
  const search = (wanted: QueryTerm[]) =>
    passes
      ? words
          .search(wanted)
          .filter(({ document }) => passes(document))
          .slice(0, limit)
      : words.search(wanted, limit);
  const terms = termsAskedFor(query, language);
  if (terms.length === 0) {
    // A lone stop word may be a name typed without its accent, as "the" is for "thé".
    const [only, more] = searchWords(fold(query));
    const hits = only && !more ? search([{ term: only }]) : [];
    return { documents: hits.filter((it) => it.fieldBits & NAME_BIT).map((it) => it.document), isComplete: true };
  }

  const wantsWords = terms.some(isWord);
  const wanted = terms.flatMap((term): QueryTerm[] => {
    // The "3" of "3 teapots" must not find "3 kg" on its own.
    if (!isWord(term)) return [{ term, asPrefix: term.length >= 4, optional: wantsWords }];
    const forms = formsAmong(vocabulary, term, language);
    const [first = term, ...others] = forms;
    // A typo is looked for only in a word that the catalogue does not have.
    const typos = forms.length > 0 || term.length < 4 ? 0 : term.length < 6 ? 1 : 2;
    return [{ term: first, asPrefix: first.length >= 4, typos }, ...others.map((form) => ({ term: form }))];
  });
  const hits = search(wanted);
  const floor = (hits[0]?.score ?? 0) * RELEVANT_SHARE;
  return {
    documents: hits.filter(({ score }) => score >= floor).map(({ document }) => document),
    isComplete: !wantsWords || (hits[0]?.termCount ?? 0) >= new Set(terms).size,
  };
}

function termsAskedFor(query: string, language: Language): string[] {
  const words = searchWords(query);
  return words
    .filter((word, index) => !isStopWord(word, language) || isSize(words, index, language))
    .slice(0, MAX_TERMS)
    .map(fold);
}

function isWord(term: string): boolean {
  return /\p{L}/u.test(term);
}

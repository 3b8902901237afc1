import type { Meaning } from "../base/meaning.ts";
import type { QueryTerm } from "../base/word-index.ts";
import { en } from "../lang/en/index.ts";
import { fr } from "../lang/fr/index.ts";
import type { Language } from "../lang/language.ts";
import { fold, foldedSet } from "../lang/words.ts";
import type { ShopRecords } from "./data.ts";
import { LiveIndex } from "./live-index.ts";
import { formsAmong } from "./plurals.ts";
import { NAME_BIT, ProductIndex, searchWords } from "./product-index.ts";
import type { Filter } from "./search-filter.ts";

/** A hit that scores under this share of the best one is noise. */
const RELEVANT_SHARE = 0.2;
const MAX_TERMS = 12;
const SAMPLE_SIZE = 8;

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

/**
 * Finds products by words, despite accents, plurals and typos, and by meaning where words fall short. The index lives
 * in memory, and takes up each product that changes.
 */
export class CatalogueSearch {
  readonly #index: LiveIndex<ProductIndex>;

  /** `meaning` is a function because the runtime that has the model is built after its tools. */
  constructor(meaning?: () => Meaning) {
    this.#index = new LiveIndex(() => new ProductIndex(meaning?.()));
  }

  /** Best first. With a filter, a query that has no words finds all that passes it. */
  async find({ data, language }: Asker, query: string, limit: number, filter?: Filter): Promise<Hit[]> {
    const index = await this.#index.current(data);
    const passes = filter && index.facets.test(filter, language);
    if (passes && searchWords(query).length === 0) return hitsOf(index, index.facets.first(passes, limit, index.bySku));
    const { documents, isComplete } = findByWords(index, query, language, limit, passes);
    const alike = isComplete ? [] : ((await index.similar?.find(query, index.bySku)) ?? []);
    const similar = alike.filter(({ document }) => passes?.(document) ?? true);

    // What both ways find comes first, in the order of meaning: "chocolate negro" has only one word of "Chocolat noir".
    const byBoth = similar.map(({ document }) => document).filter((document) => documents.includes(document));
    const byWords = hitsOf(index, [...new Set([...byBoth, ...documents])]);
    const byMeaning = similar
      .filter(({ document }) => !documents.includes(document))
      .map(({ document, closeness }) => ({ sku: index.skuOf(document), similarity: closeness }));
    return [...byWords, ...byMeaning].slice(0, limit);
  }

  /** The SKU of the one product that has every word of this name. Neither meaning nor typos count here. */
  async named({ data, language }: Asker, name: string): Promise<string | undefined> {
    const wanted = termsAskedFor(name, language);
    if (!wanted.some(isWord)) return undefined;
    const index = await this.#index.current(data);
    const skus = findByWords(index, name, language, SAMPLE_SIZE).documents.map((it) => index.skuOf(it));
    // English and French plurals seldom make another word, whereas an Italian one would make "paste" of "pasta".
    const forms = wanted.map((term) => [term, ...formsAmong(index.words, term, language, [en, fr])]);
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
    return (await this.#index.current(data)).facets.categories;
  }
}

function hitsOf(index: ProductIndex, documents: number[]): Hit[] {
  return documents.map((document) => ({ sku: index.skuOf(document) }));
}

/** `isComplete` says that the best hit has every word of the query, so that meaning has nothing to add. */
function findByWords(
  { words }: ProductIndex,
  query: string,
  language: Language,
  limit: number,
  passes?: (document: number) => boolean,
) {
  const terms = termsAskedFor(query, language);
  if (terms.length === 0) {
    // A lone stop word may be a name typed without its accent, as "the" is for "thé".
    const [only, more] = searchWords(fold(query));
    const hits = only && !more ? words.search([{ term: only }], limit, passes) : [];
    return { documents: hits.filter((it) => it.fieldBits & NAME_BIT).map((it) => it.document), isComplete: true };
  }

  const wantsWords = terms.some(isWord);
  const wanted = terms.flatMap((term): QueryTerm[] => {
    // The "3" of "3 teapots" must not find "3 kg" on its own.
    if (!isWord(term)) return [{ term, asPrefix: term.length >= 4, optional: wantsWords }];
    const forms = formsAmong(words, term, language);
    const [first = term, ...others] = forms;
    // A typo is looked for only in a word that the catalogue does not have.
    const typos = forms.length > 0 || term.length < 4 ? 0 : term.length < 6 ? 1 : 2;
    return [{ term: first, asPrefix: first.length >= 4, typos }, ...others.map((form) => ({ term: form }))];
  });
  const hits = words.search(wanted, limit, passes);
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

// The one text search: for products, help pages, tools and research. It ranks by BM25+ as MiniSearch does, and uses
// MiniSearch's tree of terms, but adds up scores in flat arrays. docs/performance.md has the measurements behind that.
import SearchableMap from "minisearch/SearchableMap";
import { DocumentList } from "./document-list.ts";
import { compareTexts, firstOf } from "./sorting.ts";

interface Options {
  /** How much a match counts in each field. There can be up to eight fields. */
  weights: readonly number[];
  /** The form in which a word is indexed, or null to leave it out. Default: the word itself. */
  termOf?(word: string): string | null;
  bm25?: Bm25;
  /** The order of documents that score the same. Default: the order in which they were added. */
  breakTie?(a: number, b: number): number;
}

/** `k` limits what repeating a word gains, `b` is the penalty for a long field, and any match earns `delta`. */
type Bm25 = { k: number; b: number; delta: number };

export interface QueryTerm {
  term: string;
  /** Default 1. */
  weight?: number;
  /** Whether it also matches the terms that start with it. */
  asPrefix?: boolean;
  typos?: number;
  /** An optional term adds to a document's score, but cannot make it a hit. */
  optional?: boolean;
}

export interface Match {
  /** Documents are numbered from 0, in the order in which they were added. */
  document: number;
  score: number;
  /** How many of the query's terms it has. */
  termCount: number;
  /** Bit `n` is set if field `n` has one of the terms that are not optional. */
  fieldBits: number;
}

const DEFAULT_BM25: Bm25 = { k: 1.2, b: 0.7, delta: 0.5 };
/** What an inexact match is worth beside an exact one. Both fall further with each letter that differs. */
const INEXACT = { prefix: 0.375, typo: 0.45 };

/** For each field, the documents that have a term there. */
type Postings = (DocumentList | undefined)[];
type Spelling = [postings: Postings, share: number];
type Field = { weight: number; lengths: number[]; totalLength: number };

export class WordIndex {
  readonly #fields: Field[];
  readonly #termOf: (word: string) => string | null;
  readonly #bm25: Bm25;
  readonly #breakTie: (a: number, b: number) => number;
  // Numbers have their own tree, so that the search for a word's typos need not walk through every SKU.
  readonly #words = new SearchableMap<Postings>();
  readonly #numbers = new SearchableMap<Postings>();
  #size = 0;

  constructor({ weights, termOf = (word) => word, bm25 = DEFAULT_BM25, breakTie = (a, b) => a - b }: Options) {
    this.#fields = weights.map((weight) => ({ weight, lengths: [], totalLength: 0 }));
    this.#termOf = termOf;
    this.#bm25 = bm25;
    this.#breakTie = breakTie;
  }

  /** A document is a list of words for each field. */
  add(document: readonly (readonly string[])[]): void {
    for (const field of this.#fields.keys()) this.rewrite(this.#size, field, [], document[field] ?? []);
    this.#size++;
  }

  /** Changes the words in one field of a document. The index does not keep them, so it must be told what they were. */
  rewrite(document: number, field: number, before: readonly string[], after: readonly string[]): void {
    const sizes = this.#fields[field];
    if (!sizes) throw new RangeError(`the index has no field ${field}`);
    const length = new Set(after).size;
    sizes.totalLength += length - (sizes.lengths[document] ?? 0);
    sizes.lengths[document] = length;

    const gains = new Map<string, number>();
    const count = (word: string, gain: number) => {
      const term = this.#termOf(word);
      if (term) gains.set(term, (gains.get(term) ?? 0) + gain);
    };
    for (const word of before) count(word, -1);
    for (const word of after) count(word, 1);
    for (const [term, gain] of gains) if (gain !== 0) this.#post(term, field, document, gain);
  }

  /** Whether some document has this very term. */
  has(term: string): boolean {
    return this.#treeOf(term).has(term);
  }

  /** The plain BM25+ score of every document, which is 0 where nothing matches. */
  scores(query: readonly QueryTerm[]): Float64Array {
    return this.#totals(query).scores;
  }

  /** The hits, best first. Each score is multiplied by the number of terms that matched, to favour fuller matches. */
  search(
    query: readonly QueryTerm[],
    limit = Number.POSITIVE_INFINITY,
    passes?: (document: number) => boolean,
  ): Match[] {
    const { scores, termCounts, fieldBits } = this.#totals(query);
    const scoreOf = (document: number) => (scores[document] ?? 0) * (termCounts[document] ?? 0);
    const hits: number[] = [];
    for (let document = 0; document < this.#size; document++) {
      if (fieldBits[document] && (passes?.(document) ?? true)) hits.push(document);
    }
    return firstOf(hits, limit, (a, b) => scoreOf(b) - scoreOf(a) || this.#breakTie(a, b)).map((document) => ({
      document,
      score: scoreOf(document),
      termCount: termCounts[document] ?? 0,
      fieldBits: fieldBits[document] ?? 0,
    }));
  }

  /** Lists a document `gain` more times under a term, or fewer. A term that no document has any more is forgotten. */
  #post(term: string, field: number, document: number, gain: number): void {
    const tree = this.#treeOf(term);
    const postings = tree.fetch(term, () => new Array(this.#fields.length));
    const list = postings[field];
    if (list) list.change(document, gain);
    else postings[field] = new DocumentList(document, gain);
    if (gain < 0 && postings.every((it) => !it || it.isEmpty)) tree.delete(term);
  }

  #totals(query: readonly QueryTerm[]) {
    const { k, b, delta } = this.#bm25;
    const size = this.#size;
    const scores = new Float64Array(size);
    const termCounts = new Uint16Array(size);
    const fieldBits = new Uint8Array(size);
    // A term may match a document in several fields and spellings, and must count once.
    const lastTermCounted = new Int16Array(size).fill(-1);

    for (const [termNumber, wanted] of mergeRepeats(query).entries()) {
      for (const [postings, share] of this.#spellingsOf(wanted)) {
        for (const [index, { weight, lengths, totalLength }] of this.#fields.entries()) {
          const documents = postings[index]?.documents ?? [];
          const worth = wanted.weight * share * weight * rarity(documents, size);
          const penaltyPerWord = (b * size) / totalLength;
          const fieldBit = wanted.optional ? 0 : 1 << index;
          for (let at = 0; at < documents.length; ) {
            const document = documents[at] ?? 0;
            let count = 0;
            for (; at < documents.length && documents[at] === document; at++) count++;
            const damping = k * (1 - b + penaltyPerWord * (lengths[document] ?? 0));
            scores[document] = (scores[document] ?? 0) + worth * (delta + (count * (k + 1)) / (count + damping));
            fieldBits[document] = (fieldBits[document] ?? 0) | fieldBit;
            if (lastTermCounted[document] !== termNumber) termCounts[document] = (termCounts[document] ?? 0) + 1;
            lastTermCounted[document] = termNumber;
          }
        }
      }
    }
    return { scores, termCounts, fieldBits };
  }

  /** The indexed terms that a query's term matches, each with its worth beside an exact match. */
  #spellingsOf({ term, asPrefix, typos = 0 }: QueryTerm): Spelling[] {
    const tree = this.#treeOf(term);
    const spellings = new Map<string, Spelling>();
    // An exact match overrides a prefix, which overrides a typo.
    for (const [found, [postings, distance]] of typos > 0 ? tree.fuzzyGet(term, typos) : [])
      spellings.set(found, [postings, (INEXACT.typo * found.length) / (found.length + distance)]);
    for (const [found, postings] of asPrefix ? tree.atPrefix(term) : []) {
      const { length } = found;
      spellings.set(found, [postings, (INEXACT.prefix * length) / (length + 0.3 * (length - term.length))]);
    }
    const exact = tree.get(term);
    if (exact) spellings.set(term, [exact, 1]);
    // The tree's order depends on its history, and the order of a sum decides how it is rounded, and so what is a tie.
    return [...spellings].sort(([a], [b]) => compareTexts(a, b)).map(([, spelling]) => spelling);
  }

  #treeOf(term: string): SearchableMap<Postings> {
    return /^\d/.test(term) ? this.#numbers : this.#words;
  }
}

/** A term that a query repeats becomes one term, with the sum of the weights. */
function mergeRepeats(query: readonly QueryTerm[]): (QueryTerm & { weight: number })[] {
  const merged = new Map<string, QueryTerm & { weight: number }>();
  for (const wanted of query) {
    const weight = (wanted.weight ?? 1) + (merged.get(wanted.term)?.weight ?? 0);
    merged.set(wanted.term, { ...wanted, weight });
  }
  return [...merged.values()];
}

/** The inverse document frequency of a term, from its postings in one field. */
function rarity(documents: readonly number[], total: number): number {
  let distinct = 0;
  for (let at = 0; at < documents.length; at++) if (at === 0 || documents[at] !== documents[at - 1]) distinct++;
  return Math.log(1 + (total - distinct + 0.5) / (distinct + 0.5));
}

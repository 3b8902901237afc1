// The one text search: for products, help pages, tools and research. It ranks by BM25+ as MiniSearch does, and uses
// MiniSearch's tree of terms, but adds up scores in flat arrays. docs/performance.md has the measurements behind that.
import SearchableMap from "minisearch/SearchableMap";

interface Options {
  /** How much a match counts in each field. There can be up to eight fields. */
  weights: readonly number[];
  /** The form in which a word is indexed, or null to leave it out. Default: the word itself. */
  termOf?(word: string): string | null;
  bm25?: Bm25;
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

/** For each field, the documents that have a term there, in order. A document is listed once for each occurrence. */
type Postings = (number[] | undefined)[];
type Field = { weight: number; lengths: number[]; totalLength: number };

export class WordIndex {
  readonly #fields: Field[];
  readonly #termOf: (word: string) => string | null;
  readonly #bm25: Bm25;
  // Numbers have their own tree, so that the search for a word's typos need not walk through every SKU.
  readonly #words = new SearchableMap<Postings>();
  readonly #numbers = new SearchableMap<Postings>();
  #size = 0;

  constructor({ weights, termOf = (word) => word, bm25 = DEFAULT_BM25 }: Options) {
    this.#fields = weights.map((weight) => ({ weight, lengths: [], totalLength: 0 }));
    this.#termOf = termOf;
    this.#bm25 = bm25;
  }

  /** A document is a list of words for each field. */
  add(document: readonly (readonly string[])[]): void {
    for (const [index, field] of this.#fields.entries()) {
      const words = document[index] ?? [];
      const length = new Set(words).size;
      field.lengths.push(length);
      field.totalLength += length;
      for (const word of words) {
        const term = this.#termOf(word);
        if (!term) continue;
        const postings = this.#treeOf(term).fetch(term, () => new Array(this.#fields.length));
        const documents = postings[index];
        if (documents) documents.push(this.#size);
        else postings[index] = [this.#size];
      }
    }
    this.#size++;
  }

  /** The plain BM25+ score of every document, which is 0 where nothing matches. */
  scores(query: readonly QueryTerm[]): Float64Array {
    return this.#totals(query).scores;
  }

  /** The hits, best first. Each score is multiplied by the number of terms that matched, to favour fuller matches. */
  search(query: readonly QueryTerm[], limit = Number.POSITIVE_INFINITY): Match[] {
    const totals = this.#totals(query);
    let hits: Match[] = [];
    let scoreToBeat = 0;
    const best = () => hits.sort((a, b) => b.score - a.score).slice(0, limit);
    for (let document = 0; document < this.#size; document++) {
      const fieldBits = totals.fieldBits[document] ?? 0;
      if (fieldBits === 0) continue;
      const termCount = totals.termCounts[document] ?? 0;
      const score = (totals.scores[document] ?? 0) * termCount;
      if (score <= scoreToBeat) continue;
      hits.push({ document, score, termCount, fieldBits });
      if (hits.length < 2 * limit) continue;
      hits = best();
      scoreToBeat = hits.at(-1)?.score ?? 0;
    }
    return best();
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
          const documents = postings[index] ?? [];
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
  #spellingsOf({ term, asPrefix, typos = 0 }: QueryTerm): Map<Postings, number> {
    const tree = this.#treeOf(term);
    const shares = new Map<Postings, number>();
    // An exact match overrides a prefix, which overrides a typo.
    for (const [{ length }, [postings, distance]] of typos > 0 ? tree.fuzzyGet(term, typos) : [])
      shares.set(postings, (INEXACT.typo * length) / (length + distance));
    for (const [{ length }, postings] of asPrefix ? tree.atPrefix(term) : [])
      shares.set(postings, (INEXACT.prefix * length) / (length + 0.3 * (length - term.length)));
    const exact = tree.get(term);
    return exact ? shares.set(exact, 1) : shares;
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

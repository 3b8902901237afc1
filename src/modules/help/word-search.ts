// How well each passage matches the words of a question, in whichever language each is written.
import { WordIndex } from "../../base/word-index.ts";
import type { Language } from "../../lang/language.ts";
import { stemOf, type Term, typosAllowedIn } from "./terms.ts";

export interface WordMatches {
  /** For each passage. A question of one word, which only one passage has, gives that passage about 1.5. */
  scores: Float64Array;
  /** The share of the question's terms that no passage has. */
  unknownShare: number;
}

/** Beside a match of the word's subject, what a match of the word itself is worth. */
const SAME_SYNONYM_WEIGHT = 0.7;

export class WordSearch {
  readonly #index = new WordIndex({ weights: [1, 1, 1] });
  readonly #languages = new Set<Language>();
  #size = 0;

  /** Adds the next passage. */
  add({ title, heading, text }: Record<"title" | "heading" | "text", Term[]>, language: Language): void {
    const formsOf = ({ word, subjects }: Term) => [...word.split(" ").map((it) => stemOf(it, language)), ...subjects];
    this.#index.add([title, heading, text].map((terms) => terms.flatMap(formsOf)));
    this.#languages.add(language);
    this.#size++;
  }

  match(terms: readonly Term[]): WordMatches {
    const scores = new Float64Array(this.#size);
    // BM25 grows with the number of passages and of terms. Dividing by this lets one threshold serve every shop.
    const scale = Math.log(1 + (this.#size - 0.5) / 1.5) * Math.sqrt(terms.length);
    let unknown = 0;
    for (const term of terms) {
      const best = this.#scoresOf(term);
      if (best.every((score) => score === 0)) unknown++;
      for (const [at, score] of best.entries()) scores[at] = (scores[at] ?? 0) + score / scale;
    }
    return { scores, unknownShare: terms.length === 0 ? 1 : unknown / terms.length };
  }

  /** A term counts once in a passage, by the best of its forms. */
  #scoresOf({ word, subjects }: Term): Float64Array {
    const stems = new Set([...this.#languages].map((language) => stemOf(word, language)));
    // A word that names a subject is spelt right, and which synonym a page uses for it matters little.
    const isKnown = subjects.length > 0;
    const forms = [
      ...[...stems].map((term) =>
        isKnown ? { term, weight: SAME_SYNONYM_WEIGHT } : { term, typos: typosAllowedIn(term) },
      ),
      ...subjects.map((term) => ({ term })),
    ];
    return forms
      .map((form) => this.#index.scores([form]))
      .reduce(
        (best, scores) => best.map((score, at) => Math.max(score, scores[at] ?? 0)),
        new Float64Array(this.#size),
      );
  }
}

import type { QueryTerm } from "../../base/word-index.ts";
import { languagesOfProse } from "../../lang/detect.ts";
import { en } from "../../lang/en/index.ts";
import { SHIPPED_LANGUAGES } from "../../lang/languages.ts";
import { fold, foldedSet } from "../../lang/words.ts";

const GRAM = 4;
/** All the runs of letters in a word weigh this much together, beside 1 for its stem. */
const GRAMS_WEIGHT = 2;
const MAX_QUERY_WORDS = 64;

export function indexTerms(text: string): string[] {
  return termsOf(text).flatMap(({ stem, grams }) => [stem, ...grams]);
}

export function queryTerms(query: string): QueryTerm[] {
  const words = new Map(termsOf(query).map(({ stem, grams }) => [stem, grams]));
  return [...words]
    .slice(0, MAX_QUERY_WORDS)
    .flatMap(([stem, grams]) => [
      { term: stem },
      ...grams.map((term) => ({ term, weight: GRAMS_WEIGHT / grams.length })),
    ]);
}

/** `getOrderID` and `get_order_id` give the same words. */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
  // Only its own language's stop words go: German "war" and "die" mean something in English.
  const [language = en] = languagesOfProse(spaced, SHIPPED_LANGUAGES);
  const stop = foldedSet(language.words.stop);
  return (fold(spaced).match(/\p{L}+|\p{N}+/gu) ?? []).filter((word) => !stop.has(word));
}

/**
 * Each word as its English stem and as runs of letters. The runs match what a stem cannot: other languages' endings, names
 * written as one word, and typos.
 */
function termsOf(text: string): { stem: string; grams: string[] }[] {
  return wordsOf(text).map((word) => {
    const stem = en.stem(word);
    const marked = `<${stem}>`;
    return {
      stem,
      grams: Array.from(
        { length: Math.max(0, marked.length - GRAM + 1) },
        (_, at) => ` ${marked.slice(at, at + GRAM)}`,
      ),
    };
  });
}

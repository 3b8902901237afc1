import { stemmer } from "stemmer";
import type { QueryTerm } from "../../base/word-index.ts";
import { fold } from "../../lang/words.ts";

// Function words only, in both languages. No list here knows anything of any tool.
const STOP_WORDS = new Set(
  `a about above after again all also am an and any are as at be because been before being below between both but by can
  could did do does doing down during each few for from further had has have having he her here hers him his how i if in
  into is it its just ll m may me might more most must my myself no nor not now of off on once only or other our out over
  own please re s same shall she should so some such t than that the their them then there these they this those through
  to too under until up us ve very was we were what when where which while who whom why will with would you your
  au aux avec ce ces cet cette d dans de des du elle en est et etre il ils j je l la le les leur lui ma mais mes moi mon
  n ne nos notre nous ou par pas peut peux pour pouvez qu que quel quelle qui sa se ses si son sont suis sur ta te tes toi
  ton tu un une vos votre vous y`.split(/\s+/),
);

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
  return (fold(spaced).match(/\p{L}+|\p{N}+/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/**
 * Each word as its English stem and as runs of letters. The runs match what a stem cannot: French endings, names
 * written as one word, and typos.
 */
function termsOf(text: string): { stem: string; grams: string[] }[] {
  return wordsOf(text).map((word) => {
    const stem = stemmer(word);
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

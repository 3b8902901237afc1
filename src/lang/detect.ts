// Which language a text is in. Only telltale words count, so an address or a product's name is in no language.
import type { Language } from "./language.ts";
import { NEIGHBOURS_WORDS } from "./neighbours.ts";
import { cached, foldedSet, wordsOf } from "./words.ts";

/** The start of a message says enough. */
const MAX_READ_CHARS = 1_000;
/** To take over a conversation, a language needs this many more telltale words than the one in use. */
const CLEAR_LEAD = 2;
/** Prose has about twice this share of its language's common words. */
const MIN_COMMON_SHARE = 0.25;
const MIN_WORDS_TO_TELL = 5;
/** A letter that no shipped language has. */
const OTHER_LETTER = /[^\P{L}a-zàáâäçèéêëìíîïñòóôöùúûüœßºª]/giu;
/** A short word with a capital in mid-sentence, as in "4 Mon Repos Road", and all of a link or an e-mail address. */
const PART_OF_A_NAME = /(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}{0,3}(?!\p{L})|(?<!\S)\S*(?:@|:\/\/)\S*/gu;

/** The languages that have the most telltale words in the text: several if they tie, and none if it has no such word. */
export function likeliestLanguages(text: string, languages: readonly Language[]): Language[] {
  return withMost(languages, telltalesIn(text, languages));
}

/** The same for whole sentences, such as a model writes, in which articles and prepositions tell as much. */
export function languagesOfProse(text: string, languages: readonly Language[]): Language[] {
  const words = wordsOf(text.slice(0, MAX_READ_CHARS));
  return withMost(languages, (language) => countIn(commonWordsOf(language), words));
}

/** Whether the text is long enough to tell, and has too few of the common words of each of these languages to be in one. */
export function isInNoneOf(text: string, languages: readonly Language[]): boolean {
  const words = wordsOf(text.slice(0, MAX_READ_CHARS)).filter((word) => !/\d/.test(word));
  if (countIn(foldedSet(NEIGHBOURS_WORDS), words) >= CLEAR_LEAD) return true;
  const shareIn = (language: Language) => countIn(commonWordsOf(language), words) / words.length;
  const hasOtherLetters = (text.match(OTHER_LETTER)?.length ?? 0) >= 2;
  const isSparse = languages.every((language) => shareIn(language) < (hasOtherLetters ? 2 : 1) * MIN_COMMON_SHARE);
  return isSparse && (hasOtherLetters || words.length >= MIN_WORDS_TO_TELL);
}

const commonWordsOf = cached(
  ({ words }: Language) => new Set([...foldedSet(words.telltale), ...foldedSet(words.stop)]),
);

function countIn(known: ReadonlySet<string>, words: readonly string[]): number {
  return words.reduce((count, word) => count + Number(known.has(word)), 0);
}

function withMost(languages: readonly Language[], count: (language: Language) => number): Language[] {
  const counts = languages.map(count);
  const most = Math.max(1, ...counts);
  return languages.filter((_, index) => counts[index] === most);
}

/** How a conversation came by its language: nobody named one, its opener did, or a message showed it. */
export type LanguageBasis = "default" | "named" | "shown";

/** The language that a message shows its writer to use, or undefined if it leaves that open. */
export function languageShownBy(
  message: string,
  languages: readonly Language[],
  current: { language: Language; basis: LanguageBasis },
): Language | undefined {
  const [best, rival] = likeliestLanguages(message, languages);
  // An accent is weaker than any word, since people copy the names of products in other languages.
  if (!best) return current.basis === "default" ? withLettersOf(message, languages) : undefined;
  if (rival) return undefined;
  if (best === current.language || current.basis === "default") return best;
  // "Bonjour" shows French on an English page. "Sorry" and "order" are borrowed everywhere, and show nothing.
  const isAllInIt = wordsOf(message).every((word) => /\d/.test(word) || commonWordsOf(best).has(word));
  if (current.basis === "named" && isAllInIt && best.code !== "en") return best;
  const count = telltalesIn(message, languages);
  return count(best) - count(current.language) >= CLEAR_LEAD ? best : undefined;
}

function withLettersOf(text: string, languages: readonly Language[]): Language | undefined {
  const lowerCase = text.normalize().toLowerCase();
  return languages.find(({ words }) => [...words.letters].some((letter) => lowerCase.includes(letter)));
}

/** A word that is telltale in one language and common in another, as "du" is in German and French, counts for both. */
function telltalesIn(text: string, languages: readonly Language[]): (language: Language) => number {
  const words = [...new Set(wordsOf(text.slice(0, MAX_READ_CHARS).replace(PART_OF_A_NAME, " ")))];
  const lists = languages.map((language) => foldedSet(language.words.telltale));
  const telltales = words.filter((word) => lists.some((list) => list.has(word)));
  return (language) => countIn(commonWordsOf(language), telltales);
}

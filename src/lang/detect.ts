// Which language a text is in. Only telltale words count, so an address or a product's name is in no language.
import type { Language } from "./language.ts";
import { foldedSet, wordsOf } from "./words.ts";

/** The start of a message says enough. */
const MAX_READ_CHARS = 1_000;
/** To take over a conversation, a language needs this many more telltale words than the one in use. */
const CLEAR_LEAD = 2;
/** A short word with a capital in mid-sentence, as in "4 Mon Repos Road", and all of a link or an e-mail address. */
const PART_OF_A_NAME = /(?<=[\p{L}\p{N},] )\p{Lu}\p{Ll}{0,3}(?!\p{L})|(?<!\S)\S*(?:@|:\/\/)\S*/gu;

/** The languages that have the most telltale words in the text: several if they tie, and none if it has no such word. */
export function likeliestLanguages(text: string, languages: readonly Language[]): Language[] {
  const count = telltalesIn(text);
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
  if (best === current.language || current.basis !== "shown") return best;
  const count = telltalesIn(message);
  return count(best) - count(current.language) >= CLEAR_LEAD ? best : undefined;
}

function withLettersOf(text: string, languages: readonly Language[]): Language | undefined {
  const lowerCase = text.normalize().toLowerCase();
  return languages.find(({ words }) => [...words.letters].some((letter) => lowerCase.includes(letter)));
}

function telltalesIn(text: string): (language: Language) => number {
  const words = [...new Set(wordsOf(text.slice(0, MAX_READ_CHARS).replace(PART_OF_A_NAME, " ")))];
  return (language) => {
    const telltale = foldedSet(language.words.telltale);
    return words.filter((word) => telltale.has(word)).length;
  };
}

import type { Language } from "../lang/language.ts";
import { SHIPPED_LANGUAGES } from "../lang/languages.ts";
import { cached } from "../lang/words.ts";

/** "XS" is not the plural of "X". */
const MIN_SINGULAR_LETTERS = 2;

const endingsOf = cached((language: Language) =>
  language.requests.plurals.map((pair) => {
    const [singular = "", plural = ""] = pair.split("/");
    return { singular, plural };
  }),
);

/** A folded word, and all that could be its singular or its plural. Most of those are no words, and so match nothing. */
function formsOf(word: string, language: Language): string[] {
  const forms = [word];
  if (word.length < MIN_SINGULAR_LETTERS) return forms;
  for (const { singular, plural } of endingsOf(language)) {
    if (word.endsWith(singular)) forms.push(word.slice(0, word.length - singular.length) + plural);
    if (word.endsWith(plural)) forms.push(word.slice(0, word.length - plural.length) + singular);
  }
  return forms.filter(({ length }) => length >= MIN_SINGULAR_LETTERS);
}

/**
 * The forms of a word that `known` has. The customer's language comes first, but people also put a product's name in
 * the plural of the catalogue's language.
 */
export function formsAmong(
  known: { has(word: string): boolean },
  word: string,
  own: Language,
  others = SHIPPED_LANGUAGES,
): string[] {
  for (const language of [own, ...others]) {
    const forms = formsOf(word, language).filter((form) => known.has(form));
    if (forms.length > 0) return forms;
  }
  return [];
}

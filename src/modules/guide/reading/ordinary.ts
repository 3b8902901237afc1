// Words that are spelt as they were meant, however close they come to a product's name.
import type { Language } from "../../../lang/language.ts";
import { cached, fold, wordsOf } from "../../../lang/words.ts";

const ordinaryWordsOf = cached(({ words, requests }: Language) => {
  // A cue with a `*` holds only a part of a word.
  const cues = Object.values(requests.cues).flatMap((list: readonly string[]) =>
    list.filter((it) => !it.includes("*")),
  );
  const lists = [words.telltale, words.yes, words.no, requests.everyday, ...Object.values(requests.positions), cues];
  return new Set(lists.flat().flatMap(wordsOf));
});

/** Every language is asked, because a few words are too few to tell which one they are in. */
export function isOrdinary(word: string, languages: readonly Language[]): boolean {
  return languages.some((language) => ordinaryWordsOf(language).has(fold(word)));
}

// The words of a page or a question, each with its stem and the subjects that it names.
import SearchableMap from "minisearch/SearchableMap";
import type { Language } from "../../lang/language.ts";
import { wordList } from "../../lang/lists.ts";
import { cached, fold, foldedSet, wordsOf } from "../../lang/words.ts";

export interface Term {
  /** In lower case, with its accents. */
  word: string;
  /** The same in every language, such as `#refund`, or `#BE` for Belgium. */
  subjects: string[];
}

const MAX_PHRASE_WORDS = 3;
/** No word is longer, and stemmers are slow on endless ones. */
const MAX_WORD_LENGTH = 40;
/** Shorter words are too often one letter away from another word, or part of one. */
const MIN_LENGTH = { forTypo: 6, ofPart: 4 };
/** The start of a text shows its language. */
const MAX_WORDS_TO_DETECT = 200;

export function stemOf(word: string, language: Language): string {
  return fold(language.stem(word));
}

export function typosAllowedIn(word: string): number {
  return word.length >= MIN_LENGTH.forTypo && !/\d/.test(word) ? 1 : 0;
}

/**
 * Stop words are left out, and a phrase such as "send back" is one term. A word that `language` does not know is looked
 * up in `others`, since a query may mix languages, and then as a typo.
 */
export function termsOf(text: string, language: Language, others?: readonly Language[]): Term[] {
  const words = split(text);
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    const word = words[at] ?? "";
    const { length, subjects } = longestPhrase(words.slice(at, at + MAX_PHRASE_WORDS), language);
    if (length > 1) terms.push({ word: words.slice(at, at + length).join(" "), subjects });
    else if (!isStopWord(word, language))
      terms.push({ word, subjects: subjects.length > 0 ? subjects : guessSubjects(word, language, others) });
    at += length;
  }
  return terms;
}

/** The language that knows most of a text's words, and the earliest if several tie. Keywords are enough for it. */
export function languageOf(text: string, languages: readonly Language[]): Language | undefined {
  const words = split(text.slice(0, MAX_WORDS_TO_DETECT * 10)).slice(0, MAX_WORDS_TO_DETECT);
  const counts = languages.map((language) => words.filter((word) => isKnown(word, language)).length);
  return languages[counts.indexOf(Math.max(...counts))];
}

function split(text: string): string[] {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/\p{L}+|\p{N}+(?:[.,]\p{N}+)?/gu) ?? [];
  return words.filter(({ length }) => length <= MAX_WORD_LENGTH);
}

function isStopWord(word: string, language: Language): boolean {
  return foldedSet(language.words.stop).has(fold(word)) || glossaryOf(language).filler.has(fold(word));
}

function isKnown(word: string, language: Language): boolean {
  const isTelltale = foldedSet(language.words.telltale).has(fold(word));
  return isTelltale || isStopWord(word, language) || glossaryOf(language).spellings.has(fold(word));
}

function longestPhrase(words: readonly string[], language: Language): { length: number; subjects: string[] } {
  for (let length = words.length; length > 0; length--) {
    const subjects = subjectsOf(words.slice(0, length), language);
    if (subjects.length > 0) return { length, subjects };
  }
  return { length: 1, subjects: [] };
}

function subjectsOf(words: readonly string[], language: Language): string[] {
  const { spellings, stems, countries } = glossaryOf(language);
  const spelling = fold(words.join(" "));
  return countries.get(spelling) ?? spellings.get(spelling) ?? stems.get(stemsOf(words, language)) ?? [];
}

function guessSubjects(word: string, language: Language, others: readonly Language[] | undefined): string[] {
  const folded = fold(word);
  const { spellings } = glossaryOf(language);
  const guesses = [
    language.help.joinsWords ? partsOf(folded).flatMap((part) => spellings.get(part) ?? []) : [],
    ...(others ?? []).map(glossaryOf).map((it) => it.countries.get(folded) ?? it.spellings.get(folded) ?? []),
    others ? [...spellings.fuzzyGet(folded, typosAllowedIn(folded)).values()].flatMap(([subjects]) => subjects) : [],
  ];
  return [...new Set(guesses.find(({ length }) => length > 0))];
}

/** Each way to cut a word in two, such as "versand" and "kosten". */
function partsOf(word: string): string[] {
  const parts: string[] = [];
  for (let cut = MIN_LENGTH.ofPart; cut <= word.length - MIN_LENGTH.ofPart; cut++)
    parts.push(word.slice(0, cut), word.slice(cut));
  return parts;
}

function stemsOf(words: readonly string[], language: Language): string {
  return words.map((word) => stemOf(word, language)).join(" ");
}

export const glossaryOf = cached((language: Language) => {
  const spellings = new SearchableMap<string[]>();
  const stems = new SearchableMap<string[]>();
  for (const [subject, phrases] of Object.entries(language.help.subjects)) {
    for (const words of phrases.split(",").map(split)) {
      const withSubject = (subjects: string[] = []) => [...new Set([...subjects, `#${subject}`])];
      spellings.update(fold(words.join(" ")), withSubject);
      stems.update(stemsOf(words, language), withSubject);
    }
  }
  return { spellings, stems, countries: countriesIn(language), filler: foldedSet(wordList(language.help.filler)) };
});

/** `Intl` has no list of countries, but names every pair of letters that is one. */
function countriesIn({ code }: Language): Map<string, string[]> {
  const countries = new Map<string, string[]>();
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  for (const style of ["long", "short"] as const) {
    const names = new Intl.DisplayNames(code, { type: "region", style, fallback: "none" });
    for (const region of letters.flatMap((first) => letters.map((second) => first + second))) {
      const name = names.of(region);
      // An old code, such as DD, has the name of the country that took its place.
      if (name) countries.set(wordsOf(name).join(" "), [`#${new Intl.Locale("und", { region }).region}`, "#country"]);
    }
  }
  return countries;
}

// A language that a shop or a program adds, and how it becomes a whole one.
import { en } from "./en/index.ts";
import type { Language, Phrases } from "./language.ts";
import { SHIPPED_LANGUAGES } from "./languages.ts";
import type { Cues, Requests } from "./requests.ts";
import { type Words, wordsOf } from "./words.ts";

type Some<Tree> = {
  [Key in keyof Tree]?: Tree[Key] extends string | ((...args: never[]) => string) ? Tree[Key] : Some<Tree[Key]>;
};

export interface LanguageDefinition {
  /** Two or three letters, such as `pt`. With the code of a shipped language, it changes only what it gives. */
  code: string;
  /** What is left out is said in English. */
  phrases?: Some<Phrases>;
  /** A new language needs at least `yes` and `no`, with which customers answer a recap. */
  words?: Partial<Words>;
  /** The form that a word shares with its plural and its other endings, for searches. */
  stem?(word: string): string;
  /** How customers ask for things in guided mode. A list that is left out stays the English one. */
  requests?: {
    cues?: Partial<Cues>;
    numbers?: Requests["numbers"];
    plurals?: Requests["plurals"];
    positions?: Partial<Requests["positions"]>;
    everyday?: Requests["everyday"];
    examples?: Requests["examples"];
  };
}

const NO_WORDS: Words = {
  telltale: [],
  letters: "",
  stop: [],
  yes: [],
  no: [],
  courtesy: [],
  person: [],
  askingFor: [],
  salutations: [],
  signOffs: [],
  sentFrom: [],
};

/** Throws a `TypeError` that names what is wrong with the definition. */
export function languageFrom({ code, phrases = {}, words = {}, stem, requests = {} }: LanguageDefinition): Language {
  if (typeof code !== "string" || !/^[a-z]{2,3}$/.test(code))
    throw new TypeError(`a language's code is two or three lower-case letters, not ${JSON.stringify(code)}`);
  const blank = { ...en, words: NO_WORDS, stem: (word: string) => word, claims: undefined };
  const base = SHIPPED_LANGUAGES.find((language) => language.code === code) ?? blank;
  const language = {
    ...base,
    code,
    phrases: merged(base.phrases, phrases, `${code}: phrases`),
    words: merged(base.words, words, `${code}: words`),
    stem: stem ?? base.stem,
    requests: mergedRequests(base.requests, requests, `${code}: requests`),
  };
  const { letters: _letters, ...lists } = language.words;
  for (const [name, list] of Object.entries(lists)) {
    if (list.some((entry: unknown) => typeof entry !== "string" || wordsOf(entry).length === 0))
      throw new TypeError(`${code}: every entry of words.${name} must be text with a word in it`);
  }
  if (language.words.yes.length === 0 || language.words.no.length === 0)
    throw new TypeError(`${code}: words.yes and words.no are needed, so that customers can answer a recap`);
  return language;
}

function mergedRequests(base: Requests, given: LanguageDefinition["requests"], path: string): Requests {
  const { numbers = base.numbers, ...lists } = given ?? {};
  const noExamples = Object.fromEntries(Object.keys(en.requests.examples).map((topic) => [topic, []]));
  const requests = merged({ ...base, examples: { ...noExamples, ...base.examples } }, lists, path);
  const { plurals, everyday, cues, positions, examples } = requests;
  const entries = [plurals, everyday, ...[cues, positions, examples].flatMap((group) => Object.values(group))].flat();
  if (entries.some((entry: unknown) => typeof entry !== "string" || wordsOf(entry).length === 0))
    throw new TypeError(`${path}: every entry of a list must be text with a word in it`);
  if (kindOf(numbers) !== "an object" || !Object.values(numbers).every((it) => Number.isInteger(it) && it > 0))
    throw new TypeError(`${path}.numbers must give a whole number for each word, such as { two: 2 }`);
  return { ...requests, numbers };
}

function merged<Value>(base: Value, given: unknown, path: string): Value {
  if (given === undefined) return base;
  if (kindOf(given) !== kindOf(base)) throw new TypeError(`${path} must be ${kindOf(base)}`);
  // The line above has compared the two.
  if (kindOf(base) !== "an object") return given as Value;
  const result = { ...Object(base) };
  for (const [key, value] of Object.entries(Object(given))) {
    if (!Object.hasOwn(result, key)) throw new TypeError(`${path} has no entry named ${key}`);
    result[key] = merged(result[key], value, `${path}.${key}`);
  }
  return result;
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : `a ${typeof value}`;
}

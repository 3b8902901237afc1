// Ranks the passages by words and meaning together, and decides whether any of them is about the question at all.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Meaning } from "../../base/meaning.ts";
import { mapInSteps } from "../../base/steps.ts";
import type { Language } from "../../lang/language.ts";
import type { Languages } from "../../lang/languages.ts";
import { MeaningSearch } from "./meaning-search.ts";
import { type Page, type Passage, passagesOf } from "./passages.ts";
import { glossaryOf, languageOf, termsOf } from "./terms.ts";
import { WordSearch } from "./word-search.ts";

export interface SearchAids {
  meaning: Meaning;
  languages: Languages;
}

export const MAX_QUERY_CHARS = 500;
const MAX_PASSAGES = 3;
/** Enough for the best passage to come once in each of several languages. */
const MAX_CANDIDATES = 12;
const MAX_TERMS = 24;

// The next three were chosen on the tuning part of bench/help-search.
/** What words count for beside meaning, whose scale runs from 0 to 1. */
const WORDS_WEIGHT = 0.2;
/** What a question loses if the pages have none of its words. It is a sign that they do not cover its subject. */
const UNKNOWN_WORDS_PENALTY = 0.3;
/** Under this, the pages do not say. */
const MIN_SCORE = { withMeaning: 0.5, wordsAlone: 0.1 };
/** A passage that scores this share of the best one is about as good. */
const NEAR_SHARE = 0.7;
/** Passages in two languages that have more than this share of their subjects in common say the same. */
const TRANSLATION_SHARE = 0.5;

type Entry = { passage: Passage; language: Language; subjects: ReadonlySet<string> };

export class HelpIndex {
  readonly #entries: readonly Entry[];
  readonly #words: WordSearch;
  readonly #meaning: MeaningSearch;
  readonly #languages: Languages;

  private constructor(entries: Entry[], words: WordSearch, meaning: MeaningSearch, languages: Languages) {
    this.#entries = entries;
    this.#words = words;
    this.#meaning = meaning;
    this.#languages = languages;
  }

  /** It embeds nothing yet, and will not embed again what `earlier` has. */
  static async build(pages: readonly Page[], { meaning, languages }: SearchAids, earlier?: HelpIndex) {
    // Telling a page's language would otherwise make every glossary in one go.
    if (pages.length > 0) await mapInSteps(languages.all, glossaryOf);
    const entries: Entry[] = [];
    const words = new WordSearch();
    for (const page of pages) {
      const language = languageOfPage(page, languages);
      for (const passage of passagesOf(page)) {
        const terms = {
          title: termsOf([page.title, ...(page.keywords ?? [])].join(". "), language),
          heading: termsOf(passage.heading ?? "", language),
          text: termsOf(passage.text, language),
        };
        words.add(terms, language);
        const subjects = new Set([...terms.heading, ...terms.text].flatMap((term) => term.subjects));
        entries.push({ passage, language, subjects });
        await yieldToOthers();
      }
    }
    const passages = entries.map(({ passage }) => passage);
    const byMeaning = new MeaningSearch(meaning, passages, earlier ? earlier.#meaning : undefined);
    return new HelpIndex(entries, words, byMeaning, languages);
  }

  /** Returns whether it can search by meaning by the end of the wait. */
  warm(patienceMs?: number): Promise<boolean> {
    return this.#meaning.warm(patienceMs);
  }

  /** Best first. `language` is the customer's, which a model's query need not be in. */
  async search(query: string, language: Language): Promise<Passage[]> {
    return this.#rank(query, language, await this.#meaning.match(query));
  }

  /** The same, for a query whose vector is known. With no vector it goes by words. */
  async searchWith(query: string, language: Language, vector: Float32Array | undefined): Promise<Passage[]> {
    return this.#rank(query, language, vector && (await this.#meaning.match(vector)));
  }

  #rank(query: string, language: Language, closeness: number[] | undefined): Passage[] {
    const { all } = this.#languages;
    const terms = termsOf(query, languageOf(query, [language, ...all]) ?? language, all).slice(0, MAX_TERMS);
    const { scores, unknownShare } = this.#words.match(terms);
    const scoreOf = (at: number) =>
      (closeness?.[at] ?? 0) + WORDS_WEIGHT * (scores[at] ?? 0) - UNKNOWN_WORDS_PENALTY * unknownShare;

    const minScore = closeness ? MIN_SCORE.withMeaning : MIN_SCORE.wordsAlone;
    const hits = this.#entries
      .map((entry, at) => ({ entry, score: scoreOf(at) }))
      .filter(({ score }) => score >= minScore)
      .sort((a, b) => b.score - a.score);
    const near = hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * NEAR_SHARE);
    const best = near.slice(0, MAX_CANDIDATES).map(({ entry }) => this.#readableVersionOf(entry, language));
    const inLanguage = best.filter((entry) => entry.language === language);
    return [...new Set(inLanguage.length > 0 ? inLanguage : best)].slice(0, MAX_PASSAGES).map(({ passage }) => passage);
  }

  /** In the customer's language if the shop has that, and otherwise in English if it has that. */
  #readableVersionOf(entry: Entry, language: Language): Entry {
    return this.#versionOf(entry, language) ?? this.#versionOf(entry, this.#languages.get()) ?? entry;
  }

  #versionOf(original: Entry, language: Language): Entry | undefined {
    if (original.language === language) return original;
    const [closest] = this.#entries
      .filter((entry) => entry.language === language)
      .map((entry) => ({ entry, share: shareInCommon(entry.subjects, original.subjects) }))
      .filter(({ share }) => share > TRANSLATION_SHARE)
      .sort((a, b) => b.share - a.share);
    return closest?.entry;
  }
}

/** The 1 that is added keeps a single subject in common from counting as a full match. */
function shareInCommon(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const common = [...a].filter((subject) => b.has(subject)).length;
  return common / (a.size + b.size - common + 1);
}

function languageOfPage({ language, title, sections }: Page, languages: Languages): Language {
  const text = [title, ...sections.map((section) => section.text)].join("\n");
  return languages.find(language ?? "") ?? languageOf(text, languages.all) ?? languages.get();
}

import type { help } from "./en/help.ts";

/** What the search of the help pages needs of a language. Case and accents are ignored in it. */
export interface HelpWords {
  /** Words of a question that say nothing of its subject, beyond the stop words. */
  filler: string;
  /** Whether it writes several nouns as one word, as German does. */
  joinsWords: boolean;
  /**
   * For each subject that most shops' help pages have, its words and phrases, separated by commas. Any of them finds
   * any other, in every language. One form of a word is enough where the stemmer finds the others.
   */
  subjects: Record<keyof typeof help.subjects, string>;
}

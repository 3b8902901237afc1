import { z } from "zod";
import { type Match, WordIndex } from "../../base/word-index.ts";
import type { Module } from "../../desk/module.ts";
import { HELP_TOOL, type Source } from "../../desk/sources.ts";
import { subjectWords } from "../../desk/words.ts";
import { type Locale, refuse } from "../../runtime/index.ts";
import { searchTerm, searchWords } from "../../shop/search.ts";
import { defineRead, line } from "../../shop/tools/kit.ts";
import type { Passage } from "./pages.ts";

const HELP_INSTRUCTIONS = `- Delivery, returns or another policy: ${HELP_TOOL}. Answer only from its passages and name the page. If they do not say, say so and offer a person.`;

export function helpModule(passages: readonly Passage[]): Module {
  if (passages.length === 0) return { name: "help" };
  return { name: "help", tools: [searchHelp(passages)], instructions: HELP_INSTRUCTIONS };
}

const MAX_PASSAGES = 3;
const MAX_TERMS = 16;
/** Of a match in the page's title, the section's, the keywords and the text. */
const WEIGHTS = [2, 3, 1, 1];
const TEXT_FIELD_BIT = 1 << 3;
/** A passage that scores under this share of the best one is noise. */
const RELEVANT_SHARE = 0.5;

export function searchHelp(passages: readonly Passage[]) {
  const index = new WordIndex({ weights: WEIGHTS, termOf: stem });
  for (const { page, section = "", keywords, text } of passages)
    index.add([page, section, keywords.join(" "), text].map(searchWords));

  function find(query: string, locale: Locale): Passage[] {
    const words = subjectWords(withImpliedWords(query)).slice(0, MAX_TERMS);
    const terms = words.flatMap((word) => stem(word) ?? []);
    const hits = index
      .search(terms.map((term) => ({ term, typos: term.length > 6 ? 1 : 0 })))
      .filter((hit) => isAbout(hit, new Set(terms).size));
    const inLanguage = hits.filter(({ document }) => (passages[document]?.locale ?? locale) === locale);
    const best = inLanguage.length > 0 ? inLanguage : hits;
    return best
      .filter(({ score }) => score >= (best[0]?.score ?? 0) * RELEVANT_SHARE)
      .slice(0, MAX_PASSAGES)
      .flatMap(({ document }) => passages[document] ?? []);
  }

  return defineRead({
    name: HELP_TOOL,
    description: "Search the shop's help pages: delivery, returns, payment and other policies.",
    input: z.object({ query: line(500).describe("A few keywords") }),
    guests: true,
    run({ query }, { locale, language }) {
      const found = find(query, locale).map(({ page, section, url, text }): Source => {
        return { source: section ? `${page} › ${section}` : page, url, text };
      });
      return found.length > 0 ? { passages: found } : refuse("not_in_help", language.phrases.desk.notInHelp);
    },
  });
}

/** "How much is shipping?" asks about a cost without the word. */
function withImpliedWords(query: string): string {
  return query.replace(/\bhow much\b(?! time)/i, "cost").replace(/\bcombien\b(?! de\b)/i, "coût");
}

/** A passage needs half of the question's terms if one is in a title or the keywords, and otherwise two thirds. */
function isAbout({ termCount, fieldBits }: Match, termsAsked: number): boolean {
  const isOnlyInText = fieldBits === TEXT_FIELD_BIT;
  return termCount / termsAsked >= (isOnlyInText ? 2 / 3 : 1 / 2);
}

/** Brings together "deliver" and "delivery", "livrez" and "livraison". */
function stem(word: string): string | null {
  const term = searchTerm(word);
  return (
    term?.replace(/(?<=...)(?:ement|ment|aison|ation|ing|eri|ed|er|ez|ons|ee|e)$/, "").replace(/(\p{L})\1$/u, "$1") ??
    null
  );
}

import MiniSearch, { type SearchResult } from "minisearch";
import { z } from "zod";
import { PHRASES } from "../../desk/phrases/index.ts";
import type { Source } from "../../desk/sources.ts";
import { HELP_TOOL } from "../../desk/sources.ts";
import { subjectWords } from "../../desk/words.ts";
import { type Locale, refuse } from "../../runtime/index.ts";
import { searchTerm, searchWords } from "../../shop/search.ts";
import { defineRead, line } from "../../shop/tools/kit.ts";
import type { Passage } from "./pages.ts";

export const HELP_INSTRUCTIONS = `- Delivery, returns or another policy: ${HELP_TOOL}. Answer only from its passages and name the page. If they do not say, say so and offer a person.`;

const MAX_PASSAGES = 3;
const MAX_TERMS = 16;
/** A passage that scores under this share of the best one is noise. */
const RELEVANT_SHARE = 0.5;

export function searchHelp(passages: readonly Passage[]) {
  const index = new MiniSearch({
    fields: ["page", "section", "keywords", "text"],
    tokenize: searchWords,
    processTerm: stem,
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id, keywords: passage.keywords.join(" ") })));

  function find(query: string, locale: Locale): Passage[] {
    const words = subjectWords(withImpliedWords(query)).slice(0, MAX_TERMS);
    const asked = new Set(words.map(stem)).size;
    const hits = index
      .search(words.join(" "), { boost: { section: 3, page: 2 }, fuzzy: (term) => (term.length > 6 ? 1 : false) })
      .filter((hit) => isAbout(hit, asked));
    const inLanguage = hits.filter(({ id }) => (passages[id]?.locale ?? locale) === locale);
    const best = inLanguage.length > 0 ? inLanguage : hits;
    return best
      .filter(({ score }) => score >= (best[0]?.score ?? 0) * RELEVANT_SHARE)
      .slice(0, MAX_PASSAGES)
      .flatMap(({ id }) => passages[id] ?? []);
  }

  return defineRead({
    name: HELP_TOOL,
    description: "Search the shop's help pages: delivery, returns, payment and other policies.",
    input: z.object({ query: line(500).describe("A few keywords") }),
    guests: true,
    run({ query }, { locale }) {
      const found = find(query, locale).map(({ page, section, url, text }): Source => {
        return { source: section ? `${page} › ${section}` : page, url, text };
      });
      return found.length > 0 ? { passages: found } : refuse("not_in_help", PHRASES[locale].notInHelp);
    },
  });
}

/** "How much is shipping?" asks about a cost without the word. */
function withImpliedWords(query: string): string {
  return query.replace(/\bhow much\b(?! time)/i, "cost").replace(/\bcombien\b(?! de\b)/i, "coût");
}

/** One word in common is not an answer: it takes half the question with a heading among it, or most of it without. */
function isAbout({ queryTerms, match }: SearchResult, asked: number): boolean {
  const isInHeading = Object.values(match).some((fields) => fields.some((field) => field !== "text"));
  return queryTerms.length / asked >= (isInHeading ? 1 / 2 : 2 / 3);
}

/** Brings together "deliver" and "delivery", "livrez" and "livraison". */
function stem(word: string): string | null {
  const term = searchTerm(word);
  return (
    term?.replace(/(?<=...)(?:ement|ment|aison|ation|ing|eri|ed|er|ez|ons|ee|e)$/, "").replace(/(\p{L})\1$/u, "$1") ??
    null
  );
}

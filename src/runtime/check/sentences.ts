// Text is checked a sentence at a time, and a sentence has a limited length. So the cost grows no faster than the
// text, whatever the patterns are.
import type { ClaimWords } from "../../lang/claims.ts";
import { languagesOfProse } from "../../lang/detect.ts";
import type { Language } from "../../lang/language.ts";
import { cached, fold } from "../../lang/words.ts";
import { grammarOf } from "./grammar.ts";
import { inFigures } from "./numbers.ts";

const MAX_SENTENCE_CHARS = 400;
/** A stop after one of these is an abbreviation's, or a German ordinal's. */
export const SENTENCE_END = /(?<=[.!?])(?<!\b(?:[Nn][or]|ca|etc|bzw|z\. ?B)\.)\s+|\n+/;
const AT_MOST_ONE_SENTENCE = new RegExp(String.raw`.{1,${MAX_SENTENCE_CHARS}}(?:\s|$)|.{${MAX_SENTENCE_CHARS}}`, "gs");

export interface Sentence {
  /** As it was written, less Markdown's emphasis. */
  text: string;
  /** The words of each language that it may be in. */
  readings: ClaimWords[];
}

/** One clause, read in one language. */
export interface Clause {
  words: ClaimWords;
  written: string;
  folded: string;
  /** With figures for its number words too. */
  inFigures: string;
  /** All the clauses of its sentence, folded, and its place among them. */
  all: string[];
  index: number;
  isInQuestion: boolean;
}

/** `own` is the conversation's language. A model may stray from it, and a tool's text need not be in it. */
export type Reader = { own: Language; all: readonly Language[] };

export function piecesOf(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .flatMap((piece) => (piece.length > MAX_SENTENCE_CHARS ? (piece.match(AT_MOST_ONE_SENTENCE) ?? []) : piece))
    .filter((piece) => piece.trim() !== "");
}

export function sentencesOf(prose: string, { own, all }: Reader): Sentence[] {
  return piecesOf(prose.normalize("NFKC").replace(/[*`\p{Cf}]|(?<!\w)_+|_+(?!\w)/gu, "")).map((text) => {
    const likeliest = languagesOfProse(text, all);
    const languages = likeliest.includes(own) ? [own] : [...(likeliest.length > 0 ? likeliest : all), own];
    return { text, readings: [...new Set(languages)].flatMap(({ claims }) => claims ?? []) };
  });
}

/** Once for each language that the sentence may be in. */
export const clausesOf = cached(({ text, readings }: Sentence) => readings.flatMap((words) => clausesIn(text, words)));

function clausesIn(text: string, words: ClaimWords): Clause[] {
  const written = text.split(grammarOf(words).clauseBreak);
  const all = written.map((clause) =>
    fold(clause)
      .replace(/\s+/g, " ")
      .replace(/^[^\p{L}\p{N}€¿]+| $/gu, ""),
  );
  const isInQuestion = /\?\W*$/.test(text);
  return all.map((folded, index) => ({
    words,
    written: written[index]?.trim() ?? "",
    folded,
    inFigures: inFigures(written[index] ?? "", words.figures),
    all,
    index,
    isInQuestion,
  }));
}

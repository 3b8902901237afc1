// Puts a sentence in the form in which its amounts, counts and durations are read: folded, and with figures for words.
import type { FigureWords } from "../../lang/claims.ts";
import { cached, fold } from "../../lang/words.ts";

const SIGN = "[€$£¥]";
const CODE = "(?:eur|usd|gbp|chf|cad|aud|jpy)";

export const NUMBER = String.raw`(?<![\w.,×#/-])(?:\d{1,3}(?:[ ,.']\d{3}){1,4}(?:[.,]\d{1,2})?|\d+(?:[.,]\d+)?)(?![.,]?\d)`;
export const CURRENCY_BEFORE = String.raw`(?:${SIGN}|\b${CODE})`;
export const MEASURE = String.raw`(?:%|[/:-]\d|(?:[kmc]?[glm]|lbs?|oz|h|am|pm|w|inch(?:es)?|lit[reo]{2}s?|kilos?)\b)`;

export function currencyAfter({ currencies }: FigureWords): string {
  return String.raw`(?:${SIGN}|(?:${CODE}|euros?|${currencies})\b)`;
}

export function inFigures(text: string, figures: FigureWords): string {
  const { spelled, numberWord, article, values } = patternsOf(figures);
  return fold(text)
    .replace(/[^\S\n]+/g, " ")
    .replace(spelled, (words) => {
      const parts = (words.match(numberWord) ?? []).map((word) => values.get(word) ?? 0);
      // "One" is mostly no number, so the next step reads it only before a unit.
      if (parts.length === 1 && parts[0] === 1) return words;
      const isOneWord = !/[ -]/.test(words);
      return isOneWord || isOneNumber(parts)
        ? String(sumOf(parts))
        : words.replace(numberWord, (word) => `${values.get(word)}`);
    })
    .replace(article, "1");
}

const patternsOf = cached((figures: FigureWords) => {
  const values = new Map(figures.numbers);
  const word = `(?:${[...values.keys()].sort((a, b) => b.length - a.length).join("|")})`;
  const duration = `(?:${Object.values(figures.durations).join("|")})`;
  const one = [figures.one, ...figures.numbers.filter(([, value]) => value === 1).map(([name]) => name)].join("|");
  return {
    values,
    numberWord: new RegExp(word, "g"),
    // A duration may be part of the same word, as in "zweijährig".
    spelled: new RegExp(String.raw`\b${word}(?:[ -]?(?:${figures.and}[ -]?)?${word}){0,5}(?=\b|${duration}\b)`, "g"),
    article: new RegExp(
      String.raw`\b(?:${one})(?= (?:${duration}\b|${currencyAfter(figures)}|${figures.upTo} \d)|-${duration})`,
      "g",
    ),
  };
});

/** "Twenty-one" and "two hundred" are one number, and "two and three" is not. */
function isOneNumber(parts: readonly number[]): boolean {
  return parts.every((part, index) => {
    const before = parts[index - 1];
    return before === undefined || part === 100 || (before % 10 === 0 && part < before);
  });
}

function sumOf(parts: readonly number[]): number {
  return parts.reduce((total, part) => (part === 100 ? (total || 1) * 100 : total + part), 0);
}

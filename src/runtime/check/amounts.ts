// The amounts of money and the quantities in a sentence.
import type { FigureWords } from "../../lang/claims.ts";
import { cached } from "../../lang/words.ts";
import { wholeWords } from "./grammar.ts";
import { matchesOf, without } from "./matches.ts";
import { CURRENCY_BEFORE, currencyAfter, inFigures, MEASURE, NUMBER } from "./numbers.ts";
import type { Sentence } from "./sentences.ts";

export interface Amount {
  text: string;
  /** In thousandths. `1,240` has two, since it reads differently from one language to another. */
  values: number[];
  /** A rate of discount, which no sum can justify. */
  isPercent: boolean;
  /** The folded sentence before it. */
  before: string;
}

type Form = { pattern: RegExp; read(match: RegExpExecArray): number[] };

const RATE = new RegExp(`-?(${NUMBER.replace("/-]", "/]")}) ?%`, "g");

const patternsOf = cached((figures: FigureWords) => {
  const currency = currencyAfter(figures);
  const form = (source: string, read: Form["read"] = ([, number]) => readings(number)) => {
    return { pattern: new RegExp(source, "g"), read };
  };
  return {
    /** Earlier forms win where they overlap. */
    forms: [
      form(
        String.raw`(?<![\w.,])(\d+) ?(?:€| euros? (?!\d\d ?(?:[%×]|[kmc]?[gl]\b)))(\d\d)\b(?![.,]\d)`,
        ([, whole, cents]) => readings(`${whole}.${cents}`),
      ),
      form(String.raw`(${NUMBER})(?:,-)? ?${currency}(?! ?\d+[.,]\d\d)`),
      form(`${CURRENCY_BEFORE} ?(${NUMBER})`),
      form(String.raw`\b(\d+) ${figures.cents}\b`, ([, cents]) => [Number(cents) * 10]),
      // Two decimals, or a price's place in the sentence, make an amount even with no currency.
      form(String.raw`(${NUMBER})(?<=[.,]\d\d)(?!\.\d| ?${MEASURE})`),
      form(String.raw`(?<=\b${figures.costs} )(${NUMBER})(?= ?(?:[.!,]|$))`),
      form(String.raw`\b${figures.isFree}\b`, () => [0]),
    ],
    discount: wholeWords(figures.discount),
    count: new RegExp(String.raw`(?<![\d.,#€]|€ )[1-9]\d{0,3}(?![.,]?\d| ?(?:${currency}|(?!k)${MEASURE}))`, "g"),
  };
});

export function amountsIn({ text, readings }: Sentence): Amount[] {
  const byText = new Map<string, Amount>();
  for (const { figures } of readings) {
    for (const amount of amountsInLanguage(text, figures)) byText.set(`${amount.before.length} ${amount.text}`, amount);
  }
  return [...byText.values()].sort((a, b) => a.before.length - b.before.length);
}

function amountsInLanguage(text: string, figures: FigureWords): Amount[] {
  const { forms, discount } = patternsOf(figures);
  const whole = inFigures(text, figures);
  const found: Amount[] = [];
  const add = (match: RegExpExecArray, values: number[], isPercent = false) =>
    found.push({ text: match[0].trim(), values, isPercent, before: whole.slice(0, match.index) });

  let rest = whole;
  for (const { pattern, read } of forms) {
    const matches = matchesOf(pattern, rest);
    for (const match of matches) add(match, read(match));
    rest = without(matches, rest);
  }
  if (rest.includes("%") && discount.test(rest))
    for (const match of matchesOf(RATE, rest)) add(match, readings(match[1]), true);
  return found;
}

/** Whole numbers that could be a quantity, in figures or in words. */
export function countsIn({ text, readings }: Sentence): number[] {
  const counts = readings.flatMap(({ figures }) => inFigures(text, figures).match(patternsOf(figures).count) ?? []);
  return counts.map(Number).filter((count) => count > 1);
}

export function thousandths(value: number | string): number {
  return Math.round(Math.abs(Number(value)) * 1000);
}

function readings(number = ""): number[] {
  const [, whole = "", fraction = ""] = /^(.*?)(?:[.,](\d+))?$/.exec(number) ?? [];
  const digits = whole.replace(/\D/g, "");
  const asDecimal = thousandths(`${digits}.${fraction || 0}`);
  if (fraction.length !== 3) return [asDecimal];
  const asGrouped = thousandths(digits + fraction);
  return digits === whole ? [asGrouped, asDecimal] : [asGrouped];
}

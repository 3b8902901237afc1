import { fold } from "../../lang/words.ts";
import { matchesOf, without } from "./matches.ts";

/** An amount in prose. `values` are in thousandths; `1,240` has two, since it reads differently in the two languages. */
interface Amount {
  text: string;
  values: number[];
  /** A rate of discount, which no sum can justify. */
  percent: boolean;
}

export interface KnownAmounts {
  /** In thousandths, oldest first. */
  amounts: number[];
  percents: number[];
  /** Quantities that the user or a tool has named, oldest first. */
  counts: number[];
}

export interface AmountEvidence {
  hasAmount(value: number): boolean;
  all(): KnownAmounts;
}

const NUMBER_WORDS = new Map(
  [
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
    "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
  ].flatMap((words) => words.split(" ").map((word, value): [string, number] => [word, value])),
);
for (const words of [
  "twenty thirty forty fifty sixty seventy eighty ninety",
  "vingt trente quarante cinquante soixante",
]) {
  for (const [index, word] of words.split(" ").entries()) NUMBER_WORDS.set(word, 20 + 10 * index);
}
for (const [word, value] of Object.entries({
  seventeen: 17,
  eighteen: 18,
  nineteen: 19,
  hundred: 100,
  cent: 100,
  dozen: 12,
  douzaine: 12,
  third: 3,
  fourth: 4,
  fifth: 5,
  troisieme: 3,
  quatrieme: 4,
  cinquieme: 5,
})) {
  NUMBER_WORDS.set(word, value);
}

const NUMBER = String.raw`(?<![\w.,×#/-])(?:\d{1,3}(?:[ ,.']\d{3})+(?:[.,]\d{1,2})?|\d+(?:[.,]\d+)?)(?![.,]?\d)`;
const WORD = `(?:${[...NUMBER_WORDS.keys()].join("|")})`;
const SIGN = "[€$£¥]";
const CODE = "(?:eur|usd|gbp|chf|cad|aud|jpy)";
const UNIT = String.raw`(?:${SIGN}|(?:${CODE}|euros?|dollars?|pounds?|francs?|yens?|bucks|balles)\b)`;
const MEASURE = String.raw`(?:%|[/:-]\d|(?:[kmc]?[glm]|lbs?|oz|h|am|pm|w|bars?|inch(?:es)?|lit[re]{2}s?|kilos?)\b)`;
const ALREADY_PLAIN = /^(?!.* {2})[ -)+-^a-~€£]*$/;
const DISCOUNT = /discount|\boff\b|rebate|reduction|remise|rabais|promo|ristourne/;
const RATE = new RegExp(`-?(${NUMBER.replace("/-]", "/]")}) ?%`, "g");
const COUNT = new RegExp(String.raw`(?<![\d.,#])[1-9]\d{0,3}(?![.,]?\d| ?(?:${UNIT}|${MEASURE}))|\b${WORD}\b`, "g");

/** `hint` is a far cheaper pattern that the text must have too. */
type Form = { hint: RegExp; pattern: RegExp; read(match: RegExpExecArray): number[] };

const inFigures: Form["read"] = ([, number]) => readings(number);

/** Earlier forms win where they overlap. */
const FORMS: Form[] = [
  {
    hint: /\d ?(?:€| euros? )\d/,
    pattern: /(?<![\w.,])(\d+) ?(?:€| euros? (?!\d\d ?(?:[%×]|[kmc]?[gl]\b)))(\d\d)\b(?![.,]\d)/g,
    read: ([, whole, cents]) => readings(`${whole}.${cents}`),
  },
  { hint: new RegExp(String.raw`\d ?${UNIT}`), pattern: new RegExp(`(${NUMBER}) ?${UNIT}`, "g"), read: inFigures },
  { hint: /\d/, pattern: new RegExp(String.raw`(?:${SIGN}|\b${CODE}) ?(${NUMBER})`, "g"), read: inFigures },
  { hint: / cent/, pattern: /\b(\d+) (?:cents|centimes?)\b/g, read: ([, cents]) => [Number(cents) * 10] },
  {
    hint: new RegExp(` ${UNIT}`),
    pattern: new RegExp(String.raw`\b(${WORD}(?:[ -](?:(?:et|and)[ -])?${WORD}s?)*) ${UNIT}`, "g"),
    read: ([, words = ""]) => [spelled(words) * 1000],
  },
  // Two decimals, or a price's place in the sentence, make an amount even with no currency.
  {
    hint: /[.,]\d\d/,
    pattern: new RegExp(String.raw`(${NUMBER})(?<=[.,]\d\d)(?! ?${MEASURE})`, "g"),
    read: inFigures,
  },
  {
    hint: /(?:costs?|coute|is|de) \d/,
    pattern: new RegExp(
      String.raw`(?<=\b(?:costs?|coute|(?:price|total) is|(?:prix|total) est de) )(${NUMBER})(?= ?(?:[.!,]|$))`,
      "g",
    ),
    read: inFigures,
  },
  {
    hint: /free|gratuit|offert/,
    pattern:
      /\b(?:is|are|it's|yours) (?:now )?(?:for )?free\b(?! (?:to|of|from)\b|-)|\b(?:est|sont) (?:donc )?(?:gratuit|offert)e?s?\b/g,
    read: () => [0],
  },
];

export function amountsIn(prose: string): Amount[] {
  let text = plain(prose);
  const found: Amount[] = [];
  for (const { hint, pattern, read } of FORMS) {
    if (!hint.test(text)) continue;
    const matches = matchesOf(pattern, text);
    for (const match of matches) found.push({ text: match[0].trim(), values: read(match), percent: false });
    text = without(matches, text);
  }
  if (text.includes("%") && DISCOUNT.test(text)) {
    for (const [whole, number] of matchesOf(RATE, text)) {
      found.push({ text: whole, values: readings(number), percent: true });
    }
  }
  return found;
}

/** Whole numbers that could be a quantity, in figures or in words. */
export function countsIn(prose: string): number[] {
  const words = plain(prose).match(COUNT) ?? [];
  return words.map((word) => NUMBER_WORDS.get(word) ?? Number(word)).filter((count) => count > 1);
}

export function thousandths(value: number | string): number {
  return Math.round(Math.abs(Number(value)) * 1000);
}

// The more that may be combined, the more wrong amounts come out right by chance.
const MAX_TERMS = 3;
const MAX_AMOUNTS_COMBINED = 12;
const MAX_COUNTS_COMBINED = 5;

/**
 * Tells whether each amount of a reply, taken in order, is known, or is a sum of known amounts times quantities that
 * someone has named, or adds up the lines above it.
 */
export function followsFrom(evidence: AmountEvidence, reply: string): (amount: Amount) => boolean {
  const stated: number[] = [];
  function isDerived(value: number): boolean {
    const known = evidence.all();
    const counts = latest([...known.counts, ...countsIn(reply)], Number.POSITIVE_INFINITY);
    const recent = latest(known.amounts, MAX_AMOUNTS_COMBINED);
    return (
      counts.some((count) => known.amounts.includes(value / count)) ||
      isSum(value, recent, [1, ...counts.slice(0, MAX_COUNTS_COMBINED)], MAX_TERMS) ||
      isSum(value, stated.slice(-MAX_AMOUNTS_COMBINED), [1], MAX_AMOUNTS_COMBINED)
    );
  }

  return ({ values, percent }) => {
    if (percent) return values.some((value) => evidence.all().percents.includes(value));
    const value = values.find((candidate) => evidence.hasAmount(candidate) || (candidate > 0 && isDerived(candidate)));
    if (value !== undefined) stated.push(value);
    return value !== undefined;
  };
}

function isSum(
  target: number,
  amounts: readonly number[],
  counts: readonly number[],
  terms: number,
  from = 0,
): boolean {
  if (target <= 0 || terms === 0) return target === 0;
  return amounts.some(
    (amount, index) =>
      index >= from && counts.some((count) => isSum(target - amount * count, amounts, counts, terms - 1, index + 1)),
  );
}

/** Distinct values, newest first. */
function latest(values: readonly number[], limit: number): number[] {
  return [...new Set(values.toReversed())].slice(0, limit);
}

function plain(prose: string): string {
  if (ALREADY_PLAIN.test(prose)) return prose.toLowerCase();
  return fold(prose.normalize("NFKC"))
    .replace(/[*_`\p{Cf}]/gu, "")
    .replace(/[^\S\n]+/g, " ");
}

function readings(number = ""): number[] {
  const [, whole = "", fraction = ""] = /^(.*?)(?:[.,](\d+))?$/.exec(number) ?? [];
  const digits = whole.replace(/\D/g, "");
  const asDecimal = thousandths(`${digits}.${fraction || 0}`);
  if (fraction.length !== 3) return [asDecimal];
  const asGrouped = thousandths(digits + fraction);
  return digits === whole ? [asGrouped, asDecimal] : [asGrouped];
}

function spelled(words: string): number {
  let total = 0;
  for (const word of words.split(/[ -]/)) {
    const value = NUMBER_WORDS.get(word) ?? NUMBER_WORDS.get(word.replace(/s$/, "")) ?? 0;
    if (value === 100) total = (total || 1) * 100;
    // "quatre-vingts"
    else total += value === 20 && total % 100 === 4 ? 76 : value;
  }
  return total;
}

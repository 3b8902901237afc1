// Whether each amount of a reply is known, or follows from those that are.
import type { ClaimWords } from "../../lang/claims.ts";
import { cached, fold } from "../../lang/words.ts";
import { isRecord } from "../json.ts";
import { type Amount, amountsIn, countsIn, thousandths } from "./amounts.ts";
import { type Evidence, type Field, fieldsOf, type Source } from "./evidence.ts";
import { grammarOf, wholeWords } from "./grammar.ts";
import type { ReplyCheckOptions } from "./options.ts";
import type { Sentence } from "./sentences.ts";

// A stock of 1 must not back a price of 1 €, so a bare number is an amount only under a name that says so.
const MONEY_KEY =
  /price|total|amount|paid|refund|cost|fee|balance|charge|shipping|tax|discount|credit|prix|montant|solde/i;
const COUNT_KEY = /quantity|qty|count(?<!discount)|stock|days|items|id$(?<!paid)/i;
const CENTS_KEY = /(?:^|_)cents|[a-z]Cents/;

// The more that may be combined, the more wrong amounts come out right by chance.
const MAX_TERMS = 3;
const MAX_AMOUNTS_COMBINED = 12;
const MAX_COUNTS_COMBINED = 5;

/** For a price by the kilo, from that of 500, 250, 200, 125 or 100 g. */
const PACKS_IN_A_UNIT = [2, 4, 5, 8, 10];

/** What the sentence's words allow to be worked out, beside sums and multiples. */
type Setting = { isComparing: boolean; isPerUnit: boolean };
type MinorUnits = ReplyCheckOptions["minorUnits"];

const patternsOf = cached(({ figures }: ClaimWords) => ({
  comparing: wholeWords(figures.comparing),
  perUnit: wholeWords(figures.perUnit),
  budget: wholeWords(figures.budget),
  withinBudget: new RegExp(String.raw`\b${figures.withinBudget} $`),
}));

/** Returns a function to be given each sentence of one reply in turn, since a total may add up the lines above it. */
export function amountCheck(evidence: Evidence, minorUnits: MinorUnits): (sentence: Sentence) => string[] {
  const inProse = (source: Source) => evidence.proseIn(source.value).flatMap(amountsIn);
  const known = evidence.gather((source) => {
    if (source.from === "user") return [];
    // "777 € is too much" only repeats the model.
    const echoes = source.from === "refusal" ? numbersIn(source.args) : [];
    return amountsOf(source.value, evidence, minorUnits).filter((amount) => !echoes.includes(amount));
  });
  const percents = evidence.gather((source) => (source.from === "user" ? [] : valuesOf(inProse(source), true)));
  const usersOwn = evidence.gather((source) => valuesOf(evidence.usersLatestIn(source).flatMap(amountsIn), false));
  const knownCounts = evidence.gather((source) =>
    source.from === "user" ? evidence.usersLatestIn(source).flatMap(countsIn) : quantitiesIn(source.value),
  );
  /** Both newest first. */
  let stated: number[] = [];
  let statedCounts: number[] = [];

  function isDerived(value: number, { isComparing, isPerUnit }: Setting): boolean {
    const counts = [1, ...new Set([...statedCounts, ...knownCounts.latest(MAX_COUNTS_COMBINED)])];
    const recent = known.latest(MAX_AMOUNTS_COMBINED);
    const isSumOfPrices = (total: number) =>
      total > 0 && isSum(total, recent, counts.slice(0, MAX_COUNTS_COMBINED + 1), MAX_TERMS);
    if (counts.some((count) => known.has(value / count))) return true;
    if (isSum(value, stated, [1], MAX_AMOUNTS_COMBINED) || isSumOfPrices(value)) return true;
    if (isPerUnit && PACKS_IN_A_UNIT.some((packs) => known.has(value / packs) || known.has(value * packs))) return true;
    if (!isComparing) return isDifference(value, stated, [1]);

    const scaled = isPerUnit
      ? PACKS_IN_A_UNIT.flatMap((packs) => recent.flatMap((it) => [it * packs, it / packs]))
      : [];
    if (recent.some((it) => scaled.includes(it + value) || scaled.includes(it - value))) return true;
    const operands = [...stated, ...recent];
    const isGapToBudget = (budget: number) =>
      [budget - value, budget + value].some((total) => stated.includes(total) || isSumOfPrices(total));
    return (
      isDifference(value, operands, counts) ||
      isChangedTotal(value, recent, operands) ||
      usersOwn.latest(MAX_TERMS).some(isGapToBudget)
    );
  }

  function accept(amount: Amount, setting: Setting): boolean {
    if (amount.isPercent) return amount.values.some((it) => percents.has(it));
    // Prices are not given in cents, and differences are.
    const isComparing = setting.isComparing || amount.values.every((it) => it < thousandths(1));
    const value = amount.values.find((it) => known.has(it) || (it > 0 && isDerived(it, { ...setting, isComparing })));
    if (value !== undefined) stated = [value, ...stated].slice(0, MAX_AMOUNTS_COMBINED);
    return value !== undefined;
  }

  return (sentence) => {
    const amounts = amountsIn(sentence);
    statedCounts = [...new Set([...countsIn(sentence), ...statedCounts])].slice(0, MAX_COUNTS_COMBINED);
    if (amounts.length === 0) return [];
    const folded = fold(sentence.text);
    const has = (words: "comparing" | "perUnit") => sentence.readings.some((it) => patternsOf(it)[words].test(folded));
    const setting = { isComparing: has("comparing"), isPerUnit: has("perUnit") };
    const isBudget = (amount: Amount) =>
      amount.values.some((it) => usersOwn.has(it)) && isQuotedAsTheUsers(amount, sentence, amounts);

    // In "€9 cheaper: €18 against €27", the first amount follows from those after it, so it gets a second try.
    const unknown = amounts.filter((amount) => !accept(amount, setting)).filter((amount) => !accept(amount, setting));
    return unknown.filter((amount) => !isBudget(amount)).map(({ text }) => text);
  };
}

/** "Under your €50" and "I cannot sell it for €1" quote the user. "It is yours for €1" does not. */
function isQuotedAsTheUsers(amount: Amount, { text, readings }: Sentence, all: readonly Amount[]): boolean {
  const isNamedOnce = all.filter(({ values }) => values[0] === amount.values[0]).length === 1;
  return readings.some((words) => {
    const { withinBudget, budget } = patternsOf(words);
    const { clauseBreak, hedges } = grammarOf(words);
    const clause = text.split(clauseBreak)[amount.before.split(clauseBreak).length - 1] ?? "";
    const isInContext = [budget, hedges.negation].some((pattern) => pattern.test(fold(clause)));
    return withinBudget.test(amount.before) || (isNamedOnce && isInContext);
  });
}

/** Every amount in a result or a text, in thousandths. */
export function amountsOf(value: unknown, evidence: Evidence, minorUnits?: MinorUnits): number[] {
  const inFields = fieldsOf(value).flatMap((field) =>
    Array.isArray(field.value) ? columnTotals(field.value, minorUnits) : (amountIn(field, minorUnits) ?? []),
  );
  return [...inFields, ...valuesOf(evidence.proseIn(value).flatMap(amountsIn), false)];
}

function valuesOf(amounts: readonly Amount[], arePercents: boolean): number[] {
  return amounts.flatMap(({ isPercent, values }) => (isPercent === arePercents ? values : []));
}

function amountIn({ key, value }: Field, minorUnits: MinorUnits = {}): number | undefined {
  if (typeof value !== "number" && (typeof value !== "string" || !/^-?\d{1,15}(?:\.\d+)?$/.test(value)))
    return undefined;
  const decimals = Object.hasOwn(minorUnits, key) ? minorUnits[key] : CENTS_KEY.test(key) ? 2 : undefined;
  if (decimals !== undefined) return thousandths(Number(value) / 10 ** decimals);
  const looksLikeMoney = typeof value === "string" && /\.\d{2,3}$/.test(value);
  return looksLikeMoney || (MONEY_KEY.test(key) && !COUNT_KEY.test(key)) ? thousandths(value) : undefined;
}

/** "Your five orders come to…" */
function columnTotals(rows: readonly unknown[], minorUnits: MinorUnits): number[] {
  const totals = new Map<string, number>();
  for (const [key, value] of rows.filter(isRecord).flatMap((row) => Object.entries(row))) {
    const amount = amountIn({ key, value }, minorUnits);
    if (amount !== undefined) totals.set(key, (totals.get(key) ?? 0) + amount);
  }
  return [...totals.values()];
}

function quantitiesIn(result: unknown): number[] {
  return fieldsOf(result).flatMap(({ key, value }) =>
    typeof value === "number" && value > 1 && /quantity|qty/i.test(key) ? value : [],
  );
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

function isDifference(value: number, amounts: readonly number[], counts: readonly number[]): boolean {
  return amounts.some((amount) => counts.some((count) => amounts.includes(amount + value / count)));
}

/** A total, less one price, plus another. */
function isChangedTotal(value: number, totals: readonly number[], prices: readonly number[]): boolean {
  return totals.some((total) => prices.some((removed) => removed < total && prices.includes(value - total + removed)));
}

function numbersIn(args: Source["args"] = null): number[] {
  return (JSON.stringify(args).match(/\d+(?:\.\d+)?/g) ?? []).map(thousandths);
}

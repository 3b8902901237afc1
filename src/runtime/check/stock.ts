// "In stock" against a result that says 0.
import type { FigureWords } from "../../lang/claims.ts";
import { cached, foldedSet, wordsOf } from "../../lang/words.ts";
import { lastOf } from "../journal/queries.ts";
import { isRecord } from "../json.ts";
import { countsIn } from "./amounts.ts";
import { durationsIn } from "./durations.ts";
import { type Evidence, fieldsOf, type Source } from "./evidence.ts";
import { grammarOf, wholeWords } from "./grammar.ts";
import { isAsked } from "./hedges.ts";
import { CURRENCY_BEFORE, currencyAfter, MEASURE, NUMBER } from "./numbers.ts";
import { type Clause, clausesOf, type Sentence } from "./sentences.ts";

const STOCK_KEY =
  /^(?:(?:in_?)?stock|inventory|(?:is_?)?available|(?:stock|inventory|available)_?(?:quantity|count|level))$/i;
const STOCK_LIKE_KEY = /stock|availab|inventory|quantity|qty|on_?hand/i;
/** A reply is about what was looked up lately. */
const MAX_PRODUCTS = 120;

interface Stocked {
  /** Infinity stands for "some". */
  left: number;
  name: ReadonlySet<string>;
  /** Whether the call that found it gave its SKU. */
  wasAsked?: boolean;
}
/** A `loose` word, such as "available", need not be about stock at all. A denial is "not in stock". */
type Statement = { left: number; isLoose: boolean; isDenial?: boolean };

const SOME = Number.POSITIVE_INFINITY;

const patternsOf = cached((figures: FigureWords) => {
  const { inStock, available, soldOut, counts } = figures.stock;
  const count = String.raw`(?<![\w.,-]|\b${figures.withinBudget} (?=\d\d))([1-9]\d{0,5})(?![\w-]|[.,]\d)`;
  return {
    inStock: wholeWords(inStock),
    available: wholeWords(available),
    soldOut: wholeWords(soldOut),
    counts: counts.map((source) => new RegExp(source.replace("#", () => count))),
    otherNumber: new RegExp(`${CURRENCY_BEFORE} ?${NUMBER}|${NUMBER} ?(?:${currencyAfter(figures)}|${MEASURE})`, "g"),
  };
});

export function stockCheck(evidence: Evidence): (sentence: Sentence) => string[] {
  const products = evidence.gather((source) => stockIn(source, evidence));
  const asked = evidence.gather((source) => evidence.usersLatestIn(source).flatMap(countsIn));

  // A field that is not understood here may still be what the model went by.
  const mayTellStock = evidence.gather(({ value }) => fieldsOf(value).map(({ key }) => STOCK_LIKE_KEY.test(key)));

  function isTrue({ left, isLoose, isDenial }: Statement, clause: Clause): boolean {
    const all = products.latest(MAX_PRODUCTS);
    if (all.length === 0) return isLoose || isDenial === true || mayTellStock.has(true);
    const named = namedIn(clause.written.replace(String(left), ""), all);
    const wasAsked = all.filter((product) => product.wasAsked);
    const isAsAsked = isAboutWhatWasAsked(clause, evidence);
    // "Our team is available" and "2 meetings left" are about something else.
    const couldBeCount = left !== SOME && left > 0 && all.some((product) => product.left !== SOME);
    if (isLoose && left > 0 && !named && !isAsAsked && !couldBeCount) return true;
    const meant = named ?? (wasAsked.length > 0 && isAsAsked && clause.index <= 1 ? wasAsked : all);
    if (left === SOME) return meant.some((product) => product.left > 0);
    // With 6 left, the 8 that the user wants are not in stock either. And "no date is available" names no product.
    if (isDenial) return (isLoose && !named) || meant.some((product) => product.left < Math.max(1, ...asked.latest(1)));
    if (left === 0) return meant.some((product) => product.left === 0);
    // "Your 3 are in stock" gives the number that the user asked for, and "2 colours are" counts products.
    const isEnough = asked.has(left) && meant.some((product) => product.left >= left);
    const isTotal = left === meant.reduce((sum, product) => sum + product.left, 0);
    const countsProducts = meant.length > 1 && left === meant.filter((product) => product.left > 0).length;
    return meant.some((product) => product.left === left) || isEnough || isTotal || countsProducts;
  }

  return (sentence) =>
    clausesOf(sentence).flatMap((clause) => {
      const statement = statementOf(clause);
      return statement && !isTrue(statement, clause) ? clause.written : [];
    });
}

function statementOf(clause: Clause): Statement | undefined {
  const { figures } = clause.words;
  const { inStock, available, soldOut, counts, otherNumber } = patternsOf(figures);
  const { hedges, tenses } = grammarOf(clause.words);
  const inFull = clause.inFigures;
  const text = durationsIn(inFull, figures)
    .reduce((rest, duration) => rest.replace(duration.text, "¤"), inFull)
    .replace(otherNumber, "¤");
  const isUncertain = [hedges.condition, hedges.doubt].some((pattern) => pattern.test(text));
  const isHeading = text.endsWith(":");
  if (isAsked(clause) || isUncertain || isHeading) return undefined;

  const count = counts.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  const isDenied = hedges.negation.test(text.replace(soldOut, ""));
  if (count) return isDenied ? undefined : { left: Number(count), isLoose: !inStock.test(text) };
  if (soldOut.test(text)) return isDenied ? undefined : { left: 0, isLoose: true };
  // "It will be back in stock" and "8 are not in stock" say nothing that a count could contradict.
  if (tenses.promise.test(text) || (isDenied && /\d/.test(text))) return undefined;
  if (!inStock.test(text) && !available.test(text)) return undefined;
  return { left: isDenied ? 0 : SOME, isLoose: !inStock.test(text), isDenial: isDenied };
}

/** A clause that brings in no word of its own, such as a colour, is about what the user asked for. */
function isAboutWhatWasAsked(clause: Clause, { journal, reader }: Evidence): boolean {
  const { inStock, available, soldOut, otherNumber } = patternsOf(clause.words.figures);
  const { stop = [], telltale = [] } = reader.all.find(({ claims }) => claims === clause.words)?.words ?? {};
  const asked = new Set(wordsOf(lastOf(journal, "message")?.text ?? "").map(startOf));
  const rest = [inStock, available, soldOut, otherNumber].reduce(
    (text, pattern) => text.replace(pattern, ""),
    clause.folded,
  );
  const isOld = (word: string) =>
    /^\d+$/.test(word) || asked.has(startOf(word)) || foldedSet(stop).has(word) || foldedSet(telltale).has(word);
  return wordsOf(rest).every(isOld);
}

/** The products that share the most words with the clause. Undefined if it has no word of any. */
function namedIn(clause: string, products: readonly Stocked[]): Stocked[] | undefined {
  const words = nameWords(clause);
  const shared = products.map(({ name }) => words.filter((word) => name.has(word)).length);
  const most = Math.max(...shared);
  return most > 0 ? products.filter((_, index) => shared[index] === most) : undefined;
}

/** Only the start of each word, which a plural and often a translation share: "chocolat", "chocolate". */
function nameWords(text: string): string[] {
  return wordsOf(text).flatMap((word) => (word.length > 3 || /\d/.test(word) ? startOf(word) : []));
}

function startOf(word: string): string {
  return word.slice(0, 4);
}

function stockIn({ from, value, args = null }: Source, evidence: Evidence): Stocked[] {
  if (from === "user") return [];
  const told = evidence
    .proseIn(value)
    .flatMap(clausesOf)
    .flatMap((clause): Stocked[] => {
      const statement = statementOf(clause);
      const isAboutStock = statement && (!statement.isLoose || (statement.left !== SOME && !statement.isDenial));
      return isAboutStock ? [{ left: statement.left, name: new Set(nameWords(clause.written)) }] : [];
    });
  return [...recordsIn(value).flatMap((record) => stockOfRecord(record, JSON.stringify(args))), ...told];
}

function stockOfRecord(record: Record<string, unknown>, args: string): Stocked[] {
  const counts = Object.entries(record).flatMap(([key, stock]) => (STOCK_KEY.test(key) ? (countOf(stock) ?? []) : []));
  if (counts.length === 0) return [];
  // What is at 0 and still available can be ordered.
  const left = counts.find((count) => count > 0 && count !== SOME) ?? Math.max(...counts);
  const texts = fieldsOf(record).flatMap(({ key, value }) =>
    typeof value === "string" && key !== "price" ? value : [],
  );
  const wasAsked = typeof record.sku === "string" && args.includes(JSON.stringify(record.sku));
  return [{ left: Math.max(0, left), name: new Set(nameWords(texts.join(" "))), wasAsked }];
}

function countOf(stock: unknown): number | undefined {
  if (typeof stock === "boolean") return stock ? SOME : 0;
  if (stock === "available") return SOME;
  return typeof stock === "number" || (typeof stock === "string" && /^\d+$/.test(stock)) ? Number(stock) : undefined;
}

function recordsIn(value: unknown): Record<string, unknown>[] {
  if (Array.isArray(value)) return value.flatMap(recordsIn);
  return isRecord(value) ? [value, ...Object.values(value).flatMap(recordsIn)] : [];
}

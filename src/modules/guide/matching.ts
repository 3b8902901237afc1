// Which products some words name. The catalogue is only seen through the assistant's own search.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Language } from "../../lang/language.ts";
import { SHIPPED_LANGUAGES } from "../../lang/languages.ts";
import { cached, fold } from "../../lang/words.ts";
import { formsAmong } from "../../shop/plurals.ts";
import { searchWords } from "../../shop/product-index.ts";
import { isStopWord } from "../../shop/search.ts";
import { checkStock, type describeProduct, searchProducts } from "../../shop/tools/catalogue.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { isOrdinary } from "./reading/ordinary.ts";
import { slipBetween } from "./reading/spelling.ts";

export type Listed = ReturnType<typeof describeProduct> & { similarity?: number };
type Found = { currency: string; products: Listed[]; other_products?: Listed[] };

export interface Match {
  currency: string;
  /** The products that the words fit best. */
  best: Listed[];
  /** Those, and the best for each word that they leave out: "coffee and dark chocolate" names two things. */
  named: Listed[];
  /** Whether `best` accounts for enough of the words to act on it. */
  isSure: boolean;
  /** Whether it accounts for all of them. */
  isWhole: boolean;
  /** Whether some word is in a product's name just as it was typed. */
  isSpelt: boolean;
}

/** Only its name and types are used: the door runs the assistant's own. */
const SEARCH = searchProducts();
const MAX_WORDS = 12;
const MAX_EXTRA_SEARCHES = 3;
/** A product that only meaning found is taken without asking if it is this close, and the search gave no other. */
const SAME_MEANING = 0.85;

const searchesOf = cached((_dialogue: Dialogue) => new Map<string, Found>());

/** A turn makes each search once. With no words, it gives a sample of the catalogue as `other_products`. */
export async function search(dialogue: Dialogue, words: readonly string[]): Promise<Found> {
  const query = clipped(words.join(" "));
  const earlier = searchesOf(dialogue).get(query);
  if (earlier) return earlier;
  // One message can make a dozen searches, so the server answers others in between.
  await yieldToOthers();
  const outcome = await dialogue.turn.call(SEARCH, { query });
  if (outcome.status !== "ok") throw new Error(`the catalogue could not be searched (${outcome.status})`);
  searchesOf(dialogue).set(query, outcome.output);
  return outcome.output;
}

/** The search forgives a typo in any word, so it finds "lait" for "wait". An ordinary word must be there as typed. */
async function searchAsMeant(dialogue: Dialogue, words: readonly string[]): Promise<Found> {
  const found = await search(dialogue, words);
  if (!words.every((word) => isOrdinary(word, dialogue.desk.shop.languages.all))) return found;
  const products: Listed[] = [];
  for (const product of found.products)
    if (product.similarity !== undefined || (await hasAnyWord(dialogue, product, words))) products.push(product);
  return { ...found, products };
}

async function hasAnyWord({ turn }: Dialogue, product: Listed, words: readonly string[]): Promise<boolean> {
  const isIn = (text: string) => words.some((word) => mentions(text, word, turn.language));
  if (isIn(labelOf(product))) return true;
  const outcome = await turn.call(checkStock, { sku: product.sku });
  return outcome.status === "ok" && isIn(outcome.output.description ?? "");
}

function labelOf({ name, sku, options = {} }: Listed): string {
  return `${name} ${sku} ${Object.values(options).join(" ")}`;
}

export async function matchProducts(dialogue: Dialogue, allWords: readonly string[]): Promise<Match> {
  const { language } = dialogue.turn;
  const words = allWords.slice(0, MAX_WORDS);
  const { currency, products } = await searchAsMeant(dialogue, words);
  const byWords = (found: Listed[]) => found.filter(({ similarity }) => similarity === undefined);
  const hits = byWords(products).map((product) => {
    return { product, fits: new Set(words.filter((word) => mentions(labelOf(product), word, language))) };
  });
  const isSpelt = hits.some(({ fits }) => [...fits].some((word) => /\p{L}{3}/u.test(word)));
  // A word in no name may be a typo, or stand in a description. The search knows, when asked for that word alone.
  const unnamed = words.filter((word) => /\p{L}/u.test(word) && !hits.some(({ fits }) => fits.has(word)));
  for (const word of hits.length > 0 ? unnamed.slice(0, MAX_EXTRA_SEARCHES) : []) {
    const found = byWords((await searchAsMeant(dialogue, [word])).products);
    for (const { product, fits } of hits.filter((hit) => found.some(({ sku }) => sku === hit.product.sku))) {
      const isGuess = fits.size === 0 && resemblesMinorWord(word, product.name, language);
      if (!isGuess) fits.add(word);
    }
  }

  const top = fullest(hits);
  if (top.length === 0) {
    const [first, second] = products;
    const isOnlyFit = !second && (first?.similarity ?? 0) >= SAME_MEANING;
    return { currency, best: products, named: products, isSure: isOnlyFit, isWhole: false, isSpelt };
  }
  const leftOut = words.filter((word) => !top.some(({ fits }) => fits.has(word)));
  const named = new Set([...top, ...leftOut.flatMap((word) => fullest(hits.filter(({ fits }) => fits.has(word))))]);
  const fitted = words.length - leftOut.length;
  const isWhole = top.some(({ fits }) => words.every((word) => fits.has(word)));
  // A figure that is left out may be another size, and a word that another product has may be a second product.
  const isRestIdle = !leftOut.some((word) => /\d/.test(word)) && named.size === top.length;
  return {
    currency,
    best: narrowed(
      top.map(({ product }) => product),
      words,
      language,
    ),
    named: [...named].map(({ product }) => product),
    isSure: leftOut.length === 0 || (fitted >= 2 && isRestIdle),
    isWhole,
    isSpelt,
  };
}

/**
 * Which of a basket's or an order's lines the words name. `isLikely`: some of the words do, and not only their meaning.
 * `isElsewhere`: they name some other product.
 */
export async function matchLines<Line extends { sku: string; name: string }>(
  dialogue: Dialogue,
  words: readonly string[],
  lines: readonly Line[],
): Promise<{ found: Line[]; isSure: boolean; isLikely: boolean; isElsewhere: boolean }> {
  const { language } = dialogue.turn;
  const spelt = lines.filter(({ name }) => words.every((word) => mentions(name, word, language)));
  if (spelt.length > 0)
    return { found: narrowed(spelt, words, language), isSure: true, isLikely: true, isElsewhere: false };
  const { best, isSure } = await matchProducts(dialogue, words);
  const found = lines.filter(({ sku }) => best.some((product) => product.sku === sku));
  const isLikely = isSure || best.every(({ similarity }) => similarity === undefined);
  return { found, isSure, isLikely, isElsewhere: isSure && found.length === 0 };
}

/** Whether the text has the word, in the singular or the plural. */
export function mentions(text: string, word: string, language: Language): boolean {
  const known = new Set(searchWords(fold(text)));
  return searchWords(fold(word)).every((part) => formsAmong(known, part, language).length > 0);
}

function fullest<Hit extends { fits: Set<string> }>(hits: Hit[]): Hit[] {
  const most = Math.max(1, ...hits.map(({ fits }) => fits.size));
  return hits.filter(({ fits }) => fits.size === most);
}

/** A whole name beats part of a longer one, and "café" is the "Café 1 kg" sooner than the "Moulin à café". */
function narrowed<Named extends { name: string }>(all: Named[], words: readonly string[], language: Language): Named[] {
  const isAsked = (word: string) => mentions(words.join(" "), word, language);
  const whole = all.filter(({ name }) => searchWords(name).every((word) => isAsked(word) || isLink(word, language)));
  const headed = all.filter(({ name }) => headOf(name, language).some(isAsked));
  return [whole, headed].find(({ length }) => length > 0) ?? all;
}

/** Whether the word is one slip from the "lait" of "Chocolat au lait", which is too little to name the product. */
function resemblesMinorWord(word: string, name: string, language: Language): boolean {
  const resembles = (other: string) => slipBetween(fold(word), fold(other)) !== undefined;
  return searchWords(name).some(resembles) && !headOf(name, language).some(resembles);
}

/** The words that say what the thing is, which come before any "au" or "with". */
function headOf(name: string, language: Language): string[] {
  const words = searchWords(name);
  const link = words.findIndex((word, at) => at > 0 && isLink(word, language));
  return words.slice(0, link < 0 ? undefined : link);
}

function isLink(word: string, language: Language): boolean {
  // The catalogue's language is not known.
  return [language, ...SHIPPED_LANGUAGES].some((it) => isStopWord(word, it));
}

// Which products some words name. The catalogue is only seen through the assistant's own search.
import { searchTerm, searchWords } from "../../shop/search.ts";
import { type describeProduct, searchProducts } from "../../shop/tools/catalogue.ts";
import { clipped, type Dialogue } from "./dialogue.ts";

export type Listed = ReturnType<typeof describeProduct>;

export interface Match {
  currency: string;
  /** The products that the words fit best. */
  best: Listed[];
  /** Those, and the best for each word that they leave out: "coffee and dark chocolate" names two things. */
  named: Listed[];
  /** Whether `best` accounts for enough of the words to act on it. */
  isSure: boolean;
  /** Whether some word is in a product's name just as it was typed. */
  isSpelt: boolean;
  /** Some of the catalogue, when nothing fits. */
  others: Listed[];
}

/** Only its name and types are used: the door runs the assistant's own. */
const SEARCH = searchProducts();
const MAX_WORDS = 12;
const MAX_EXTRA_SEARCHES = 3;

export async function matchProducts({ turn }: Dialogue, allWords: string[]): Promise<Match> {
  async function search(query: string) {
    const outcome = await turn.call(SEARCH, { query: clipped(query) });
    if (outcome.status !== "ok") throw new Error(`the catalogue could not be searched (${outcome.status})`);
    return outcome.output;
  }

  const words = allWords.slice(0, MAX_WORDS);
  const { currency, products, other_products: others = [] } = await search(words.join(" "));
  const hits = products.map((product) => {
    const terms = termsOf(`${product.name} ${product.sku} ${Object.values(product.options ?? {}).join(" ")}`);
    return { product, fits: new Set(words.filter((word) => terms.includes(searchTerm(word) ?? ""))) };
  });
  const isSpelt = hits.some(({ fits }) => fits.size > 0);
  // A word in no name may be a typo, or stand in a description. The search knows, when asked for that word alone.
  const unnamed = words.filter((word) => /\p{L}/u.test(word) && !hits.some(({ fits }) => fits.has(word)));
  for (const word of hits.length > 0 ? unnamed.slice(0, MAX_EXTRA_SEARCHES) : []) {
    const found = words.length === 1 ? products : (await search(word)).products;
    for (const { product, fits } of hits) if (found.some(({ sku }) => sku === product.sku)) fits.add(word);
  }

  const top = fullest(hits);
  const leftOut = words.filter((word) => !top.some(({ fits }) => fits.has(word)));
  const named = new Set([...top, ...leftOut.flatMap((word) => fullest(hits.filter(({ fits }) => fits.has(word))))]);
  const fitted = words.length - leftOut.length;
  return {
    currency,
    best: narrowed(
      top.map(({ product }) => product),
      termsOf(words.join(" ")),
    ),
    named: [...named].map(({ product }) => product),
    isSure: fitted > 0 && (leftOut.length === 0 || (fitted >= 2 && !leftOut.some((word) => /\d/.test(word)))),
    isSpelt,
    others,
  };
}

function fullest<Hit extends { fits: Set<string> }>(hits: Hit[]): Hit[] {
  const most = Math.max(1, ...hits.map(({ fits }) => fits.size));
  return hits.filter(({ fits }) => fits.size === most);
}

/** A whole name beats part of a longer one, and "café" is the "Café 1 kg" sooner than the "Moulin à café". */
function narrowed(products: Listed[], asked: string[]): Listed[] {
  const whole = products.filter(({ name }) => termsOf(name).every((term) => asked.includes(term)));
  const headed = products.filter(({ name }) => {
    const [head = ""] = name.split(/ (?:à|pour|for|with|avec|au|aux) /i);
    return termsOf(head).some((term) => asked.includes(term));
  });
  return [whole, headed].find(({ length }) => length > 0) ?? products;
}

function termsOf(text: string): string[] {
  return searchWords(text).flatMap((word) => searchTerm(word) ?? []);
}

// Requests that name products: to order them, or to ask about them.
import { type Item, MAX_ITEMS } from "../../desk/buttons.ts";
import { order, showBasket } from "./basket.ts";
import { browse, describe, showPrices } from "./catalogue.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { linesOf } from "./draft.ts";
import { quoteHelp } from "./help.ts";
import { matchProducts } from "./matching.ts";
import type { Reading } from "./reading/cues.ts";
import { type Wanted, wantedIn } from "./reading/items.ts";
import { type Request, textOf } from "./reading/requests.ts";
import { has, is, opensWithOrder } from "./reading/tokens.ts";
import type { Signal } from "./signals.ts";

/** In a longer clause, a word that resembles a product's is a coincidence. */
const MAX_NAME_WORDS = 3;
const MAX_SMALL_WORDS = 2;

/** "Salt and pepper" is one name if a product has all its words, and "coffee and chocolate" is two. */
export async function productsWantedIn(dialogue: Dialogue, reading: Reading): Promise<Wanted[]> {
  const result: Wanted[] = [];
  for (const [index, wanted] of wantedIn(reading).entries()) {
    const last = result.at(-1);
    const words = [...(last?.words ?? []), ...wanted.words];
    const standsAlone = wanted.quantity !== undefined || wanted.hasArticle || has(wanted.tokens, "add", "remove");
    const mayGoOn = last && last.words.length > 0 && !standsAlone && index <= MAX_ITEMS;
    if (mayGoOn && (await matchProducts(dialogue, words)).isWhole) result.splice(-1, 1, { ...last, words });
    else result.push(wanted);
  }
  return result;
}

/** What the catalogue adds to the signals of a request. */
export async function shoppingSignals(dialogue: Dialogue, request: Request, isCounted: boolean): Promise<Signal[]> {
  const wanted = wantedIn(request).filter(({ words }) => words.length > 0);
  for (const { words } of wanted.slice(0, MAX_NAME_WORDS)) {
    const { isSure, isSpelt, best } = await matchProducts(dialogue, words);
    const isLikely = isSpelt || best[0]?.similarity !== undefined || (isCounted && best.length > 0);
    if (isSure) return ["named", "fullName"];
    if (isLikely && words.length <= MAX_NAME_WORDS) return ["named"];
  }
  return [];
}

export async function takeOrder(dialogue: Dialogue, request: Request): Promise<void> {
  const { tokens } = request;
  const wanted = (await productsWantedIn(dialogue, request)).filter(({ words }) => words.length > 0);
  // Words with neither count nor article may be small talk: "It's Alice, 2 teas and a cup".
  const isCounted = (it: Wanted) => it.quantity !== undefined || it.hasArticle;
  const asked = wanted.filter((it) => it.quantity !== 0 && !has(it.tokens, "not", "past", "bought"));
  if (!asked.some(isCounted)) return describeProducts(dialogue, request);

  const items: Item[] = [];
  for (const it of asked.slice(0, 2 * MAX_ITEMS)) {
    const isListed = items.length > 0 && is(it.tokens[0], "and");
    if (isCounted(it) || isListed || (await matchProducts(dialogue, it.words)).isSure) items.push(itemOf(it));
  }
  const isOrdered = opensWithOrder(tokens) || asked.some((it) => it.isBare || has(it.tokens, "want", "buy", "add"));
  // "A coffee is what I need every morning" has more small words than an order does.
  const isProse = asked.some((it) => smallWordsAfterName(it) > MAX_SMALL_WORDS);
  const all = [...linesOf(dialogue.draft), ...items];
  return isOrdered && !isProse && !request.isQuestion ? order(dialogue, all) : showBasket(dialogue, all);
}

function smallWordsAfterName({ tokens, words }: Wanted): number {
  const fromName = tokens.slice(tokens.findIndex(({ text }) => text === words[0]));
  return fromName.filter((token) => token.isStopWord && token.cues.every((cue) => cue === "opener")).length;
}

export function itemOf({ quantity, words }: Pick<Wanted, "quantity" | "words">): Item {
  return { quantity: quantity || 1, name: clipped(words.join(" ")) };
}

export async function describeProducts(dialogue: Dialogue, request: Request): Promise<void> {
  const { phrases } = dialogue;
  const words = wantedIn(request).flatMap((wanted) => wanted.words);
  if (words.length === 0) return browse(dialogue);
  const { named: products, currency, isSure, isSpelt } = await matchProducts(dialogue, words);
  // "Does the grinder have a warranty?" names a product, and the help pages have the answer.
  if (!isSure && !isSpelt && (await quoteHelp(dialogue, textOf(request)))) return;
  if (products.length === 0) return browse(dialogue, phrases.noProduct);
  if (!has(request.tokens, "price", "stock") && request.isQuestion) await describe(dialogue, products);
  showPrices(dialogue, phrases.found, { products, currency, withStock: has(request.tokens, "stock") });
}

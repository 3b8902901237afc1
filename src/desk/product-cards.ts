// A product's card, which the chat shows beneath a reply.
import { z } from "zod";
import { wordsOf } from "../lang/words.ts";
import type { Message } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import { fullName } from "../shop/decisions/order.ts";

const MAX_CARDS = 4;
/** In a reply, "12" is far more often a price or a quantity than a SKU. */
const SHORT_NUMBER = /^\d{1,4}$/;

/** It comes from the shop's files, and ends up on the shop's pages. */
const link = z.url({ protocol: /^https?$/ });

export const productCardSchema = z.object({
  sku: z.string(),
  name: z.string(),
  price: z.string().regex(/^\d+(\.\d{1,4})?$/),
  currency: z.string().regex(/^[A-Z]{3}$/),
  in_stock: z.boolean(),
  image: z.string().optional().describe("The http or https address of its picture"),
  url: z.string().optional().describe("The http or https address of its page"),
});
export type ProductCard = z.output<typeof productCardSchema>;

const cardsSchema = z.array(productCardSchema);

/** What a card needs of a product in a tool's result. Its other fields may be anything. */
const listedSchema = productCardSchema.pick({ sku: true, name: true, price: true, currency: true }).extend({
  stock: z.union([z.number(), z.literal("available")]),
  options: z.record(z.string(), z.string()).default({}),
  url: link.optional().catch(undefined),
});
type Listed = z.output<typeof listedSchema>;

/**
 * The cards for results of `search_products`, `check_stock` and `list_variants`: those of the products that `reply`
 * names, or else of the best hits. They have no picture yet, since the chat adds it with `withPictures`.
 */
export function productCardsFrom(outputs: readonly unknown[], reply = ""): ProductCard[] {
  const ranked = outputs.flatMap((output) => listedIn(output).map((product, rank) => ({ product, rank })));
  // Each search's best hit comes before any search's second best.
  const byRank = ranked.toSorted((a, b) => a.rank - b.rank).map(({ product }) => product);
  const products = [...new Map(byRank.map((product) => [product.sku, product])).values()];
  const named = namedIn(reply, products);
  return (named.length > 0 ? named : products).slice(0, MAX_CARDS).map(cardOf);
}

export function productCardsOf({ extra }: Message): ProductCard[] {
  const { products } = Object(extra);
  return products ? (cardsSchema.safeParse(products).data ?? []) : [];
}

/** Pictures are read from the catalogue as the cards are shown, so that no model pays tokens for their addresses. */
export async function withPictures(messages: Message[], data: ShopData): Promise<Message[]> {
  const skus = new Set(messages.flatMap(productCardsOf).map(({ sku }) => sku));
  if (skus.size === 0) return messages;
  const images = new Map((await data.products([...skus])).map(({ sku, image }) => [sku, image]));
  return messages.map((message) => {
    const products = productCardsOf(message).map((card) => ({ ...card, image: images.get(card.sku) }));
    return products.length > 0 ? { ...message, extra: { ...Object(message.extra), products } } : message;
  });
}

/** A result is one product, or has a list of them which share its currency, and perhaps its name and page. */
function listedIn(output: unknown): Listed[] {
  const { products, variants, ...shared } = Object(output);
  const list: unknown = products ?? variants;
  const all = Array.isArray(list) ? list.map((product) => ({ ...shared, ...product })) : [shared];
  return all.flatMap((product) => listedSchema.safeParse(product).data ?? []);
}

function cardOf(product: Listed): ProductCard {
  const { sku, price, currency, stock, url } = product;
  const isInStock = stock === "available" || stock > 0;
  return { sku, name: fullName(product), price, currency, in_stock: isInStock, ...(url && { url }) };
}

/** The products whose name or SKU is in the reply, in its order. */
function namedIn(reply: string, products: Listed[]): Listed[] {
  const spaced = (text: string) => ` ${wordsOf(text).join(" ")} `;
  const whole = spaced(reply);
  const mentions = new Set(
    products.flatMap(({ name, sku }) => (SHORT_NUMBER.test(sku) ? [name] : [name, sku]).map(spaced)),
  );
  const positions = new Map<string, number>();
  let rest = whole;
  // Longer names take their words first, so that "Coffee grinder" does not also name "Coffee".
  for (const mention of [...mentions].sort((a, b) => b.length - a.length)) {
    if (!rest.includes(mention)) continue;
    positions.set(mention, rest.indexOf(mention));
    rest = rest.replaceAll(mention, ` ${"_".repeat(mention.length - 2)} `);
  }
  const positionOf = ({ name, sku }: Listed) => positions.get(spaced(sku)) ?? positions.get(spaced(name)) ?? -1;
  const named = products.filter((product) => positionOf(product) >= 0);

  // Variants share a name. If the reply singles some out, by SKU or by options, their siblings are not meant.
  const isSingledOut = ({ sku, options }: Listed) =>
    positions.has(spaced(sku)) || Object.values(options).every((value) => whole.includes(spaced(value)));
  return named
    .filter((product) => isSingledOut(product) || !named.some((it) => it.name === product.name && isSingledOut(it)))
    .sort((a, b) => positionOf(a) - positionOf(b));
}

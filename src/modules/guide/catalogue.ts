// Lists of products, with their prices.
import type { Button } from "../../desk/buttons.ts";
import { productCardsFrom } from "../../desk/product-cards.ts";
import { checkStock } from "../../shop/tools/catalogue.ts";
import type { Dialogue, Row } from "./dialogue.ts";
import { type Listed, search } from "./matching.ts";

const FEW = 5;

export async function browse(dialogue: Dialogue, heading = dialogue.phrases.catalogue): Promise<void> {
  const { other_products: sample = [], currency } = await search(dialogue, []);
  if (sample.length === 0) dialogue.offer(dialogue.phrases.emptyCatalogue, "person", "menu");
  else showPrices(dialogue, heading, { products: sample, currency });
}

/** Gives the shop's own description, if these are one product or its variants. */
export async function describe(dialogue: Dialogue, products: readonly Listed[]): Promise<void> {
  const [first] = products;
  if (!first || products.some(({ name }) => name !== first.name)) return;
  const outcome = await dialogue.turn.call(checkStock, { sku: first.sku });
  if (outcome.status === "ok" && outcome.output.description)
    dialogue.say(`${first.name}\n${outcome.output.description}`);
}

export function showPrices(
  dialogue: Dialogue,
  heading: string,
  { products, currency, withStock }: { products: Listed[]; currency: string; withStock?: boolean },
): void {
  const { buy, wants } = dialogue.phrases.buttons;
  const rows = products.map((product) => {
    const name = nameOf(product);
    const button: Button = { label: buy(name), text: wants(name), choice: { kind: "product", sku: product.sku } };
    const row = rowFor(dialogue, product, currency, button);
    return withStock ? { ...row, note: row.note ?? dialogue.phrases.inStock } : row;
  });
  // A front end finds a row's card by its name.
  const cards = products.flatMap((it) => productCardsFrom([{ ...it, name: nameOf(it), options: {}, currency }]));
  dialogue.showList(heading, rows, { products: cards });
}

/** What is sold out cannot be pressed. */
export function rowFor(dialogue: Dialogue, product: Listed, currency: string, button: Button): Row {
  const { soldOut, fewLeft } = dialogue.phrases;
  const { stock, price } = product;
  const row = { title: nameOf(product), amount: dialogue.money(price, currency) };
  if (stock === 0) return { ...row, note: soldOut };
  return { ...row, note: stock !== "available" && stock <= FEW ? fewLeft(stock) : undefined, button };
}

/** Variants may share a name, and differ only in their options. */
export function nameOf({ name, options = {} }: Listed): string {
  return [name, ...Object.values(options).filter((value) => !name.includes(value))].join(", ");
}

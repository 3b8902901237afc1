// Prices, and the way from a name to a recap.

import { type Button, type Item, MAX_ITEMS } from "../../desk/buttons.ts";
import { checkStock } from "../../shop/tools/catalogue.ts";
import type { Dialogue, Row } from "./dialogue.ts";
import { type Listed, type Match, matchProducts } from "./matching.ts";
import { topicsOf } from "./topics.ts";

const FEW = 5;
const USUAL_QUANTITIES = [1, 2, 3, 4, 5];

export async function browse(dialogue: Dialogue): Promise<void> {
  const { others, currency } = await matchProducts(dialogue, []);
  if (others.length === 0) return dialogue.offer(dialogue.phrases.emptyCatalogue, "person", "menu");
  showPrices(dialogue, dialogue.phrases.catalogue, others, currency);
}

export function showMatch(dialogue: Dialogue, { named, others, currency }: Match): void {
  const { found, noProduct, emptyCatalogue } = dialogue.phrases;
  if (named.length > 0) showPrices(dialogue, found, named, currency);
  else if (others.length > 0) showPrices(dialogue, noProduct, others, currency);
  else dialogue.offer(emptyCatalogue, "person", "menu");
}

export async function askQuantity(dialogue: Dialogue, sku: string): Promise<void> {
  const product = dialogue.outputOf(await dialogue.turn.call(checkStock, { sku }));
  if (!product) return;
  const { name, stock, currency } = product;
  if (stock === 0) return showPrices(dialogue, dialogue.phrases.found, [product], currency);
  const buttons = USUAL_QUANTITIES.filter((quantity) => stock === "available" || quantity <= stock).map(
    (quantity): Button => ({
      label: String(quantity),
      text: dialogue.phrases.buttons.wants(`${quantity} × ${name}`),
      choice: { kind: "order", items: [{ sku, quantity }] },
    }),
  );
  dialogue.say(dialogue.phrases.howMany(name), { buttons });
}

/** Settles the names one by one. Where one is in doubt, each button carries the whole order on. */
export async function order(dialogue: Dialogue, wanted: Item[]): Promise<void> {
  if (wanted.length > MAX_ITEMS) return dialogue.offer(dialogue.phrases.tooManyItems(MAX_ITEMS), "person", "menu");
  const items = [...wanted];
  for (const [index, item] of wanted.entries()) {
    if ("sku" in item) continue;
    const { quantity } = item;
    const match = await matchProducts(dialogue, item.name.split(" "));
    const [product, another] = match.best;
    if (!product) return showMatch(dialogue, match);
    if (another || !match.isSure) {
      const rows = match.best.map((it) => {
        const label = `${quantity} × ${nameOf(it)}`;
        const choice = { kind: "order" as const, items: items.with(index, { quantity, sku: it.sku }) };
        return rowFor(dialogue, it, match.currency, { label, text: dialogue.phrases.buttons.wants(label), choice });
      });
      const question = another ? dialogue.phrases.whichProduct : dialogue.phrases.didYouMean;
      return dialogue.showList(question, rows, "products", "person");
    }
    items[index] = { quantity, sku: product.sku };
  }
  if (dialogue.requireCustomer({ kind: "order", items }))
    dialogue.explain(await dialogue.turn.call("create_order", { items }));
}

function showPrices(dialogue: Dialogue, heading: string, products: Listed[], currency: string): void {
  const { buy, wants } = dialogue.phrases.buttons;
  const rows = products.map((it) => {
    const name = nameOf(it);
    return rowFor(dialogue, it, currency, {
      label: buy(name),
      text: wants(name),
      choice: { kind: "product", sku: it.sku },
    });
  });
  dialogue.showList(heading, rows, "products", "person");
}

function rowFor(dialogue: Dialogue, product: Listed, currency: string, button: Button): Row {
  const { soldOut, fewLeft, inStock } = dialogue.phrases;
  const { stock, price } = product;
  const row = { title: nameOf(product), amount: dialogue.money(price, currency) };
  if (stock === 0) return { ...row, note: soldOut };
  if (stock !== "available" && stock <= FEW) return { ...row, note: fewLeft(stock), button };
  return { ...row, note: topicsOf(dialogue.turn.text)("stock") ? inStock : undefined, button };
}

/** Variants may share a name, and differ only in their options. */
function nameOf({ name, options = {} }: Listed): string {
  return [name, ...Object.values(options).filter((value) => !name.includes(value))].join(", ");
}

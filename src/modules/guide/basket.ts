// The way from names and quantities to the recap of an order.
import { type Button, type Item, MAX_ITEMS } from "../../desk/buttons.ts";
import { parseAmount, toDecimal } from "../../shop/money.ts";
import { checkStock } from "../../shop/tools/catalogue.ts";
import { browse, nameOf, rowFor, showPrices } from "./catalogue.ts";
import type { Dialogue } from "./dialogue.ts";
import { type Line, linesOf, withLine } from "./draft.ts";
import { matchProducts } from "./matching.ts";

const USUAL_QUANTITIES = [1, 2, 3, 4, 5];
const MAX_QUANTITY = 999_999;

/** Each number leads to a recap, or to the basket if one is being filled. */
export async function askQuantity(dialogue: Dialogue, sku: string, filling?: Item[]): Promise<void> {
  const { phrases, draft } = dialogue;
  const product = dialogue.outputOf(await dialogue.turn.call(checkStock, { sku }));
  if (!product) return;
  const { name, stock, currency } = product;
  if (stock === 0) return showPrices(dialogue, phrases.found, { products: [product], currency });
  const lines = linesOf(filling ? { kind: "basket", items: filling } : draft);
  if (withLine(lines, { sku, quantity: 1 }).length > MAX_ITEMS) return refuseSoMany(dialogue);

  const isFilling = filling !== undefined || (draft?.kind === "basket" && lines.length > 0);
  const buttons = USUAL_QUANTITIES.filter((quantity) => stock === "available" || quantity <= stock).map(
    (quantity): Button => ({
      label: String(quantity),
      text: phrases.buttons.wants(`${quantity} × ${name}`),
      choice: { kind: isFilling ? "basket" : "order", items: withLine(lines, { sku, quantity }) },
    }),
  );
  const asked = { kind: "basket" as const, items: lines, sku };
  if (!isFilling) buttons.push({ label: phrases.buttons.severalProducts, choice: asked });
  dialogue.say(phrases.howMany(name), { buttons, draft: asked });
}

export async function order(dialogue: Dialogue, wanted: Item[]): Promise<void> {
  const items = await settled(dialogue, wanted, "order");
  if (!items || !dialogue.requireCustomer({ kind: "order", items })) return;
  const before = linesOf(dialogue.draft);
  const [changed, another] = items.filter((item) => !before.some((it) => isSameLine(it, item)));
  dialogue.propose({
    tool: "create_order",
    args: { items },
    line: dialogue.phrases.preparing.order,
    draft: { kind: "order", items },
    // After "at most 20", a bare number is a new quantity for the product that was refused.
    draftIfRefused: { kind: "basket", items: before, sku: another ? undefined : changed?.sku },
  });
}

export async function showBasket(dialogue: Dialogue, wanted: Item[]): Promise<void> {
  const { phrases } = dialogue;
  const items = await settled(dialogue, wanted, "basket");
  if (!items) return;
  const lines = await described(dialogue, items);
  const rows = lines.map(({ name, quantity, price, currency }) => {
    const cost = toDecimal((parseAmount(price, currency) ?? 0) * quantity, currency);
    return { title: `${quantity} × ${name}`, amount: dialogue.money(cost, currency) };
  });
  const removals = lines.map(({ sku, name }): Button => {
    return {
      label: phrases.buttons.remove(name),
      choice: { kind: "basket", items: items.filter((it) => it.sku !== sku) },
    };
  });
  dialogue.say([phrases.basket, ...rows.map(({ title, amount }) => phrases.row(title, amount, undefined))].join("\n"), {
    rows,
    draft: { kind: "basket", items },
    buttons: [
      { label: phrases.buttons.checkOut, choice: { kind: "order", items } },
      { label: phrases.buttons.addProduct, choice: { kind: "products" } },
      ...removals,
    ],
  });
}

/** The lines with their products' names and prices. A product that has left the catalogue is left out. */
export async function described(dialogue: Dialogue, lines: readonly Line[]) {
  const result: (Line & { name: string; price: string; currency: string })[] = [];
  for (const line of lines) {
    const outcome = await dialogue.turn.call(checkStock, { sku: line.sku });
    if (outcome.status !== "ok") continue;
    const { price, currency } = outcome.output;
    result.push({ ...line, name: nameOf(outcome.output), price, currency });
  }
  return result;
}

/** Settles the names one by one. Where one is in doubt it asks, and each button carries the whole order on. */
async function settled(dialogue: Dialogue, wanted: Item[], kind: "order" | "basket"): Promise<Line[] | undefined> {
  const { phrases } = dialogue;
  if (wanted.length === 0) return void sayEmptied(dialogue);
  if (wanted.length > MAX_ITEMS) return void refuseSoMany(dialogue);
  const items = [...wanted];
  for (const [index, item] of wanted.entries()) {
    if ("sku" in item) continue;
    const { quantity, name } = item;
    const { best, isSure, currency } = await matchProducts(dialogue, name.split(" "));
    const [product, another] = best;
    if (!product) return void (await sayNotFound(dialogue, name, items.toSpliced(index, 1)));
    if (another || !isSure) {
      const rows = best.map((it) => {
        const label = `${quantity} × ${nameOf(it)}`;
        const choice = { kind, items: items.with(index, { quantity, sku: it.sku }) };
        return rowFor(dialogue, it, currency, { label, text: phrases.buttons.wants(label), choice });
      });
      return void dialogue.showList(another ? phrases.whichProduct : phrases.didYouMean, rows);
    }
    items[index] = { quantity, sku: product.sku };
  }

  const quantities = new Map<string, number>();
  for (const { sku, quantity } of linesOf({ kind, items }))
    quantities.set(sku, Math.min(MAX_QUANTITY, (quantities.get(sku) ?? 0) + quantity));
  return [...quantities].map(([sku, quantity]) => ({ sku, quantity }));
}

async function sayNotFound(dialogue: Dialogue, name: string, rest: Item[]): Promise<void> {
  const { phrases } = dialogue;
  if (rest.length === 0) return browse(dialogue, phrases.noProduct);
  const orderTheRest: Button = { label: phrases.buttons.orderTheRest, choice: { kind: "order", items: rest } };
  dialogue.say(phrases.notFound(name), { buttons: [orderTheRest, dialogue.button("products")] });
}

function sayEmptied(dialogue: Dialogue): void {
  const { emptyBasket, declineRecap } = dialogue.phrases;
  const text = dialogue.hasOpenRecap() ? `${emptyBasket} ${declineRecap}` : emptyBasket;
  dialogue.say(text, { buttons: [dialogue.button("products"), dialogue.button("menu")], draft: null });
}

function refuseSoMany(dialogue: Dialogue): void {
  dialogue.offer(dialogue.phrases.tooManyItems(MAX_ITEMS), "person", "menu");
}

function isSameLine(a: Line, b: Line): boolean {
  return a.sku === b.sku && a.quantity === b.quantity;
}

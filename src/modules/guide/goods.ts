// Settles which items a remedy is for, and how many of each. A question that has one answer is not asked.
import { type Button, type ChoiceOf, MAX_ITEMS } from "../../desk/buttons.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import type { Order } from "./orders.ts";
import { countsUpTo, MAX_PART_BUTTONS, partOf } from "./parts.ts";

export type AboutGoods = ChoiceOf<"return" | "exchange" | "withdraw" | "problem" | "change">;
export type Goods = { sku: string; name: string; quantity: number };
type OrderLine = Order["lines"][number];

interface Questions {
  /** What the buttons offer. Any other line of the order can still be named, and gets the shop's own reason. */
  offered: Goods[];
  which: string;
  howMany?(name: string): string;
  /** Whether the whole order is an answer. */
  allowsAll?: boolean;
}

/** The order's goods, each once, with as many units as `count` gives. */
export function goodsOf({ lines }: Order, count = (line: OrderLine) => line.quantity): Goods[] {
  const bySku = new Map<string, Goods>();
  for (const line of lines.filter(({ unreturnable }) => unreturnable !== "not_goods")) {
    const sku = line.sku ?? line.name;
    bySku.set(sku, { sku, name: clipped(line.name), quantity: (bySku.get(sku)?.quantity ?? 0) + count(line) });
  }
  return [...bySku.values()].filter(({ quantity }) => quantity > 0);
}

/** Those that have had a remedy are left out. If that is all of them, they are offered anyway, to get the shop's reason. */
export function unitsShipped({ quantity, still_to_come = 0, already_remedied = 0, unreturnable }: OrderLine): number {
  const shipped = unreturnable === "not_shipped" ? 0 : quantity - still_to_come;
  return shipped > already_remedied ? shipped - already_remedied : shipped;
}

export function itemsOf(goods: readonly Goods[]) {
  return goods.map(({ sku, quantity }) => ({ sku, quantity }));
}

/** The goods, and the choice that now names them. Undefined once the customer has been asked a question. */
export async function chosenGoods<Asked extends AboutGoods>(
  dialogue: Dialogue,
  order: Order,
  asked: Asked,
  questions: Questions,
): Promise<{ goods: Goods[]; choice: Asked } | undefined> {
  const { offered, howMany = dialogue.phrases.howManyAffected } = questions;
  const choice = { ...asked, order: order.order_id };
  // Some shops' files give an order no lines.
  if (offered.length === 0) return void dialogue.offer(dialogue.phrases.needsStaff, "person", "menu");
  if (choice.everything) return { goods: offered, choice };

  const named = await partOf(dialogue, goodsOf(order), choice.part);
  const isNamed = named.lines.length > 0 && named.isLikely;
  const onlyLine = offered.length === 1 && !named.isElsewhere ? offered : [];
  const meant = isNamed ? named.lines : onlyLine.map((line) => ({ ...line, asked: undefined }));
  if (meant.length === 0) return void askWhich(dialogue, choice, questions);

  const mostOf = (sku: string) => offered.find((line) => line.sku === sku)?.quantity ?? 1;
  const part = meant.slice(0, MAX_ITEMS).map(({ sku, name, asked }) => {
    return { sku, name, quantity: asked ?? (mostOf(sku) === 1 ? 1 : undefined) };
  });
  const open = part.find(({ quantity }) => quantity === undefined);
  if (!open) {
    const goods = part.map(({ quantity = 1, ...line }) => ({ ...line, quantity }));
    return { goods, choice: { ...choice, part } };
  }
  const buttons = countsUpTo(mostOf(open.sku)).map((quantity) => ({
    label: String(quantity),
    choice: { ...choice, part: part.with(part.indexOf(open), { ...open, quantity }) },
  }));
  dialogue.say(howMany(open.name), { buttons, draft: { ...choice, part } });
  return undefined;
}

function askWhich(dialogue: Dialogue, choice: AboutGoods, { offered, which, allowsAll = true }: Questions): void {
  const draft = { ...choice, part: undefined };
  const buttons = offered
    .slice(0, MAX_PART_BUTTONS)
    .map(({ sku, name }): Button => ({ label: name, choice: { ...draft, part: [{ sku, name }] } }));
  if (allowsAll) buttons.push({ label: dialogue.phrases.buttons.everything, choice: { ...draft, everything: true } });
  dialogue.say(which, { buttons, draft });
}

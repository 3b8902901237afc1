// Which units of an order a customer means, what they cost, and what swapping them for another variant would.

import { groupBy } from "../../base/group.ts";
import type { Goods, StockMove } from "../entry.ts";
import { sum } from "../money.ts";
import type { Order, OrderLine, Product } from "../records.ts";
import { fullName, type Item, onHand, productsBySku } from "./order.ts";

export type Swap = Item & { newSku: string };
export type CostedLine = OrderLine & { cost: number };

export type GoodsRefusal = "item_not_in_order" | "quantity_exceeded";
export type SwapRefusal = GoodsRefusal | "same_variant" | "not_a_variant" | "variant_unavailable" | "other_currency";

/** Where the shop's files give no cost, the lines share the total, shipping apart, in proportion to their prices. */
export function costedLines({ lines, total, shipping }: Order): CostedLine[] {
  const listed = (line: OrderLine) => (line.cost === null ? line.quantity * line.unitPrice : 0);
  let weight = sum(lines.map(listed));
  let left = Math.max(0, total - shipping - sum(lines.map((line) => line.cost ?? 0)));
  return lines.map((line) => {
    const share = fraction(left, listed(line), weight);
    left -= share;
    weight -= listed(line);
    return { ...line, cost: line.cost ?? share };
  });
}

/** Parts that many units from a line. The two costs still add up to the cent. */
export function split<Line extends CostedLine>(line: Line, count: number): { rest: Line; taken: Line } {
  const cost = fraction(line.cost, count, line.quantity);
  return {
    rest: { ...line, quantity: line.quantity - count, cost: line.cost - cost },
    taken: { ...line, quantity: count, cost },
  };
}

/**
 * Takes each item in turn from the first lines that bear it. `byLine` has what is left of each line and what it gave to
 * which item, and `byItem` has the units that each item got.
 */
export function takeItems<Line extends CostedLine, Asked extends Item>(
  lines: readonly Line[],
  items: readonly Asked[],
) {
  const byLine = lines.map((line) => ({ rest: line, given: [] as { item: Asked; units: Line }[] }));
  const bearing = groupBy(byLine, ({ rest }) => keyOf(rest));
  const byItem = items.map((item) => {
    const units: Line[] = [];
    let wanted = item.quantity;
    for (const line of bearing.get(item.sku) ?? []) {
      const count = Math.min(wanted, line.rest.quantity);
      if (count === 0) continue;
      const { rest, taken } = split(line.rest, count);
      wanted -= count;
      line.rest = rest;
      line.given.push({ item, units: taken });
      units.push(taken);
    }
    return { item, units };
  });
  return { byLine, byItem };
}

export function without<Line extends CostedLine>(lines: readonly Line[], items: readonly Item[]): Line[] {
  return takeItems(lines, items).byLine.map(({ rest }) => rest);
}

/** A line with no SKU goes by its name. */
export function keyOf({ sku, name }: Pick<OrderLine, "sku" | "name">): string {
  return sku ?? name;
}

export function itemOf(goods: Goods): Item {
  return { sku: keyOf(goods), quantity: goods.quantity };
}

export function unitsBySku(items: readonly Item[]): Map<string, number> {
  const quantities = new Map<string, number>();
  for (const { sku, quantity } of items) quantities.set(sku, quantity + (quantities.get(sku) ?? 0));
  return quantities;
}

/** One item for each SKU. */
export function mergedItems(items: readonly Item[]): Item[] {
  return [...unitsBySku(items)].map(([sku, quantity]) => ({ sku, quantity }));
}

export function refuseItems(lines: readonly OrderLine[], items: readonly Item[]): GoodsRefusal | undefined {
  const bought = unitsBySku(lines.map(itemOf));
  for (const [sku, quantity] of unitsBySku(items)) {
    const most = bought.get(sku);
    if (most === undefined) return "item_not_in_order";
    if (quantity > most) return "quantity_exceeded";
  }
  return undefined;
}

export type Replacement = Swap & { old: Product; next: Product };

/**
 * Each swap with its two products, if all are between variants of one product and can be supplied. The catalogue has no
 * prices in a foreign order's currency, so there a swap must be between variants of one price, and keeps the line's.
 */
export function replacementsFor(
  lines: readonly OrderLine[],
  swaps: readonly Swap[],
  products: readonly Product[],
  isForeign: boolean,
): Replacement[] | SwapRefusal {
  const refusal = refuseItems(lines, swaps);
  if (refusal) return refusal;
  const catalogue = productsBySku(products);
  const linesOf = groupBy(lines, (line) => line.sku);
  const wanted = unitsBySku(swaps.map(({ newSku, quantity }) => ({ sku: newSku, quantity })));
  const replacements: Replacement[] = [];
  for (const swap of swaps) {
    const [old, next] = [catalogue.get(swap.sku), catalogue.get(swap.newSku)];
    if (swap.sku === swap.newSku) return "same_variant";
    if (!old?.family || old.family !== next?.family) return "not_a_variant";
    if ((wanted.get(next.sku) ?? 0) > onHand(next)) return "variant_unavailable";
    if (isForeign && old.price !== next.price) return "other_currency";
    const price = isForeign ? linesOf.get(old.sku)?.[0]?.unitPrice : undefined;
    replacements.push({ ...swap, old, next: { ...next, price: price ?? next.price } });
  }
  return replacements;
}

/** A dearer variant adds the difference in price. A cheaper one keeps the discount, so it gives back no more than was paid. */
export function replaced(line: CostedLine, { sku, name, price }: Product): CostedLine {
  const { quantity, unitPrice } = line;
  const cost = price < unitPrice ? fraction(line.cost, price, unitPrice) : line.cost + quantity * (price - unitPrice);
  return { sku, name, quantity, unitPrice: price, cost };
}

export function goodsOf({ old, next, quantity }: Replacement): Goods {
  return { sku: old.sku, name: fullName(old), quantity, replacement: { sku: next.sku, name: fullName(next) } };
}

export function stockFor({ newSku, quantity }: Swap): StockMove {
  return { sku: newSku, change: -quantity };
}

export function costOf(lines: readonly CostedLine[]): number {
  return sum(lines.map((line) => line.cost));
}

export function unitsIn(items: readonly { quantity: number }[]): number {
  return sum(items.map((item) => item.quantity));
}

/** Rounded down. The product can pass the safe integers. */
export function fraction(amount: number, part: number, whole: number): number {
  return whole === 0 ? 0 : Number((BigInt(amount) * BigInt(part)) / BigInt(whole));
}

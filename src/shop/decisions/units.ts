// The units of an order that can still have a remedy, and whether they have left the shop.

import type { Goods } from "../entry.ts";
import type { PresentOrder } from "../ledger.ts";
import { isUnshipped, type Order, type OrderLine, type Product } from "../records.ts";
import { remediesOf } from "../remedied.ts";
import {
  type CostedLine,
  costedLines,
  costOf,
  itemOf,
  keyOf,
  refuseItems,
  split,
  takeItems,
  without,
} from "./goods.ts";
import { fullName, type Item, productsBySku } from "./order.ts";

/** A line, or the part of one that has left or is still to come. */
export type Units = CostedLine & { hasLeft: boolean };

export function shippedOf(order: Order, line: OrderLine): number {
  if (isUnshipped(order) || order.status === "cancelled") return 0;
  return Math.min(line.quantity, line.shipped ?? (line.unreturnable ? 0 : line.quantity));
}

/** Whether the shop says that part of the order has left, and not which. All of it is then taken to have. */
export function isShipmentUnknown({ status, lines }: Order): boolean {
  const saysWhich = lines.some(({ shipped, unreturnable }) => shipped !== undefined || unreturnable === "not_shipped");
  return status === "partly_shipped" && !saysWhich;
}

/** Those that have left come first. Only a withdrawal can take back a unit that was replaced. */
export function openUnits(order: PresentOrder, { withReplaced = false } = {}): Units[] {
  let units = unitsOf(order);
  for (const { entry, goods } of remediesOf(order)) {
    if (withReplaced && entry.remedy === "replace") continue;
    const items = goods.map(itemOf);
    units = entry.ground === "missing" ? without(units.toReversed(), items).toReversed() : without(units, items);
  }
  return units.filter(({ quantity }) => quantity > 0);
}

function unitsOf(order: Order): Units[] {
  const goods = costedLines(order).filter(({ unreturnable }) => unreturnable !== "not_goods");
  const parts = goods.map((line) => split(line, shippedOf(order, line)));
  return [
    ...parts.map(({ taken }) => ({ ...taken, hasLeft: true })),
    ...parts.map(({ rest }) => ({ ...rest, hasLeft: false })),
  ];
}

/** Why these items are not among those units. A unit that waits for staff's approval is spoken for. */
export function refuseUnits(order: PresentOrder, units: readonly Units[], items: readonly Item[]) {
  const bought = new Set(order.lines.map(keyOf));
  if (items.some(({ sku }) => !bought.has(sku))) return "item_not_in_order";
  if (refuseItems(units, items)) return "quantity_exceeded";
  const held = order.requests.flatMap(({ goods }) => goods.map(itemOf));
  return refuseItems(without(units, held), items) ? "change_in_progress" : undefined;
}

/** Takes the items from the first units that bear them, and names and values each. */
export function takeUnits(units: readonly Units[], items: readonly Item[], products: readonly Product[]) {
  const { byLine, byItem } = takeItems(units, items);
  const catalogue = productsBySku(products);
  const goods = byItem.map(({ item, units: own }): Goods & { value: number } => {
    const { sku = item.sku, name = item.sku } = own[0] ?? {};
    const options = catalogue.get(sku)?.options ?? {};
    return { sku, name: fullName({ name, options }), quantity: item.quantity, value: costOf(own) };
  });
  const rest = byLine.map((line) => line.rest).filter(({ quantity }) => quantity > 0);
  return { goods, taken: byItem.flatMap((it) => it.units), rest };
}

// Swapping, adding and removing the items of an order that has not shipped.

import type { Edit, Goods, LedgerEntry, StockMove } from "../entry.ts";
import { netMoves, refundable } from "../ledger.ts";
import { limitIn } from "../policy.ts";
import type { Product } from "../records.ts";
import { type ChangeRefusal, earnsFreeShipping, isChatOrder, refuseChange, refuseWhileUnsettled } from "./change.ts";
import {
  type CostedLine,
  costedLines,
  costOf,
  type GoodsRefusal,
  goodsOf,
  itemOf,
  mergedItems,
  replaced,
  replacementsFor,
  type Swap,
  type SwapRefusal,
  stockFor,
  takeItems,
  unitsBySku,
  without,
} from "./goods.ts";
import { fullName, type Item, onHand, productsBySku } from "./order.ts";
import { chooseMethod, type MethodRefusal } from "./payment.ts";
import { type Doubt, isForeign, type Situation } from "./situation.ts";
import { openUnits, refuseUnits, takeUnits } from "./units.ts";

export type ItemChange = {
  goods: Goods[];
  edit: Edit;
  stock: StockMove[];
  newTotal: number;
  /** To collect if positive, to give back if negative. */
  difference: number;
  method: string | null;
};

type TotalRefusal = MethodRefusal | "total_limit" | "quantity_limit";
type AdditionRefusal = "unknown_product" | "item_unavailable" | "quantity_limit" | "other_currency";
export type EditRefusal = ChangeRefusal | GoodsRefusal | AdditionRefusal | TotalRefusal | "nothing_left_to_ship";

export function decideSwaps(
  situation: Situation,
  { swaps, method }: { swaps: readonly Swap[]; method: string | undefined },
  products: readonly Product[],
): ItemChange | ChangeRefusal | SwapRefusal | TotalRefusal {
  const { order } = situation;
  const refusal = refuseChange(situation) ?? refuseWhileUnsettled(situation);
  const replacements = refusal ?? replacementsFor(order.lines, swaps, products, isForeign(situation));
  if (typeof replacements === "string") return replacements;

  const lines = takeItems(costedLines(order), replacements).byLine.flatMap(({ rest, given }) => [
    rest,
    ...given.toReversed().map(({ item, units }) => replaced(units, item.next)),
  ]);
  return priced(situation, { lines, goods: replacements.map(goodsOf), taken: replacements.map(stockFor), method });
}

type ItemEdit = { add: readonly Item[]; remove: readonly Item[]; method?: string };

export function decideItemEdit(
  situation: Situation,
  request: ItemEdit,
  products: readonly Product[],
): (ItemChange & Doubt) | EditRefusal {
  const change = refuseChange(situation) ?? editedItems(situation, request, products);
  if (typeof change === "string") return change;
  const { order } = situation;
  const hadFreeShipping = order.shipping === 0 && earnsFreeShipping(situation, order.total);
  const losesIt = hadFreeShipping && !earnsFreeShipping(situation, change.newTotal);
  return { ...change, approval: losesIt ? "free_shipping_lost" : undefined };
}

/** What the edit comes to, whether or not the shop still takes changes to this order. */
export function editedItems(
  situation: Situation,
  request: ItemEdit,
  products: readonly Product[],
): ItemChange | EditRefusal {
  const { order } = situation;
  const [add, remove] = [mergedItems(request.add), mergedItems(request.remove)];
  const units = openUnits(order);
  const refusal = refuseWhileUnsettled(situation) ?? refuseUnits(order, units, remove);
  if (refusal) return refusal;
  const kept = without(costedLines(order), remove);
  const added = linesFor(situation, add, kept, products);
  if (typeof added === "string") return added;
  const removal = takeUnits(units, remove, products);
  if (removal.rest.length + added.length === 0) return "nothing_left_to_ship";

  const goods = [
    ...removal.goods.map((it): Goods => ({ ...it, change: "removed" })),
    ...added.map(({ sku, name, quantity, cost }): Goods => ({ sku, name, quantity, value: cost, change: "added" })),
  ];
  const taken = add.map(({ sku, quantity }) => ({ sku, change: -quantity }));
  return priced(situation, { lines: [...kept, ...added], goods, taken, method: request.method });
}

/** Added items are held to the limits of a new order, at the catalogue's prices. */
function linesFor(
  situation: Situation,
  items: readonly Item[],
  kept: readonly CostedLine[],
  products: readonly Product[],
): CostedLine[] | AdditionRefusal | "total_limit" {
  const { max_quantity: maxQuantity, max_total: maxTotal } = situation.policy.orders;
  if (items.length > 0 && isForeign(situation)) return "other_currency";
  const [catalogue, inOrder] = [productsBySku(products), unitsBySku(kept.map(itemOf))];
  const lines: CostedLine[] = [];
  for (const { sku, quantity } of items) {
    const product = catalogue.get(sku);
    if (!product) return "unknown_product";
    if (quantity + (inOrder.get(sku) ?? 0) > maxQuantity) return "quantity_limit";
    if (quantity > onHand(product)) return "item_unavailable";
    lines.push({ sku, name: fullName(product), quantity, unitPrice: product.price, cost: quantity * product.price });
  }
  return costOf(lines) > limitIn(situation.currency, maxTotal) ? "total_limit" : lines;
}

/** `lines` are the order's after the change, and `taken` is the stock that the new ones need. */
type Proposed = { lines: CostedLine[]; goods: Goods[]; taken: StockMove[]; method: string | undefined };

function priced(situation: Situation, { goods, taken, method, ...proposed }: Proposed): ItemChange | TotalRefusal {
  const { order, currency, policy } = situation;
  const lines = proposed.lines.filter((line) => line.quantity > 0);
  const newTotal = Math.max(0, order.total + costOf(lines) - costOf(costedLines(order)));
  const rise = newTotal - order.total;
  if (isChatOrder(order) && rise > 0 && newTotal > limitIn(currency, policy.orders.max_total)) return "total_limit";
  // Swaps could otherwise turn the largest quantity of every variant into one of them.
  const inOrder = unitsBySku(lines.map(itemOf));
  const isTooMany = ({ sku }: StockMove) => (inOrder.get(sku) ?? 0) > policy.orders.max_quantity;
  if (isChatOrder(order) && taken.some(isTooMany)) return "quantity_limit";

  // An order that is still to be paid only changes its total, and money goes back only where it has come in.
  const overpaid = Math.max(0, Math.min(-rise, order.paid - newTotal, refundable(order)));
  const difference = rise > 0 && order.paid > 0 ? rise : 0 - overpaid;
  const payment = chooseMethod(situation, method, difference, policy.refunds.differences_to);
  if (typeof payment === "string") return payment;

  const edit = { from: { lines: order.lines, total: order.total }, to: { lines, total: newTotal } };
  // A change that is not paid for is undone, so the old items stay reserved until it is.
  const freed = difference > 0 ? [] : givenBack(order.entries, goods);
  return { goods, edit, stock: netMoves([...taken, ...freed]), newTotal, difference, method: payment.method };
}

/** Only stock that Guichet took is its to give back. The shop's own system gives back what that took. */
export function givenBack(entries: readonly LedgerEntry[], goods: readonly Goods[]): StockMove[] {
  const moved = new Map(netMoves(entries.flatMap((entry) => entry.stock)).map(({ sku, change }) => [sku, change]));
  const givenUp = goods.flatMap(({ sku, quantity, change }) =>
    sku === null || change === "added" ? [] : { sku, change: quantity },
  );
  return netMoves(givenUp).flatMap(({ sku, change }) => {
    const most = -(moved.get(sku) ?? 0);
    return most > 0 ? { sku, change: Math.min(change, most) } : [];
  });
}

// The items and the shipping that a refund is for. Without them, Shopify books it as an adjustment, and goes on
// counting the sale and its tax. They never change its amount.

import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { Goods } from "../../../shop/entry.ts";
import { toDecimal } from "../../../shop/money.ts";
import { isUnshipped } from "../../../shop/records.ts";
import { amountIn } from "../money.ts";
import { type LineNode, type OrderNode, RESTOCK_LOCATIONS } from "../queries.ts";
import type { MoneyRequest, RefundInput, RefundLine } from "../requests.ts";
import { readLines, unitsOf } from "../sync/lines.ts";
import { presented, rateOf } from "../sync/payments.ts";
import type { ShopifyTask } from "./send.ts";

type Items = Pick<RefundInput, "refundLineItems" | "shipping">;

/** `isLast` says that it gives back all the money that is left. */
export async function refundItems(
  task: ShopifyTask,
  order: OrderNode,
  request: MoneyRequest,
  isLast: boolean,
): Promise<Items> {
  const { shopify, entry, order: ours } = task;
  const received = ours.entries.find(({ id }) => id === request.received);
  // Before format 4, a return's refund did not name its goods.
  const goods = entry.goods ?? received?.goods;
  if (!goods && !(isLast && endsTheSale(task, order))) return {};
  const lines = await readLines(shopify, order, ours.entries);
  if (!goods) return remainingItems(order, lines);

  const asksToStop = ours.entries.some(({ at, opens }) => at === entry.at && opens?.kind === "update_order");
  if (asksToStop) {
    // If the order has changed since, staff may have taken these very units off it.
    const isUntouched = Date.parse(order.updatedAt) === request.stopsAsOf;
    return isUntouched ? { refundLineItems: await stopped(task, order, lines, goods) } : {};
  }
  const isRestocked = received !== undefined && received.stock.length > 0;
  const refundLineItems = isRestocked
    ? await located(task, order, linesFor(goods, lines, shippedUnits), "RETURN")
    : linesFor(goods, lines, unitsIfAllShipped);
  return { refundLineItems, ...shippingOf(task, order) };
}

/** Giving back all the money leaves the sale standing if part of the price is still owed, or the goods are still to go. */
function endsTheSale({ order: ours, currency }: ShopifyTask, order: OrderNode): boolean {
  const isPaidInFull =
    amountIn(currency, order, order.totalReceivedSet) >= amountIn(currency, order, order.totalPriceSet);
  return order.cancelledAt !== null || (isPaidInFull && !isUnshipped(ours));
}

/** Nothing is restocked: a cancellation has done that already, and otherwise the customer keeps the goods. */
function remainingItems(order: OrderNode, lines: readonly LineNode[]): Items {
  const hasShipping = presented(order, order.currentShippingPriceSet) > 0;
  return {
    refundLineItems: lines.flatMap(({ id, currentQuantity }) => refundLine(id, currentQuantity)),
    ...(hasShipping && { shipping: { fullRefund: true } }),
  };
}

/** Cancels the units that have not left. It names none unless it can cancel them all, and staff then keep their task. */
async function stopped(task: ShopifyTask, order: OrderNode, lines: readonly LineNode[], goods: readonly Goods[]) {
  const take = unitsOf(goods);
  const unshipped = lines.flatMap((line) => refundLine(line.id, take(line, line.unfulfilledQuantity)));
  // A claim may also miss units that were in a parcel.
  const shipped = lines.flatMap((line) => refundLine(line.id, take(line, shippedUnits(line))));
  const cancelled = await located(task, order, unshipped, "CANCEL");
  const isWhole = unitsIn([...unshipped, ...shipped]) === unitsIn(goods);
  return isWhole && cancelled.every(({ locationId }) => locationId) ? [...cancelled, ...shipped] : [];
}

/** Units that Shopify has already taken off the order are left out, since it would refuse them. */
function linesFor(goods: readonly Goods[], lines: readonly LineNode[], most: (line: LineNode) => number): RefundLine[] {
  const take = unitsOf(goods);
  return lines.flatMap((line) => refundLine(line.id, take(line, most(line))));
}

function shippedUnits({ currentQuantity, unfulfilledQuantity }: LineNode): number {
  return Math.max(0, currentQuantity - unfulfilledQuantity);
}

/** Without restocking, a refund cannot say which of a line's units it means, and Shopify might stop one that is to come. */
function unitsIfAllShipped({ currentQuantity, unfulfilledQuantity }: LineNode): number {
  return unfulfilledQuantity === 0 ? currentQuantity : 0;
}

/** A line goes back to the location that Shopify suggests. It suggests none for one that it cannot restock. */
async function located(
  { shopify }: ShopifyTask,
  { id }: OrderNode,
  lines: RefundLine[],
  restockType: "RETURN" | "CANCEL",
): Promise<RefundLine[]> {
  if (lines.length === 0) return [];
  const { order } = await shopify.api.run(RESTOCK_LOCATIONS, {
    id,
    lines: lines.map((it) => ({ ...it, restockType })),
  });
  const suggested = order?.suggestedRefund?.refundLineItems ?? [];
  return lines.map((line) => {
    const locationId = suggested.find(({ lineItem }) => lineItem.id === line.lineItemId)?.location?.id;
    return locationId ? { ...line, restockType, locationId } : line;
  });
}

function shippingOf({ entry, currency }: ShopifyTask, order: OrderNode): Pick<Items, "shipping"> {
  const { shipping: asked = 0 } = entry;
  const left = amountIn(currency, order, order.currentShippingPriceSet);
  if (asked === 0 || left === 0) return {};
  const amount = toDecimal(Math.round(asked * rateOf(order, currency)), order.presentmentCurrencyCode);
  return { shipping: asked >= left ? { fullRefund: true } : { amount } };
}

function refundLine(lineItemId: string, quantity: number): RefundLine[] {
  return quantity > 0 ? [{ lineItemId, quantity, restockType: "NO_RESTOCK" }] : [];
}

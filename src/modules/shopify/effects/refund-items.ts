// The items and the shipping that a refund is for. Without them, Shopify books it as an adjustment, and goes on
// counting the sale and its tax. They never change its amount.

import { unitsOf } from "../../../platform/sync/units.ts";
import { endsTheSale, type MoneyRequest, purposeOf } from "../../../platform/tasks/money.ts";
import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { Goods } from "../../../shop/entry.ts";
import { toDecimal } from "../../../shop/money.ts";
import { amountIn } from "../money.ts";
import { type LineNode, type OrderNode, RESTOCK_LOCATIONS } from "../queries.ts";
import type { RefundInput, RefundLine } from "../requests.ts";
import { readLines } from "../sync/lines.ts";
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
  const { goods, isRestocked, asksToStop } = purposeOf(task, request);
  if (!goods && !(isLast && endsTheSale(task, standingOf(task, order)))) return {};
  const lines = await readLines(task.link, order, task.order.entries);
  if (!goods) return remainingItems(order, lines);

  if (asksToStop) {
    // If the order has changed since, staff may have taken these very units off it.
    const isUntouched = Date.parse(order.updatedAt) === request.stopsAsOf;
    return isUntouched ? { refundLineItems: await stopped(task, order, lines, goods) } : {};
  }
  const refundLineItems = isRestocked
    ? await located(task, order, linesFor(goods, lines, shippedUnits), "RETURN")
    : linesFor(goods, lines, unitsIfAllShipped);
  return { refundLineItems, ...shippingOf(task, order) };
}

function standingOf({ currency }: ShopifyTask, order: OrderNode) {
  return {
    isCancelled: order.cancelledAt !== null,
    paid: amountIn(currency, order, order.totalReceivedSet),
    total: amountIn(currency, order, order.totalPriceSet),
  };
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
  { link: shopify }: ShopifyTask,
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

// What a refund asks of Shopify: the payments that it goes back on, and the items that it is for.

import type { LedgerEntry } from "../../../shop/entry.ts";
import { kept } from "../../../shop/ledger.ts";
import { sum, toDecimal } from "../../../shop/money.ts";
import { isUnshipped } from "../../../shop/records.ts";
import { type OrderNode, REFUNDABLE, RESTOCK_LOCATIONS } from "../queries.ts";
import type { MoneyRequest, RefundInput, RefundLine } from "../requests.ts";
import { readLines, unitsOf } from "../sync/lines.ts";
import { amountOf } from "../sync/order-record.ts";
import { paidBack, presented, rateOf } from "../sync/payments.ts";
import type { ShopifyTask } from "./send.ts";

/** Without these, Shopify books a refund as an adjustment, and goes on counting the sale and its tax. */
type Items = Pick<RefundInput, "refundLineItems" | "shipping">;

/** In the currency that the customer paid. A string says why there can be no refund. */
export async function refundInput(
  task: ShopifyTask,
  order: OrderNode,
  request: MoneyRequest,
): Promise<RefundInput | string> {
  const currency = order.presentmentCurrencyCode;
  const suggested = (await task.shopify.api.run(REFUNDABLE, { id: order.id })).order?.suggestedRefund;
  const most = suggested ? presented(order, suggested.maximumRefundableSet) : 0;
  const rate = rateOf(order);
  const converted = Math.round(task.entry.refunded * rate);
  // The last refund of an order takes up what the earlier ones' conversions have rounded away.
  const rounding = currency === order.currencyCode ? 0 : (order.refunds.length + 1) * Math.max(1, rate);
  const isLast = kept(task.order) === 0 && Math.abs(most - converted) <= rounding;
  const amount = isLast ? most : converted;
  if (amount > most)
    return `it was not sent, since Shopify has only ${toDecimal(most, currency)} ${currency} to refund`;

  const transactions = transactionsFor(order, amount);
  if (typeof transactions === "string") return transactions;
  const received = task.order.entries.find(({ id }) => id === request.received);
  if (received) return { currency, transactions, ...(await returnedItems(task, order, received)) };
  if (isLast && endsTheSale(task, order)) return { currency, transactions, ...(await remainingItems(task, order)) };
  // Any other refund is an amount that is for no item in particular.
  return { currency, transactions };
}

function transactionsFor(order: OrderNode, total: number): RefundInput["transactions"] | string {
  let left = total;
  const transactions = order.transactions.flatMap(({ id, kind, status, gateway, amountSet }) => {
    if ((kind !== "SALE" && kind !== "CAPTURE") || status !== "SUCCESS" || !gateway) return [];
    const earlier = paidBack(order).filter(({ parentTransaction }) => parentTransaction?.id === id);
    const amount = Math.min(
      left,
      presented(order, amountSet) - sum(earlier.map((it) => presented(order, it.amountSet))),
    );
    if (amount <= 0) return [];
    left -= amount;
    return { parentId: id, gateway, amount: toDecimal(amount, order.presentmentCurrencyCode) };
  });
  if (left > 0 || transactions.length === 0) return "it was not sent, since no payment in Shopify can take it back";
  // Shopify would note it as refunded, and no money would move.
  const byHand = order.transactions.some(
    (it) => it.manualPaymentGateway && transactions.some(({ parentId }) => parentId === it.id),
  );
  return byHand ? "it was not sent, since the order was paid by a manual method" : transactions;
}

/** Giving back all the money leaves the sale standing if part of the price is still owed, or the goods are still to go. */
function endsTheSale({ order: ours }: ShopifyTask, order: OrderNode): boolean {
  const isPaidInFull = amountOf(order, order.totalReceivedSet) >= amountOf(order, order.totalPriceSet);
  return order.cancelledAt !== null || (isPaidInFull && !isUnshipped(ours));
}

/** Nothing is restocked: a cancellation has done that already, and otherwise the customer keeps the goods. */
async function remainingItems({ shopify, order: ours }: ShopifyTask, order: OrderNode): Promise<Items> {
  const lines = (await readLines(shopify, order, ours.entries)).filter(({ currentQuantity }) => currentQuantity > 0);
  const hasShipping = amountOf(order, order.currentShippingPriceSet) > 0;
  return {
    refundLineItems: lines.map(({ id, currentQuantity }) => refundLine(id, currentQuantity)),
    ...(hasShipping && { shipping: { fullRefund: true } }),
  };
}

/** Units that Shopify has already taken off the order are left out, since it would refuse them. */
async function returnedItems(task: ShopifyTask, order: OrderNode, received: LedgerEntry): Promise<Items> {
  const take = unitsOf(received.goods ?? []);
  const lines = (await readLines(task.shopify, order, task.order.entries))
    .map((line) => refundLine(line.id, take(line, line.currentQuantity)))
    .filter(({ quantity }) => quantity > 0);
  const isRestocked = received.stock.length > 0 && lines.length > 0;
  return { refundLineItems: isRestocked ? await restocked(task, order, lines) : lines };
}

/** A line goes back to the location that Shopify suggests. It suggests none for one that it cannot restock. */
async function restocked({ shopify }: ShopifyTask, { id }: OrderNode, lines: RefundLine[]): Promise<RefundLine[]> {
  const asked = lines.map((line) => ({ ...line, restockType: "RETURN" }));
  const { order } = await shopify.api.run(RESTOCK_LOCATIONS, { id, lines: asked });
  const suggested = order?.suggestedRefund?.refundLineItems ?? [];
  return lines.map((line) => {
    const locationId = suggested.find(({ lineItem }) => lineItem.id === line.lineItemId)?.location?.id;
    return locationId ? { ...line, restockType: "RETURN", locationId } : line;
  });
}

function refundLine(lineItemId: string, quantity: number): RefundLine {
  return { lineItemId, quantity, restockType: "NO_RESTOCK" };
}

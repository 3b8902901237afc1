// What a refund asks of Shopify, and the payments that it goes back on.

import type { MoneyRequest } from "../../../platform/tasks/money.ts";
import { kept } from "../../../shop/ledger.ts";
import { sum, toDecimal } from "../../../shop/money.ts";
import { type OrderNode, REFUNDABLE } from "../queries.ts";
import type { RefundInput } from "../requests.ts";
import { paidBack, presented, rateOf } from "../sync/payments.ts";
import { refundItems } from "./refund-items.ts";
import type { ShopifyTask } from "./send.ts";

/** In the currency that the customer paid. A string says why there can be no refund. */
export async function refundInput(
  task: ShopifyTask,
  order: OrderNode,
  request: MoneyRequest,
): Promise<RefundInput | string> {
  const currency = order.presentmentCurrencyCode;
  const suggested = (await task.link.api.run(REFUNDABLE, { id: order.id })).order?.suggestedRefund;
  const most = suggested ? presented(order, suggested.maximumRefundableSet) : 0;
  const rate = rateOf(order, task.currency);
  const converted = Math.round(task.entry.refunded * rate);
  // The last refund of an order takes up what the earlier ones' conversions have rounded away.
  const rounding = currency === task.currency ? 0 : (order.refunds.length + 1) * Math.max(1, rate);
  const isLast = kept(task.order) === 0 && Math.abs(most - converted) <= rounding;
  const amount = isLast ? most : converted;
  if (amount > most)
    return `it was not sent, since Shopify has only ${toDecimal(most, currency)} ${currency} to refund`;

  const transactions = transactionsFor(order, amount);
  if (typeof transactions === "string") return transactions;
  return { currency, transactions, ...(await refundItems(task, order, request, isLast)) };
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

// What an order's transactions say. A Refund alone proves nothing: only they move money.

import { noteFor } from "../../../platform/marks.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import { type Currency, sum, toDecimal } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { NAME } from "../connection.ts";
import { amountIn, minorUnits } from "../money.ts";
import type { OrderNode, TransactionNode } from "../queries.ts";
import { cancelsUnits } from "../requests.ts";

type Refund = { id: string; transactions: TransactionNode[] };

/** In minor units of the currency that the customer paid. */
export function presented(order: OrderNode, { presentmentMoney }: TransactionNode["amountSet"]): number {
  return minorUnits(presentmentMoney.amount, order.presentmentCurrencyCode);
}

/** The customer's minor units to one of `currency`, as the order was paid. It is 1 unless that is kept in the shop's. */
export function rateOf(order: OrderNode, currency: Currency): number {
  const paid = amountIn(currency, order, order.totalReceivedSet);
  return paid === 0 ? 1 : presented(order, order.totalReceivedSet) / paid || 1;
}

/** Money that has gone back, or may yet. */
export function paidBack({ transactions }: OrderNode): TransactionNode[] {
  return transactions.filter((it) => it.kind === "REFUND" && !hasFailed(it));
}

/** Our own refunds are in the ledger, so leaving them out here is what counts them once. */
export function refundedElsewhere(order: OrderNode, entries: readonly LedgerEntry[], currency: Currency): number {
  const ours = entries.flatMap((entry) => refundOf(order, entry)?.transactions ?? []);
  const others = paidBack(order).filter((transaction) => !ours.includes(transaction));
  return Math.round(sum(others.map(({ amountSet }) => presented(order, amountSet))) / rateOf(order, currency));
}

/** Undefined while Shopify shows no refund for that entry. */
export function refundReport(order: OrderNode, entry: LedgerEntry): TaskReport | undefined {
  const refund = refundOf(order, entry);
  return refund && { ...paymentReport(order, entry, refund), stopsGoods: cancelsUnits(entry) };
}

function paymentReport(order: OrderNode, entry: LedgerEntry, { id: ref, transactions }: Refund): TaskReport {
  const failure = transactions.find(hasFailed);
  const paid = transactions.filter(({ status }) => status === "SUCCESS");
  if (transactions.some(({ status }) => status === "PENDING" || status === "AWAITING_RESPONSE"))
    return { status: "open", ref };
  if (paid.length > 0 && paid.length === transactions.length) return { status: "done", ref };
  if (failure && transactions.every(hasFailed))
    return { status: "failed", ref, cause: failure.errorCode ?? "the payment provider did not pay it" };

  const currency = order.presentmentCurrencyCode;
  const part = toDecimal(sum(paid.map(({ amountSet }) => presented(order, amountSet))), currency);
  const status = failure && entry.errand?.status === "done" ? "failed" : "unknown";
  return { status, ref, cause: `Shopify shows ${part} ${currency} of it as paid` };
}

export function refundOf(order: OrderNode, entry: LedgerEntry): Refund | undefined {
  if (entry.errand?.connector !== NAME || entry.kind !== "refund") return undefined;
  const { ref } = entry.errand;
  const refund = order.refunds.find(({ id, note }) => (ref ? id === ref : note === noteFor(entry)));
  const ids = refund?.transactions.nodes.map(({ id }) => id) ?? [];
  return refund && { id: refund.id, transactions: order.transactions.filter(({ id }) => ids.includes(id)) };
}

function hasFailed({ status }: TransactionNode): boolean {
  return status === "FAILURE" || status === "ERROR";
}

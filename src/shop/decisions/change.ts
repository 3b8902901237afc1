// What a customer may change before an order ships.

import { HOUR_MS } from "../../base/time.ts";
import type { Edit, Goods, LedgerEntry, StockMove } from "../entry.ts";
import { inForce, netMoves, type PresentOrder, refundable, requestedEdit, unsettled } from "../ledger.ts";
import type { Currency } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";
import type { Customer, Product } from "../records.ts";
import {
  costedLines,
  costOf,
  goodsOf,
  replaced,
  replacementsFor,
  type Swap,
  type SwapRefusal,
  split,
  stockFor,
} from "./goods.ts";
import { chooseMethod, type MethodRefusal, type Share, sharesOf } from "./payment.ts";

/** All that a decision about one order may look at. */
export interface Situation {
  order: PresentOrder;
  customer: Customer | undefined;
  currency: Currency;
  policy: Policy;
  now: number;
}

type ChangeRefusal =
  | "order_cancelled"
  | "change_in_progress"
  | "too_late_to_change"
  | "already_changed"
  | "payment_outstanding"
  | "refund_in_progress";

export function refuseChange({ order, policy, now }: Situation): ChangeRefusal | undefined {
  const { statuses, within_hours: hours, final_after_item_change: isFinal } = policy.changes;
  if (order.status === "cancelled") return "order_cancelled";
  if (requestedEdit(order)) return "change_in_progress";
  const isLate = hours !== null && order.placedAt !== null && now - order.placedAt > hours * HOUR_MS;
  if (isLate || !statuses.some((status) => status === order.status)) return "too_late_to_change";
  return isFinal && inForce(order, "item_change").length > 0 ? "already_changed" : undefined;
}

/** A change that moves money waits until the last one has settled, so that it is worked out on money that is there. */
function refuseWhileUnsettled({ order }: Situation): ChangeRefusal | undefined {
  if (order.held > 0) return "refund_in_progress";
  return unsettled(order.entries).length > 0 ? "payment_outstanding" : undefined;
}

export function decideCancellation(
  situation: Situation,
  reason: string | undefined,
): { shares: Share[] } | ChangeRefusal | "reason_not_accepted" {
  const { order, policy } = situation;
  const refusal = refuseChange(situation) ?? (order.held > 0 ? "refund_in_progress" : undefined);
  if (refusal) return refusal;
  const reasons = policy.changes.cancel_reasons;
  if (reasons.length > 0 && !reasons.includes(reason ?? "")) return "reason_not_accepted";
  return { shares: sharesOf(order, refundable(order)) };
}

type ItemChange = {
  goods: Goods[];
  edit: Edit;
  stock: StockMove[];
  newTotal: number;
  /** To collect if positive, to give back if negative. */
  difference: number;
  method: string | null;
};

export function decideItemChange(
  situation: Situation,
  request: { swaps: readonly Swap[]; method: string | undefined },
  products: readonly Product[],
): ItemChange | ChangeRefusal | SwapRefusal | MethodRefusal | "total_limit" {
  const { order, currency, policy } = situation;
  const replacements =
    refuseChange(situation) ?? refuseWhileUnsettled(situation) ?? replacementsFor(order.lines, request.swaps, products);
  if (typeof replacements === "string") return replacements;

  const before = costedLines(order);
  let lines = before;
  for (const swap of replacements) {
    const parts = split(lines, swap).flatMap(({ rest, taken }) => [rest, replaced(taken, swap.next)]);
    lines = parts.filter((line) => line.quantity > 0);
  }
  const newTotal = Math.max(0, order.total + costOf(lines) - costOf(before));
  const rise = newTotal - order.total;
  if (isChatOrder(order) && rise > 0 && newTotal > limitIn(currency, policy.orders.max_total)) return "total_limit";

  // An order that is still to be paid only changes its total, and money goes back only where it has come in.
  const overpaid = Math.max(0, Math.min(-rise, order.paid - newTotal, refundable(order)));
  const difference = rise > 0 && order.paid > 0 ? rise : 0 - overpaid;
  const payment = chooseMethod(situation, request.method, difference, policy.refunds.differences_to);
  if (typeof payment === "string") return payment;

  const edit = { from: { lines: order.lines, total: order.total }, to: { lines, total: newTotal } };
  // A change that is not paid for is undone, so the old items stay reserved until it is.
  const freed = difference > 0 ? [] : givenBack(order.entries, request.swaps);
  const stock = netMoves([...replacements.map(stockFor), ...freed]);
  return { goods: replacements.map(goodsOf), edit, stock, newTotal, difference, method: payment.method };
}

/** Only stock that Guichet took is its to give back. The shop's own system gives back what that took. */
export function givenBack(entries: readonly LedgerEntry[], items: readonly Omit<Goods, "name">[]): StockMove[] {
  const taken = netMoves(entries.flatMap((entry) => entry.stock));
  const givenUp = netMoves(items.flatMap(({ sku, quantity }) => (sku === null ? [] : { sku, change: quantity })));
  return givenUp.flatMap(({ sku, change }) => {
    const most = -(taken.find((move) => move.sku === sku)?.change ?? 0);
    return most > 0 ? { sku, change: Math.min(change, most) } : [];
  });
}

export function decidePaymentChange(
  situation: Situation,
  method: string,
): { amount: number } | ChangeRefusal | MethodRefusal | "same_payment_method" | "no_payment_to_move" {
  const { order, policy } = situation;
  const refusal = refuseChange(situation) ?? refuseWhileUnsettled(situation);
  if (refusal) return refusal;
  if (inForce(order, "payment_change").length >= policy.changes.max_payment_changes) return "already_changed";
  if (method === order.paymentMethod) return "same_payment_method";
  const amount = refundable(order);
  if (amount === 0) return "no_payment_to_move";
  const payment = chooseMethod(situation, method, amount, "any");
  return typeof payment === "string" ? payment : { amount };
}

export function isChatOrder({ entries }: PresentOrder): boolean {
  return entries.some((entry) => entry.placed);
}

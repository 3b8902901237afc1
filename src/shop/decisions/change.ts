// What a customer may change before an order ships. Changes to its items are in items.ts.

import { HOUR_MS } from "../../base/time.ts";
import { inForce } from "../entry.ts";
import { type PresentOrder, refundable, requestedEdit, unsettled } from "../ledger.ts";
import type { Address } from "../records.ts";
import { deliversTo, listedFee, shipsFree } from "./delivery.ts";
import { chooseMethod, type MethodRefusal, type Share, sharesOf } from "./payment.ts";
import { inShopCurrency, type Situation } from "./situation.ts";

export type ChangeRefusal =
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
export function refuseWhileUnsettled({ order }: Situation): ChangeRefusal | undefined {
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

export function refuseAddress(situation: Situation, to: Address) {
  const { order, policy } = situation;
  const refusal = refuseChange(situation);
  if (refusal) return refusal;
  if (!deliversTo(policy, to)) return "not_delivered_there";
  const hasSameFee = listedFee(policy, to) === listedFee(policy, order.address);
  // Items that are not paid for yet may be taken out again, and free shipping with them.
  const shipsFreeAnywhere = earnsFreeShipping(situation, order.total) && unsettled(order.entries).length === 0;
  return hasSameFee || shipsFreeAnywhere ? undefined : "delivery_fee_differs";
}

/** Whether the order would ship free of charge at that total. */
export function earnsFreeShipping(situation: Situation, total: number): boolean {
  const { order, currency, shopCurrency, policy } = situation;
  const goods = inShopCurrency({ amount: total - order.shipping, currency }, situation);
  return goods !== undefined && shipsFree(policy, goods, shopCurrency);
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

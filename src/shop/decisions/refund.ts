import { DAY_MS } from "../../base/time.ts";
import { type PresentOrder, refundable } from "../ledger.ts";
import type { Currency } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";

type RefundRefusal = "not_shipped" | "nothing_paid" | "already_refunded" | "refund_in_progress" | "exceeds_refundable";

type ApprovalReason = "order_limit" | "customer_limit" | "shop_limit" | "old_order";

/** Why that amount cannot go back on that order, if it cannot. */
export function refuseRefund(order: PresentOrder, amount: number): RefundRefusal | undefined {
  if (order.paid === 0) return "nothing_paid";
  if (order.refunded >= order.paid) return "already_refunded";
  if (order.status !== "shipped" && order.status !== "delivered") return "not_shipped";
  if (refundable(order) === 0) return "refund_in_progress";
  return amount > refundable(order) ? "exceeds_refundable" : undefined;
}

interface RefundHistory {
  now: number;
  currency: Currency;
  toCustomerIn30Days: number;
  byShopInADay: number;
}

/** Why staff must approve it, if they must. */
export function approvalFor(
  order: PresentOrder,
  amount: number,
  history: RefundHistory,
  policy: Policy,
): ApprovalReason | undefined {
  const { approve_above: limits, approve_after_days: days } = policy.refunds;
  const passes = (earlier: number, limit: number) => earlier + amount > limitIn(history.currency, limit);
  if (passes(order.refunded + order.held, limits.per_order)) return "order_limit";
  if (passes(history.toCustomerIn30Days, limits.per_customer_30_days)) return "customer_limit";
  if (passes(history.byShopInADay, limits.per_shop_day)) return "shop_limit";
  return order.placedAt !== null && history.now - order.placedAt > days * DAY_MS ? "old_order" : undefined;
}

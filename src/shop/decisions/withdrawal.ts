// The right of withdrawal. A notice is never refused for being late or excluded: staff are asked instead.

import type { Goods } from "../entry.ts";
import { type PresentOrder, refundable, requestedEdit } from "../ledger.ts";
import type { Policy } from "../policy.ts";
import { isUnshipped, type Product } from "../records.ts";
import { mayRefundDelivery, replacedValue } from "../remedied.ts";
import { startOfDay, windowOf } from "./delivery.ts";
import { isExcluded } from "./exclusions.ts";
import { costedLines, costOf, itemOf, mergedItems } from "./goods.ts";
import { type EditRefusal, editedItems, type ItemChange } from "./items.ts";
import { type Item, productsBySku } from "./order.ts";
import { type Share, sharesOf } from "./payment.ts";
import { cappedRefund, hasUnpaidChange } from "./return.ts";
import type { ApprovalReason, Doubt, Situation } from "./situation.ts";
import { openUnits, refuseUnits, takeUnits } from "./units.ts";

/** `amount` is all that goes back, and `shipping` the part of it that paid for delivery. */
type Refund = { goods: Goods[]; amount: number; shipping: number };

/** What has not left is stopped, as a whole or in part. What has left is sent back first. */
export type Withdrawal = Refund &
  ({ way: "cancellation"; shares: Share[] } | { way: "change"; change: ItemChange } | { way: "return" });

type WithdrawalRefusal = EditRefusal | "nothing_left_to_withdraw";

/** With no `items`, it is from all that the customer still has. */
export function decideWithdrawal(
  situation: Situation,
  items: readonly Item[] | undefined,
  products: readonly Product[],
): (Withdrawal & Doubt) | WithdrawalRefusal {
  const { order } = situation;
  if (order.status === "cancelled") return "order_cancelled";
  if (requestedEdit(order)) return "change_in_progress";
  const withdrawal = isUnshipped(order) ? stopped(situation, items, products) : sentBack(order, items, products);
  if (typeof withdrawal === "string") return withdrawal;
  return { ...withdrawal, approval: doubtAbout(situation, withdrawal.goods, products) };
}

/** The owner's `up_to` for the way in which it is carried out. */
export function limitOf({ way }: Withdrawal, policy: Policy): number | undefined {
  return way === "return" ? policy.returns.up_to : policy.changes.up_to;
}

function stopped(situation: Situation, items: readonly Item[] | undefined, products: readonly Product[]) {
  const { order } = situation;
  const chosen = chosenUnits(order, items, products);
  if (typeof chosen === "string") return chosen;
  const { goods, rest } = chosen;
  if (rest.length > 0) {
    const change = editedItems(situation, { add: [], remove: goods.map(itemOf) }, products);
    if (typeof change === "string") return change;
    return { way: "change", goods, change, amount: 0 - change.difference, shipping: 0 } satisfies Withdrawal;
  }
  if (order.held > 0) return "refund_in_progress";
  const amount = refundable(order);
  const shipping = Math.min(order.shipping, amount);
  return { way: "cancellation", goods, shares: sharesOf(order, amount), amount, shipping } satisfies Withdrawal;
}

/** The shop keeps no fee. Delivery goes back too, once the customer keeps nothing. */
export function sentBack(order: PresentOrder, items: readonly Item[] | undefined, products: readonly Product[]) {
  if (hasUnpaidChange(order)) return "payment_outstanding";
  const chosen = chosenUnits(order, items, products);
  if (typeof chosen === "string") return chosen;
  const { goods, taken, rest } = chosen;

  const allGoods = costedLines(order).filter(({ unreturnable }) => unreturnable !== "not_goods");
  const charges = rest.length === 0 && mayRefundDelivery(order) ? Math.max(0, order.total - costOf(allGoods)) : 0;
  const most = refundable({ ...order, replaced: replacedValue(order, goods) });
  const amount = cappedRefund(order, costOf(taken) + charges, most);
  if (typeof amount === "string") return amount;
  // An order that came with no lines has only its money to show whether it has been withdrawn from.
  if (goods.length === 0 && (allGoods.length > 0 || amount === 0)) return "nothing_left_to_withdraw";
  const shipping = Math.min(order.shipping, Math.max(0, amount - costOf(taken)));
  return { way: "return", goods, amount, shipping } satisfies Withdrawal;
}

function chosenUnits(order: PresentOrder, asked: readonly Item[] | undefined, products: readonly Product[]) {
  const units = openUnits(order, { withReplaced: true });
  const items = mergedItems(asked ?? units.map(itemOf));
  return refuseUnits(order, units, items) ?? takeUnits(units, items, products);
}

function doubtAbout(situation: Situation, goods: Goods[], products: readonly Product[]): ApprovalReason | undefined {
  const { order, policy, now } = situation;
  // The period starts only with the last parcel, and ends with its last day, whatever the hour of delivery.
  const hasStarted = order.status === "shipped" || order.status === "delivered";
  const window = hasStarted ? windowOf(order, policy.withdrawal?.days ?? null, startOfDay(now)) : "open";
  if (window === "closed") return "withdrawal_late";
  const catalogue = productsBySku(products);
  if (goods.some((it) => isExcluded(policy, it, catalogue.get(it.sku)))) return "withdrawal_excluded";
  if (window === "unknown") return "delivery_date_unknown";
  if (order.status === "partly_shipped") return "withdrawal_partly_shipped";
  return replacedValue(order, goods) < order.replaced ? "withdrawal_replaced" : undefined;
}

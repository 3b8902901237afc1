import { DAY_MS } from "../../base/time.ts";
import { type PresentOrder, refundable } from "../ledger.ts";
import { type Money, sum } from "../money.ts";
import { limitIn } from "../policy.ts";
import { type ApprovalReason, inShopCurrency, type Situation } from "./situation.ts";

export type NothingLeft = "nothing_paid" | "already_refunded" | "refund_in_progress" | "already_replaced";

/** Why that amount cannot go back on that order, if it cannot. */
export function refuseRefund(order: PresentOrder, amount: number) {
  const hasLeft = order.status === "shipped" || order.status === "delivered";
  const hasMoney = order.paid > order.refunded;
  return hasMoney && !hasLeft ? "not_shipped" : refuseAmount(order, amount);
}

/** The same, wherever the order's goods are. */
export function refuseAmount(order: PresentOrder, amount: number): NothingLeft | "exceeds_refundable" | undefined {
  if (refundable(order) === 0) return whyNothingLeft(order);
  return amount > refundable(order) ? "exceeds_refundable" : undefined;
}

export function whyNothingLeft(order: PresentOrder): NothingLeft {
  if (order.paid === 0) return "nothing_paid";
  if (order.refunded >= order.paid) return "already_refunded";
  return order.held > 0 ? "refund_in_progress" : "already_replaced";
}

export interface RefundHistory {
  toCustomerIn30Days: readonly Money[];
  byShopInADay: readonly Money[];
}

/** Why staff must approve it, if they must. `upTo` is the owner's own limit for this kind of request, if there is one. */
export function approvalFor(
  situation: Situation,
  amount: number,
  history: RefundHistory,
  upTo: number | undefined,
): ApprovalReason | undefined {
  const { order, currency, shopCurrency, policy, now } = situation;
  const { approve_above: limits, approve_after_days: days } = policy.refunds;
  const asked = inShopCurrency({ amount, currency }, situation);
  if (asked === undefined) return "no_rate";

  // An earlier refund in a currency with no rate is left out: staff approved it, and it cannot be added to these.
  const passes = (earlier: readonly Money[], limit: number) =>
    sum(earlier.map((money) => inShopCurrency(money, situation) ?? 0)) + asked > limitIn(shopCurrency, limit);
  if (passes([{ amount: givenOn(order), currency }], upTo ?? limits.per_order)) return "order_limit";
  if (passes(history.toCustomerIn30Days, limits.per_customer_30_days)) return "customer_limit";
  if (passes(history.byShopInADay, limits.per_shop_day)) return "shop_limit";
  const isOld = order.placedAt !== null && now - order.placedAt > days * DAY_MS;
  return isOld && upTo === undefined ? "old_order" : undefined;
}

/** Whether an agent asks for more than their role allows. Without its currency's rate, no amount is known to be within it. */
export function isPastRoleLimit(situation: Situation, amount: number): boolean {
  const { order, currency, shopCurrency, policy } = situation;
  if (policy.askedBy !== "agent" || amount <= 0) return false;
  const total = inShopCurrency({ amount: givenOn(order) + waitingReplacements(order) + amount, currency }, situation);
  return total === undefined || total > limitIn(shopCurrency, policy.staff_limits.agent.up_to);
}

/** Limits count all that an order has had or been promised, so that splitting a request gains nothing. */
function givenOn({ refunded, held, replaced }: PresentOrder): number {
  return refunded + held + replaced;
}

/** A replacement that waits for approval holds its goods and no money, so `held` leaves its worth out. */
function waitingReplacements({ requests }: PresentOrder): number {
  const goods = requests.filter(({ amount }) => amount === 0).flatMap(({ goods }) => goods);
  return sum(goods.map(({ value = 0 }) => value));
}

// Whatever gives money back, be it a refund, a cancellation or a return, is held to the same limits.

import { DAY_MS } from "../../base/time.ts";
import type { Offer } from "../../runtime/index.ts";
import type { Situation } from "../decisions/change.ts";
import { approvalFor } from "../decisions/refund.ts";
import { MONEY_LOCK } from "../ledger.ts";
import type { Context } from "./kit.ts";

/** `skus` are those whose stock the action counts on. */
export async function guardsFor(
  { data, user }: Context,
  { order, currency, policy, now }: Omit<Situation, "customer">,
  back: number,
  skus: readonly { sku: string }[] = [],
): Promise<Pick<Offer, "approval" | "locks">> {
  const locks = [MONEY_LOCK, ...skus.map(({ sku }) => `sku:${sku}`)];
  if (back <= 0) return { locks };
  const toCustomerIn30Days = await data.refundedSince(now - 30 * DAY_MS, now, user);
  const byShopInADay = await data.refundedSince(now - DAY_MS, now);
  return { locks, approval: approvalFor(order, back, { now, currency, toCustomerIn30Days, byShopInADay }, policy) };
}

type Keyed = Context & { key: string };

/** While staff decide, nothing else can give that `amount` back. */
export const HOLD_FOR_APPROVAL = {
  hold: ({ orderId, amount }: { orderId: string; amount: number }, context: Keyed & { until: number }) =>
    context.data.hold({ id: context.key, orderId, customerId: context.user, amount, until: context.until }),
  release: ({ data, key }: Keyed) => data.release(key),
};

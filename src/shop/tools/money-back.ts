// Whatever gives money back, be it a refund, a cancellation or a return, is held to the same limits.

import { DAY_MS } from "../../base/time.ts";
import type { Offer } from "../../runtime/index.ts";
import type { ShopRecords } from "../data.ts";
import { approvalFor, isPastRoleLimit, type RefundHistory } from "../decisions/refund.ts";
import type { Doubt, Situation } from "../decisions/situation.ts";
import type { Goods } from "../entry.ts";
import { MONEY_LOCK } from "../ledger.ts";
import type { Context } from "./kit.ts";
import type { CommitContext } from "./situation.ts";

interface Stake extends Doubt {
  /** What goes back to the customer, in money or in free goods. */
  back: number;
  /** The owner's own limit for this kind of request. */
  upTo?: number;
  /** The SKUs whose stock the action counts on. */
  stock?: readonly { sku: string }[];
}

export async function guardsFor(
  { data, user }: Context,
  situation: Situation,
  { back, upTo, stock = [], approval }: Stake,
): Promise<Pick<Offer, "approval" | "locks">> {
  const locks = [MONEY_LOCK, ...stock.map(({ sku }) => `sku:${sku}`)];
  // This reason comes before any other, since it also says who may approve.
  if (isPastRoleLimit(situation, back)) return { locks, approval: "role_limit" };
  if (approval || back <= 0) return { locks, approval };
  return { locks, approval: approvalFor(situation, back, await refundHistory(data, user, situation.now), upTo) };
}

export async function refundHistory(data: ShopRecords, customer: string, now: number): Promise<RefundHistory> {
  const [toCustomerIn30Days, byShopInADay] = await Promise.all([
    data.refundedSince(now - 30 * DAY_MS, now, customer),
    data.refundedSince(now - DAY_MS, now),
  ]);
  return { toCustomerIn30Days, byShopInADay };
}

type Held = { orderId: string; amount: number; goods?: Goods[] };

/** While staff decide, nothing else can give that `amount` back, or have a remedy for those `goods`. */
export const HOLD_FOR_APPROVAL = {
  async hold({ orderId, amount, goods = [] }: Held, context: CommitContext & { until: number }) {
    const { data, key: id, user: customerId, now: askedAt, until } = context;
    const { currency } = (await data.orderOf(customerId, orderId, askedAt)) ?? {};
    const ordered = goods.filter(({ change }) => change !== "added");
    await data.hold({ id, orderId, customerId, amount, currency, goods: ordered, askedAt, until });
  },
  release: ({ data, key }: CommitContext) => data.release(key),
};

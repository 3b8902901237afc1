// The tool goes by today's date, and a notice that staff match days later must not suffer for that.

import type { Desk } from "../../desk/desk.ts";
import { approvalFor } from "../../shop/decisions/refund.ts";
import type { Situation } from "../../shop/decisions/situation.ts";
import { decideWithdrawal, limitOf } from "../../shop/decisions/withdrawal.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import { refundHistory } from "../../shop/tools/money-back.ts";
import type { Items } from "./orders.ts";

/** The reasons for an approval that the passing of time can bring about. */
export const REASONS_OF_TIME = ["withdrawal_late", "delivery_date_unknown", "old_order"];

/** Whether the shop's rules would have needed no approval on the day of the notice. Lateness hides their other reasons. */
export async function wouldHavePassed(
  { store: { data }, config: policy, now }: Desk,
  { customer, order, items }: { customer: string; order: PresentOrder; items: Items },
  givenAt: number,
): Promise<boolean> {
  const shopCurrency = await data.currency();
  const situation: Situation = {
    order,
    customer: await data.customer(customer),
    currency: order.currency ?? shopCurrency,
    shopCurrency,
    policy,
    now: givenAt,
  };
  const decision = decideWithdrawal(situation, items, await data.products(order.lines.flatMap(({ sku }) => sku ?? [])));
  if (typeof decision === "string" || decision.approval) return false;

  // The money is promised today, so it counts against today's sums.
  const history = await refundHistory(data, customer, now());
  return approvalFor(situation, decision.amount, history, limitOf(decision, policy)) === undefined;
}

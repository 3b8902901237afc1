// Staff carry out a notice that no tool has acted on. The notice stands for the customer's consent.

import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import { WITHDRAW_TOOL } from "../../shop/tools/withdraw.ts";
import { canBeMatched, requireNotice } from "./notices.ts";
import type { Items } from "./orders.ts";
import type { MatchRequest } from "./record.ts";
import { REASONS_OF_TIME, wouldHavePassed } from "./timing.ts";
import { languageOf } from "./wording.ts";

type Match = { customer_id: string; order_id: string; items?: Items };

/** The notice's status changes in the effect's own transaction, so a second press finds nothing left to do. */
export function matchNotice(desk: Desk, id: string, match: Match, staff: string): Promise<void> {
  const { store, shop } = desk;
  const { customer_id: customer, items } = match;

  return store.exclusive(`match ${id}`, async () => {
    const notice = await requireNotice(store.database.sql, id);
    if (!canBeMatched(notice)) return;
    if (notice.is_verified && notice.customer_id !== customer)
      throw new GuichetError("conflict", "this notice was given by another customer");
    const order = await store.data.orderOf(customer, match.order_id, desk.now());
    if (!order) throw new GuichetError("not_found", `customer ${customer} has no order ${match.order_id}`);

    const [assistant] = shop.agents;
    const tool = assistant.tools.get(WITHDRAW_TOOL);
    if (tool?.kind !== "action") throw new GuichetError("conflict", `${WITHDRAW_TOOL} is not offered`);
    const request: MatchRequest = { notice: id, staff };
    const { code: language } = await languageOf(desk, notice);
    const neededNoApproval = await wouldHavePassed(desk, { customer, order, items }, notice.given_at);
    const outcome = await shop.coordinate({ request, language }, (run) => {
      run.as(customer).grant(tool, {
        scope: { notice: id, order_id: order.id },
        covers: (terms) => Reflect.get(Object(terms), "orderId") === order.id,
      });
      return run.caller(assistant)(WITHDRAW_TOOL, { order_id: order.id, items });
    });
    if ("code" in outcome) throw new GuichetError("conflict", `${outcome.code}: ${outcome.message}`);

    if (outcome.status !== "awaiting_approval" || !neededNoApproval) return;
    const approval = await store.approval(outcome.proposal);
    if (approval && REASONS_OF_TIME.includes(approval.reason)) await shop.approve(approval.id, staff);
  });
}

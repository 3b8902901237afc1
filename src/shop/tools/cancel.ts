import { z } from "zod";
import { refuse } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import { decideCancellation, isChatOrder } from "../decisions/change.ts";
import { labelledGoods } from "../labels.ts";
import { sum, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { OrderLine } from "../records.ts";
import type { Connector } from "../tasks/connector.ts";
import { bullets, type Context, defineAction, id, line, onLines, paragraph, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { committedOrder, situationOf, wordingOf } from "./situation.ts";

const MAX_LISTED = 10;

export function cancelOrder(policy: Policy, connectors: readonly Connector[]) {
  const reasons = policy.changes.cancel_reasons.map((reason) => `"${reason}"`).join(", ");
  const reason = line(500).nullish();
  return defineAction({
    name: "cancel_order",
    description: "Cancel a whole order before it ships, and refund it.",
    input: z.object({ order_id: id, reason: reasons ? reason.describe(`Accepted: ${reasons}`) : reason }),
    touches: touchedOrder,
    does: "cancellation",

    async prepare(input, context) {
      const situation = await situationOf(context, input.order_id, policy);
      if ("code" in situation) return situation;
      const { order, phrases, goesBack } = situation;
      const reason = input.reason || undefined;
      const decision = decideCancellation(situation, reason);
      if (decision === "reason_not_accepted") return refuse(decision, phrases.cancel.reasons(reasons));
      if (typeof decision === "string") return situation.refuse(decision);

      const { shares } = decision;
      const amount = sum(shares.map((share) => share.amount));
      return {
        terms: { orderId: order.id, amount, shares, reason },
        recap: onLines(
          phrases.cancel.recap(order.id),
          await listOf(order.lines, context),
          paragraph(...shares.map(goesBack)),
        ),
        total: amount > 0 ? toDecimal(amount, situation.currency) : undefined,
        ...(await guardsFor(context, situation, amount)),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, shares, reason }, context) {
      const order = await committedOrder(context, orderId);
      const books = new Books(context, orderId, connectors);
      // A chat order's own tasks tell staff that it is cancelled.
      const isOnlyHere = isChatOrder(order) && order.paid === 0 && order.alias === undefined;
      const { state } = await books.cancel(order, { reason, task: isOnlyHere ? undefined : "stop_order" });
      const pending = state === "pending";
      const payouts = await books.payBack(shares, reason);
      const { phrases, payout } = await wordingOf(context);
      return {
        receipt: paragraph(phrases.cancel[pending ? "requested" : "receipt"](orderId), ...payouts.map(payout)),
        output: { order_id: orderId, refunded: toDecimal(amount, await context.data.currency()) },
        pending,
      };
    },
  });
}

async function listOf(lines: readonly OrderLine[], { data, language }: Context): Promise<string> {
  const listed = bullets(await labelledGoods(data, lines.slice(0, MAX_LISTED)));
  const leftOut = lines.length - MAX_LISTED;
  return leftOut > 0 ? onLines(listed, language.phrases.shop.cancel.moreLines(leftOut)) : listed;
}

import { z } from "zod";
import { refuse } from "../../runtime/index.ts";
import { decideCancellation, isChatOrder } from "../decisions/change.ts";
import type { Share } from "../decisions/payment.ts";
import type { Goods, Ground } from "../entry.ts";
import { labelledGoods } from "../labels.ts";
import { sum, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import { bullets, type Context, defineAction, id, onLines, paragraph, reason, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { type Committing, committing, situationOf, totalOf } from "./situation.ts";

const MAX_LISTED = 10;

const cancelInput = z.object({ order_id: id, reason });

export function cancelOrder(policy: Policy, connectors: readonly Connector[]) {
  const reasons = policy.changes.cancel_reasons.map((reason) => `"${reason}"`).join(", ");
  return defineAction({
    name: "cancel_order",
    description: "Cancel a whole order before it ships, and refund it.",
    input: reasons ? cancelInput.extend({ reason: reason.describe(`Accepted: ${reasons}`) }) : cancelInput,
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
        note: reason,
        ...totalOf(situation, amount),
        ...(await guardsFor(context, situation, { back: amount, upTo: policy.changes.up_to })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, shares, reason }, context) {
      const commit = await committing(context, orderId, policy, connectors);
      const output = { order_id: orderId, refunded: toDecimal(amount, commit.currency) };
      return { ...(await bookCancellation(commit, shares, { reason })), output };
    },
  });
}

/** It stays a request until staff or the shop's own system have stopped the parcel. */
export async function bookCancellation(
  { order, books, phrases, payout }: Committing,
  shares: readonly Share[],
  why: { reason?: string; ground?: Ground },
) {
  // A chat order's own tasks tell staff that it is cancelled.
  const isOnlyHere = isChatOrder(order) && order.paid === 0 && order.alias === undefined;
  const cancellation = await books.cancel(order, { ...why, task: isOnlyHere ? undefined : "stop_order" });
  const payouts = await books.payBack(shares, { reason: why.reason, about: cancellation.id });
  const receipt = phrases.cancel[isOnlyHere ? "receipt" : "requested"](order.id);
  return { receipt: paragraph(receipt, ...payouts.map(payout)), pending: !isOnlyHere };
}

async function listOf(lines: readonly Goods[], { data, language }: Context): Promise<string> {
  const listed = bullets(await labelledGoods(data, lines.slice(0, MAX_LISTED)));
  const leftOut = lines.length - MAX_LISTED;
  return leftOut > 0 ? onLines(listed, language.phrases.shop.cancel.moreLines(leftOut)) : listed;
}

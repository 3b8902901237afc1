import { z } from "zod";
import { type Refusal, refuse } from "../../runtime/index.ts";
import { CLAIM_MEMORY_MS, pastClaimLimit } from "../decisions/claim.ts";
import { isPending, type Share, sharesOf } from "../decisions/payment.ts";
import { refuseAmount, refuseRefund } from "../decisions/refund.ts";
import { inForce } from "../entry.ts";
import { type PresentOrder, refundable, refundedOutside } from "../ledger.ts";
import { type Currency, parseAmount, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import type { Wording } from "../wording.ts";
import { defineAction, id, line, paragraph, reason, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { type Committing, committing, situationOf, totalOf, wordsOfRefusal } from "./situation.ts";

const amount = z.union([z.number(), z.string()]).describe("In whole units, such as 19.99");

const refundInput = z.object({ order_id: id, amount, reason });

/** The rule of goods before money binds customers. Staff ask for a refund through the coordinator, and are not bound. */
export function processRefund(policy: Policy, connectors: readonly Connector[], askedBy: "customer" | "staff") {
  const needsGoods = askedBy === "customer" && !policy.refunds.without_return;
  return defineAction({
    name: "process_refund",
    description: needsGoods
      ? "Always refused: this shop refunds only for a return, a cancellation or a problem."
      : "Refund all or part of one of the customer's orders.",
    input: refundInput,
    does: "refund",
    touches: touchedOrder,

    async prepare(input, context) {
      const situation = await situationOf(context, input.order_id, policy);
      if ("code" in situation) return situation;
      if (needsGoods) return situation.refuse("return_first");
      const { order, currency, phrases, money } = situation;
      const amount = readAmount(input.amount, currency);
      const refusal = refusalOf(order, amount ?? 1, situation);
      if (refusal) return refusal;
      if (!amount) return refuse("invalid_amount", phrases.refund.invalid_amount);

      // Staff may make this very refund in their own system while it waits. The terms then change, and it lapses.
      const refundedBefore = refundedOutside(order) || undefined;
      return {
        terms: { orderId: order.id, amount, currency, reason: input.reason || undefined, refundedBefore },
        recap: paragraph(
          phrases.refund.recap(order.id, money(amount)),
          destinationOf(sharesOf(order, amount), situation),
        ),
        ...totalOf(situation, amount),
        note: input.reason || undefined,
        ...(await guardsFor(context, situation, { back: amount })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, reason }, context) {
      const { isWithService, ...done } = await book(
        await committing(context, orderId, policy, connectors),
        amount,
        reason,
      );
      // To the coordinator, a refund that staff are to pay is as complete as it can make it.
      return { ...done, pending: askedBy === "customer" || isWithService };
    },
  });
}

const goodwillInput = z.object({
  order_id: id,
  amount,
  reason: line(200).pipe(z.string().min(1)).describe("The facts, for staff"),
});

export function goodwillRefund(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "goodwill_refund",
    description: "Refund a small amount as a gesture, such as a forgotten discount code. Once for each order.",
    input: goodwillInput,
    does: "refund",
    touches: touchedOrder,

    async prepare(input, context) {
      const situation = await situationOf(context, input.order_id, policy);
      if ("code" in situation) return situation;
      const { order, currency, phrases, remedies, money, now } = situation;
      if (order.status === "cancelled") return situation.refuse("order_cancelled");
      if (inForce(order, "claim").some(({ ground }) => ground === "goodwill")) return situation.refuse("goodwill_used");
      const amount = readAmount(input.amount, currency);
      if (!amount) return refuse("invalid_amount", phrases.refund.invalid_amount);
      const refusal = explained(refuseAmount(order, amount), order, situation);
      if (refusal) return refusal;

      const approval = pastClaimLimit(situation, await context.data.claimsOf(context.user, now - CLAIM_MEMORY_MS));
      return {
        terms: { orderId: order.id, amount, reason: input.reason, refundedBefore: refundedOutside(order) },
        recap: paragraph(remedies.goodwill(order.id, money(amount)), destinationOf(sharesOf(order, amount), situation)),
        ...totalOf(situation, amount),
        note: input.reason,
        ...(await guardsFor(context, situation, { back: amount, upTo: policy.refunds.goodwill?.up_to, approval })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, reason }, context) {
      const commit = await committing(context, orderId, policy, connectors);
      await commit.books.add("claim", { ground: "goodwill", remedy: "refund", goods: [], reason });
      const { receipt, output } = await book(commit, amount, reason);
      return { receipt, output, pending: true };
    },
  });
}

async function book({ order, books, currency, refund }: Committing, amount: number, reason: string | undefined) {
  const payouts = await books.payBack(sharesOf(order, amount), { reason });
  return {
    receipt: refund(order.id, payouts),
    output: { order_id: order.id, amount: toDecimal(amount, currency), currency },
    isWithService: isPending(payouts),
  };
}

/** Where the money goes. Nothing is said if the shop's files do not name the method that paid. */
function destinationOf(shares: readonly Share[], { phrases, knownMethod, goesBack }: Wording): string | undefined {
  if (shares.length > 1) return paragraph(...shares.map(goesBack));
  const name = knownMethod(shares[0]?.method);
  return name && phrases.refund.goesTo(name);
}

/** "19,99" has one reading, so it is accepted. "1,234" has two, and is not. */
export function readAmount(value: string | number, currency: Currency): number | undefined {
  return parseAmount(String(value).replace(/,(?=\d{1,2}$)/, "."), currency);
}

export function refusalOf(order: PresentOrder, amount: number, wording: Wording): Refusal | undefined {
  return explained(refuseRefund(order, amount), order, wording);
}

function explained(code: ReturnType<typeof refuseRefund>, order: PresentOrder, wording: Wording): Refusal | undefined {
  if (code === undefined) return undefined;
  if (code === "already_refunded" || code === "already_replaced")
    return refuse(code, wordsOfRefusal(code, order, wording));
  return refuse(code, wording.phrases.refund[code](order.id, wording.money(refundable(order))));
}

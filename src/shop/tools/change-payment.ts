import { z } from "zod";
import { decidePaymentChange } from "../decisions/change.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import { defineAction, id, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { committing, situationOf, totalOf } from "./situation.ts";

const paymentInput = z.object({ order_id: id, payment_method: id });

export function changeOrderPayment(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "change_order_payment",
    description: "Before an order ships, move its payment to another of the customer's methods.",
    input: paymentInput,
    touches: touchedOrder,
    does: "change",

    async prepare({ order_id, payment_method: method }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const decision = decidePaymentChange(situation, method);
      if (typeof decision === "string") return situation.refuse(decision);
      const { order, phrases, money } = situation;
      const { amount } = decision;
      return {
        terms: { orderId: order.id, amount, method },
        recap: phrases.payment.recap(order.id, money(amount), situation.method(method)),
        ...totalOf(situation, amount),
        ...(await guardsFor(context, situation, { back: amount, upTo: policy.changes.up_to })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, method }, context) {
      const { order, books, ...wording } = await committing(context, orderId, policy, connectors);
      const { paid, paymentMethod } = order;
      const edit = { from: { paymentMethod }, to: { paymentMethod: method } };
      await books.add("payment_change", { edit, paidBefore: paid, ...(await books.toCollect({ method, amount })) });
      return {
        receipt: wording.phrases.payment.receipt(orderId, wording.money(amount), wording.method(method)),
        output: { order_id: orderId },
        pending: true,
      };
    },
  });
}

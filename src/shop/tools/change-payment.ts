import { z } from "zod";
import { Books } from "../books.ts";
import { decidePaymentChange } from "../decisions/change.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { defineAction, id, touchedOrder } from "./kit.ts";
import { guardsFor, HOLDING } from "./money-back.ts";
import { committedOrder, sceneOf, wordingOf } from "./situation.ts";

export function changeOrderPayment(policy: Policy) {
  return defineAction({
    name: "change_order_payment",
    description: "Before an order ships, move its payment to another of the customer's methods.",
    input: z.object({ order_id: id, payment_method: id }),
    touches: touchedOrder,
    does: "change",

    async prepare({ order_id, payment_method: method }, context) {
      const scene = await sceneOf(context, order_id, policy);
      if ("code" in scene) return scene;
      const decision = decidePaymentChange(scene, method);
      if (typeof decision === "string") return scene.refuse(decision);
      const { order, phrases, money } = scene;
      const { amount } = decision;
      return {
        terms: { orderId: order.id, amount, method },
        recap: phrases.payment.recap(order.id, money(amount), scene.method(method)),
        total: toDecimal(amount, scene.currency),
        ...(await guardsFor(context, scene, amount)),
      };
    },
    ...HOLDING,

    async commit({ orderId, amount, method }, context) {
      const { paid, paymentMethod } = await committedOrder(context, orderId);
      const edit = { from: { paymentMethod }, to: { paymentMethod: method } };
      await new Books(context, orderId).charge("payment_change", { method, amount }, { edit, paidBefore: paid });
      const wording = await wordingOf(context);
      return {
        receipt: wording.phrases.payment.receipt(orderId, wording.money(amount), wording.method(method)),
        output: { order_id: orderId },
        pending: true,
      };
    },
  });
}

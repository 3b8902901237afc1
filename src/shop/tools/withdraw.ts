import { z } from "zod";
import { decideWithdrawal, limitOf, type Withdrawal } from "../decisions/withdrawal.ts";
import { labelledGoods } from "../labels.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import { bookCancellation } from "./cancel.ts";
import { bookItemChange } from "./change-items.ts";
import { bullets, defineAction, id, onLines, paragraph, someItems, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { bookSendingBack, onArrival } from "./returns.ts";
import { type Committing, committing, productsOf, situationOf, totalOf, type WordedSituation } from "./situation.ts";

export const WITHDRAW_TOOL = "withdraw_order";

const withdrawalInput = z.object({ order_id: id, items: someItems.nullish().describe("Default: all") });

export function withdrawOrder(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: WITHDRAW_TOOL,
    description:
      "Use the customer's legal right to withdraw from a purchase, shipped or not, even if it seems too late. Never ask why.",
    input: withdrawalInput,
    touches: touchedOrder,
    does: "return",

    async prepare({ order_id, items }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const { order, remedies, money } = situation;
      const decision = decideWithdrawal(situation, items?.length ? items : undefined, await productsOf(context, order));
      if (typeof decision === "string") return situation.refuse(decision);

      const { approval, ...withdrawal } = decision;
      const { goods, amount, shipping, way } = withdrawal;
      return {
        terms: { ...withdrawal, orderId: order.id },
        recap: onLines(
          remedies.withdrawal.recap(order.id),
          bullets(await labelledGoods(context.data, goods)),
          paragraph(
            order.status === "partly_shipped" && remedies.withdrawal.notSent,
            moneyIn(withdrawal, situation),
            shipping > 0 && remedies.withDelivery(money(shipping)),
          ),
        ),
        does: way,
        ...totalOf(situation, amount),
        ...(await guardsFor(context, situation, { back: amount, upTo: limitOf(withdrawal, policy), approval })),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit(terms, context) {
      const commit = await committing(context, terms.orderId, policy, connectors);
      const { receipt, pending } = await book(commit, terms);
      return {
        receipt: onLines(commit.remedies.withdrawal.receipt(terms.orderId), receipt),
        output: { order_id: terms.orderId, amount: toDecimal(terms.amount, commit.currency) },
        pending,
      };
    },
  });
}

function moneyIn(withdrawal: Withdrawal, situation: WordedSituation): string {
  const { amount } = withdrawal;
  const method = situation.order.paymentMethod;
  if (withdrawal.way === "return") return onArrival({ due: 0 - amount, method }, situation);
  if (amount === 0) return situation.phrases.returns.nothingDue;
  const shares = withdrawal.way === "cancellation" ? withdrawal.shares : [{ method, amount }];
  return paragraph(...shares.map(situation.goesBack));
}

function book(commit: Committing, withdrawal: Withdrawal): Promise<{ receipt: string; pending?: boolean }> {
  const ground = "withdrawal";
  if (withdrawal.way === "cancellation") return bookCancellation(commit, withdrawal.shares, { ground });
  if (withdrawal.way === "change") return bookItemChange(commit, withdrawal.change, ground);
  const { goods, amount, shipping } = withdrawal;
  const method = commit.order.paymentMethod;
  return bookSendingBack(commit, "return", { goods, stock: [], due: 0 - amount, method, shipping, ground });
}

import { z } from "zod";
import type { Language } from "../../lang/language.ts";
import { type Refusal, refuse } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import { isPending, type Share, sharesOf } from "../decisions/payment.ts";
import { refuseRefund } from "../decisions/refund.ts";
import { type PresentOrder, refundable, refundedOutside } from "../ledger.ts";
import { type Currency, formatMoney, parseAmount, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import { wordingFor } from "../wording.ts";
import { type Context, defineAction, id, line, ownOrder, paragraph, touchedOrder } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { committedOrder, wordingOf } from "./situation.ts";

export function processRefund(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "process_refund",
    description: "Refund all or part of one of the customer's orders.",
    input: z.object({
      order_id: id,
      amount: z.union([z.number(), z.string()]).describe("In whole units, such as 19.99"),
      reason: line(500).nullish(),
    }),
    does: "refund",
    touches: touchedOrder,

    async prepare(input, context) {
      const { data, now, language } = context;
      const order = await ownOrder(context, input.order_id);
      if ("code" in order) return order;
      const currency = await data.currency();
      const amount = readAmount(input.amount, currency);
      const refusal = refusalOf(order, amount ?? 1, currency, language);
      if (refusal) return refusal;
      if (!amount) return refuse("invalid_amount", language.phrases.shop.refund.invalid_amount);

      // Staff may make this very refund in their own system while it waits. The terms then change, and it lapses.
      const refundedBefore = refundedOutside(order) || undefined;
      return {
        terms: { orderId: order.id, amount, currency, reason: input.reason || undefined, refundedBefore },
        recap: paragraph(
          language.phrases.shop.refund.recap(order.id, formatMoney(amount, currency, language.code)),
          await destinationOf(sharesOf(order, amount), context),
        ),
        total: toDecimal(amount, currency),
        ...(await guardsFor(context, { order, currency, policy, now }, amount)),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, amount, currency, reason }, context) {
      const order = await committedOrder(context, orderId);
      const payouts = await new Books(context, orderId, connectors).payBack(sharesOf(order, amount), reason);
      return {
        receipt: wordingFor(context.language, currency, undefined).refund(orderId, payouts),
        output: { order_id: orderId, amount: toDecimal(amount, currency), currency },
        pending: isPending(payouts),
      };
    },
  });
}

/** Where the money goes. Nothing is said if the shop's files do not name the method that paid. */
async function destinationOf(shares: readonly Share[], context: Context): Promise<string | undefined> {
  if (shares.every(({ method }) => method === null)) return undefined;
  const { phrases, knownMethod, goesBack } = await wordingOf(context);
  if (shares.length > 1) return paragraph(...shares.map(goesBack));
  const name = knownMethod(shares[0]?.method);
  return name && phrases.refund.goesTo(name);
}

/** "19,99" has one reading, so it is accepted. "1,234" has two, and is not. */
export function readAmount(value: string | number, currency: Currency): number | undefined {
  return parseAmount(String(value).replace(/,(?=\d{1,2}$)/, "."), currency);
}

export function refusalOf(
  order: PresentOrder,
  amount: number,
  currency: Currency,
  language: Language,
): Refusal | undefined {
  const code = refuseRefund(order, amount);
  return (
    code &&
    refuse(code, language.phrases.shop.refund[code](order.id, formatMoney(refundable(order), currency, language.code)))
  );
}

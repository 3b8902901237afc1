import { z } from "zod";
import { Books } from "../books.ts";
import { decideExchange, decideReturn, type SendingBack } from "../decisions/return.ts";
import { labelledGoods } from "../labels.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { isAssigned } from "../tasks/assign.ts";
import type { Connector } from "../tasks/connector.ts";
import type { Wording } from "../wording.ts";
import {
  bullets,
  type Context,
  defineAction,
  id,
  items,
  onLines,
  paragraph,
  paymentMethod,
  skusIn,
  swaps,
  touchedBySwaps,
  touchedOrder,
} from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { situationOf, type WordedSituation, wordingOf } from "./situation.ts";

type Kind = "return" | "exchange";

export function returnItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "return_items",
    description: `Return delivered items, for a refund once they arrive.${onlyOnce(policy)}`,
    input: z.object({ order_id: id, items, payment_method: paymentMethod }),
    touches: touchedOrder,
    does: "return",
    async prepare({ order_id, items, payment_method }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const products = await context.data.products(items.map((item) => item.sku));
      const decision = decideReturn(situation, { items, method: payment_method || undefined }, products);
      return typeof decision === "string" ? situation.refuse(decision) : offer("return", decision, situation, context);
    },
    ...HOLD_FOR_APPROVAL,
    commit: (terms, context) => book("return", terms, context, connectors),
  });
}

export function exchangeItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "exchange_items",
    description: `Exchange delivered items for other variants of the same product.${onlyOnce(policy)}`,
    input: z.object({ order_id: id, items: swaps, payment_method: paymentMethod }),
    touches: touchedBySwaps,
    does: "exchange",
    async prepare({ order_id, items, payment_method }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const products = await context.data.products(skusIn(items));
      const decision = decideExchange(situation, { swaps: items, method: payment_method || undefined }, products);
      if (typeof decision === "string") return situation.refuse(decision);
      // The costs only explain the difference, so they stay out of the terms.
      const { oldCost, newCost, ...request } = decision;
      const { phrases, money } = situation;
      return offer("exchange", request, situation, context, phrases.exchange.costs(money(oldCost), money(newCost)));
    },
    ...HOLD_FOR_APPROVAL,
    commit: (terms, context) => book("exchange", terms, context, connectors),
  });
}

function onlyOnce({ returns }: Policy): string {
  return returns.once_per_order ? " Once per order, so include every item." : "";
}

async function offer(kind: Kind, request: SendingBack, situation: WordedSituation, context: Context, costs?: string) {
  const { order, policy, phrases } = situation;
  const { goods, due, stock } = request;
  const once = policy.returns.once_per_order && phrases.returns.once;
  return {
    terms: { ...request, orderId: order.id, amount: Math.max(0, -due) },
    recap: onLines(
      phrases[kind].recap(order.id),
      bullets(await labelledGoods(context.data, goods)),
      paragraph(costs, onArrival(request, situation), once),
    ),
    total: due === 0 ? undefined : toDecimal(Math.abs(due), situation.currency),
    ...(await guardsFor(context, situation, -due, stock)),
  };
}

async function book(
  kind: Kind,
  request: SendingBack & { orderId: string },
  context: Context & { key: string },
  connectors: readonly Connector[],
) {
  const { orderId, goods, stock, due, method } = request;
  const books = new Books(context, orderId, connectors);
  const pending = isAssigned(await books.add(kind, { goods, stock, due, method, task: "receive_return" }));
  const wording = await wordingOf(context);
  const { phrases } = wording;
  const receipt = pending ? phrases.return.requested : phrases[kind].receipt;
  return {
    receipt: onLines(
      receipt(orderId),
      bullets(await labelledGoods(context.data, goods)),
      paragraph(phrases.returns.howToSend, onArrival(request, wording)),
    ),
    output: { order_id: orderId },
    pending,
  };
}

function onArrival({ due, method }: SendingBack, { phrases: { returns }, ...wording }: Wording): string {
  if (due === 0) return returns.nothingDue;
  return (due > 0 ? returns.toCollect : returns.back)(wording.money(Math.abs(due)), wording.method(method));
}

import { z } from "zod";
import { itemOf, keyOf, type Swap } from "../decisions/goods.ts";
import { decideExchange, decideReturn, type SendingBack } from "../decisions/return.ts";
import type { Doubt } from "../decisions/situation.ts";
import type { EntryFields, Goods } from "../entry.ts";
import { labelledGoods } from "../labels.ts";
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
  reason,
  skusIn,
  swaps,
  touchedBySwaps,
  touchedOrder,
} from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { type Committing, committing, productsOf, situationOf, totalOf, type WordedSituation } from "./situation.ts";

type Kind = "return" | "exchange";
type Request = SendingBack & Pick<EntryFields<"return">, "reason" | "shipping" | "ground">;

const returnInput = z.object({ order_id: id, items, payment_method: paymentMethod, reason });

export function returnItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "return_items",
    description: `Return delivered items, for a refund once they arrive.${onlyOnce(policy)}`,
    input: returnInput,
    touches: touchedOrder,
    does: "return",
    async prepare({ order_id, items, payment_method, reason }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const products = await context.data.products(items.map((item) => item.sku));
      const decision = decideReturn(situation, { items, method: payment_method || undefined }, products);
      if (typeof decision === "string") return situation.refuse(decision);
      return offer("return", { ...decision, reason: reason || undefined }, situation, context);
    },
    ...HOLD_FOR_APPROVAL,
    async commit(terms, context) {
      const commit = await committing(context, terms.orderId, policy, connectors);
      const request = { items: terms.goods.map(itemOf), method: terms.method ?? undefined };
      const goods = valuedGoods(decideReturn(commit, request, await productsOf(context, commit.order)));
      return bookSendingBack(commit, "return", { ...terms, goods });
    },
  });
}

const exchangeInput = z.object({ order_id: id, items: swaps, payment_method: paymentMethod, reason });

export function exchangeItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "exchange_items",
    description: `Exchange delivered items for other variants of the same product.${onlyOnce(policy)}`,
    input: exchangeInput,
    touches: touchedBySwaps,
    does: "exchange",
    async prepare({ order_id, items, payment_method, reason }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const products = await context.data.products(skusIn(items));
      const decision = decideExchange(situation, { swaps: items, method: payment_method || undefined }, products);
      if (typeof decision === "string") return situation.refuse(decision);
      // The costs only explain the difference, so they stay out of the terms.
      const { oldCost, newCost, ...request } = decision;
      const costs = situation.phrases.exchange.costs(situation.money(oldCost), situation.money(newCost));
      return offer("exchange", { ...request, reason: reason || undefined }, situation, context, costs);
    },
    ...HOLD_FOR_APPROVAL,
    async commit(terms, context) {
      const commit = await committing(context, terms.orderId, policy, connectors);
      const request = { swaps: terms.goods.map(swapOf), method: terms.method ?? undefined };
      const goods = valuedGoods(decideExchange(commit, request, await context.data.products(skusIn(request.swaps))));
      return bookSendingBack(commit, "exchange", { ...terms, goods });
    },
  });
}

function onlyOnce({ returns }: Policy): string {
  return returns.once_per_order ? " Once per order, so include every item." : "";
}

function swapOf(goods: Goods): Swap {
  return { ...itemOf(goods), newSku: goods.replacement?.sku ?? keyOf(goods) };
}

/**
 * Each item's value is kept out of the terms, since a request that format 1 stored has none and would be void. So a
 * commit makes the decision again, on the data that `prepare` has just seen.
 */
function valuedGoods(decision: SendingBack | string): Goods[] {
  if (typeof decision === "string") throw new Error(`a return became ${decision} within a transaction`);
  return decision.goods;
}

async function offer(
  kind: Kind,
  { approval, ...request }: Request & Doubt,
  situation: WordedSituation,
  context: Context,
  costs?: string,
) {
  const { order, policy, phrases, remedies, money } = situation;
  const { due, stock, fee } = request;
  const goods = request.goods.map(({ value: _value, ...rest }): Goods => rest);
  const once = policy.returns.once_per_order && phrases.returns.once;
  return {
    terms: { ...request, goods, orderId: order.id, amount: Math.max(0, -due) },
    recap: onLines(
      phrases[kind].recap(order.id),
      bullets(await labelledGoods(context.data, goods)),
      paragraph(costs, fee !== undefined && remedies.returns.fee(money(fee)), onArrival(request, situation), once),
    ),
    note: request.reason,
    ...totalOf(situation, due),
    ...(await guardsFor(context, situation, { back: -due, upTo: policy.returns.up_to, stock, approval })),
  };
}

export async function bookSendingBack(commit: Committing, kind: Kind, request: Request) {
  const { order, books, policy, phrases, context } = commit;
  const { goods, stock, due, method, reason, fee, shipping, ground } = request;
  const fields = { goods, stock, due, method, reason, fee, task: "receive_return" as const };
  const entry = await (kind === "return" ? books.add(kind, { ...fields, shipping, ground }) : books.add(kind, fields));
  const pending = isAssigned(entry);
  return {
    receipt: onLines(
      (pending ? phrases.return.requested : phrases[kind].receipt)(order.id),
      bullets(await labelledGoods(context.data, goods)),
      commit.howToReturn(order.id, policy.returns),
      onArrival(request, commit),
    ),
    output: { order_id: order.id },
    pending,
  };
}

export function onArrival({ due, method }: Pick<SendingBack, "due" | "method">, wording: Wording): string {
  const { returns } = wording.phrases;
  if (due === 0) return returns.nothingDue;
  return (due > 0 ? returns.toCollect : returns.back)(wording.money(Math.abs(due)), wording.method(method));
}

import { z } from "zod";
import { Books } from "../books.ts";
import { decideExchange, decideReturn, type SendingBack } from "../decisions/return.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { goodsText, type Wording } from "../wording.ts";
import {
  bullets,
  type Context,
  defineAction,
  id,
  items,
  paragraph,
  paymentMethod,
  skusIn,
  swaps,
  touchedBySwaps,
  touchedOrder,
} from "./kit.ts";
import { guardsFor, HOLDING } from "./money-back.ts";
import { type Scene, sceneOf, wordingOf } from "./situation.ts";

type Kind = "return" | "exchange";

export function returnItems(policy: Policy) {
  return defineAction({
    name: "return_items",
    description: `Return delivered items, for a refund once they arrive.${onlyOnce(policy)}`,
    input: z.object({ order_id: id, items, payment_method: paymentMethod }),
    touches: touchedOrder,
    does: "return",
    async prepare({ order_id, items, payment_method }, context) {
      const scene = await sceneOf(context, order_id, policy);
      if ("code" in scene) return scene;
      const products = await context.data.products(items.map((item) => item.sku));
      const decision = decideReturn(scene, { items, method: payment_method || undefined }, products);
      return typeof decision === "string" ? scene.refuse(decision) : offer("return", decision, scene, context);
    },
    ...HOLDING,
    commit: (terms, context) => book("return", terms, context),
  });
}

export function exchangeItems(policy: Policy) {
  return defineAction({
    name: "exchange_items",
    description: `Exchange delivered items for other variants of the same product.${onlyOnce(policy)}`,
    input: z.object({ order_id: id, items: swaps, payment_method: paymentMethod }),
    touches: touchedBySwaps,
    does: "exchange",
    async prepare({ order_id, items, payment_method }, context) {
      const scene = await sceneOf(context, order_id, policy);
      if ("code" in scene) return scene;
      const products = await context.data.products(skusIn(items));
      const decision = decideExchange(scene, { swaps: items, method: payment_method || undefined }, products);
      return typeof decision === "string" ? scene.refuse(decision) : offer("exchange", decision, scene, context);
    },
    ...HOLDING,
    commit: (terms, context) => book("exchange", terms, context),
  });
}

function onlyOnce({ returns }: Policy): string {
  return returns.once_per_order ? " Once per order, so include every item." : "";
}

async function offer(kind: Kind, request: SendingBack, scene: Scene, context: Context) {
  const { order, policy, phrases } = scene;
  const { goods, due, stock } = request;
  const terms = paragraph(onArrival(request, scene), policy.returns.once_per_order && phrases.returns.once);
  return {
    terms: { ...request, orderId: order.id, amount: Math.max(0, -due) },
    recap: `${phrases[kind].recap(order.id)}\n${bullets(goods.map(goodsText))}\n${terms}`,
    total: due === 0 ? undefined : toDecimal(Math.abs(due), scene.currency),
    ...(await guardsFor(context, scene, -due, stock)),
  };
}

async function book(kind: Kind, request: SendingBack & { orderId: string }, context: Context & { key: string }) {
  const { orderId, goods, stock, due, method } = request;
  const { errand } = await new Books(context, orderId).add(kind, { goods, stock, due, method, task: "receive_return" });
  const wording = await wordingOf(context);
  const { phrases } = wording;
  const receipt = errand ? phrases.return.requested : phrases[kind].receipt;
  return {
    receipt: paragraph(receipt(orderId), phrases.returns.howToSend, onArrival(request, wording)),
    output: { order_id: orderId },
    pending: errand !== undefined,
  };
}

function onArrival({ due, method }: SendingBack, { phrases: { returns }, ...wording }: Wording): string {
  if (due === 0) return returns.nothingDue;
  return (due > 0 ? returns.toCollect : returns.back)(wording.money(Math.abs(due)), wording.method(method));
}

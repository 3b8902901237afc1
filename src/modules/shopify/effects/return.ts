// A return is requested in Shopify, where staff accept, receive and refund it. The task follows it until it ends.

import type { Goods } from "../../../shop/entry.ts";
import { sum } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { REQUEST_RETURN } from "../mutations.ts";
import { type LineNode, RETURNABLE, RETURNS, type Returnable } from "../queries.ts";
import { moneyRequestSchema } from "../requests.ts";
import { readLines, unitsOf } from "../sync/lines.ts";
import { refreshOrder } from "../sync/orders.ts";
import { noteFor } from "../sync/payments.ts";
import { isRefundedSince } from "./refund.ts";
import { awaiting, giveUp, HIDDEN, OPEN, type ShopifyTask, sendOnce } from "./send.ts";

export async function attemptReturn(task: ShopifyTask): Promise<TaskReport> {
  const { shopify, entry, sent, ref } = task;
  const asked = moneyRequestSchema.parse(task.request);
  const id = asked.order;
  if (!sent) return request(task, id);

  const returns = (await shopify.api.run(RETURNS, { id })).order?.returns.nodes ?? [];
  const ours = returns.find((it) => it.id === ref || it.returnLineItems.nodes[0]?.customerNote === noteFor(entry));
  if (!ours) return awaiting(task);
  if (ours.status === "DECLINED" || ours.status === "CANCELED")
    return { status: "done", ref: ours.id, isDeclined: true };
  if (ours.status !== "CLOSED") return { ...OPEN, ref: ours.id };

  // Read after the return, so that the mirror has its refund before the amount stops being held.
  const { order } = await refreshOrder(shopify, id);
  // A refund made from the order's page names no return, and among several it could be for another.
  const mayBeForIt = ours.refunds.nodes.length > 0 || returns.length === 1;
  if (order && (entry.due === 0 || (mayBeForIt && (await isRefundedSince(task, order, asked)))))
    return { status: "done", ref: ours.id };
  return { status: "failed", ref: ours.id, cause: "the return was closed in Shopify with no refund of its own" };
}

async function request(task: ShopifyTask, id: string): Promise<TaskReport> {
  const { shopify, entry } = task;
  const { order } = await refreshOrder(shopify, id);
  if (!order) return giveUp(task, HIDDEN);
  const { returnableFulfillments: shipments } = await shopify.api.run(RETURNABLE, { id });
  const returnable = shipments.nodes.flatMap((shipment) => shipment.returnableFulfillmentLineItems.nodes);
  const items = itemsFor(entry.goods ?? [], await readLines(shopify, order, task.order.entries), returnable);
  if (!items) return giveUp(task, "it was not sent, since Shopify does not list all of these items as returnable");
  const input = { orderId: id, returnLineItems: items.map((item) => ({ ...item, customerNote: noteFor(entry) })) };
  return sendOnce(task, [REQUEST_RETURN, { input }], (result) => ({ ...OPEN, ref: result.return?.id }));
}

/** Undefined unless every unit is returnable. */
function itemsFor(goods: readonly Goods[], lines: readonly LineNode[], returnable: readonly Returnable[]) {
  const take = unitsOf(goods);
  const items = returnable.flatMap(({ quantity: most, fulfillmentLineItem: { id, lineItem } }) => {
    const line = lines.find((it) => it.id === lineItem.id);
    const quantity = line ? take(line, most) : 0;
    return quantity > 0 ? { fulfillmentLineItemId: id, quantity } : [];
  });
  return sum(items.map(({ quantity }) => quantity)) === sum(goods.map(({ quantity }) => quantity)) ? items : undefined;
}

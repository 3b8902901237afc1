// A return is requested in Shopify, where staff accept, receive and refund it. The task follows it until it ends.

import { isNoteOf } from "../../../platform/marks.ts";
import { returnNote } from "../../../platform/notes.ts";
import { unitsOf } from "../../../platform/sync/units.ts";
import { moneyRequestSchema } from "../../../platform/tasks/money.ts";
import { awaiting, giveUp, OPEN, withoutOrder } from "../../../platform/tasks/send.ts";
import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { Goods } from "../../../shop/entry.ts";
import { toDecimal } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { type Api, allOf } from "../api.ts";
import { REQUEST_RETURN } from "../mutations.ts";
import { type LineNode, MORE_RETURNABLE, type OrderNode, RETURNABLE, RETURNS, type Returnable } from "../queries.ts";
import { readLines } from "../sync/lines.ts";
import { refreshOrder } from "../sync/orders.ts";
import { rateOf } from "../sync/payments.ts";
import { isRefundedInShopify } from "./refund.ts";
import { mutateOnce, type ShopifyTask } from "./send.ts";

export async function attemptReturn(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, entry, sent, ref } = task;
  const id = moneyRequestSchema.parse(task.request).order;
  if (!sent) return request(task, id);

  const returns = (await shopify.api.run(RETURNS, { id })).order?.returns.nodes ?? [];
  const ours = returns.find((it) => it.id === ref || isNoteOf(entry, it.returnLineItems.nodes[0]?.customerNote));
  if (!ours) return awaiting(task);
  if (ours.status === "DECLINED" || ours.status === "CANCELED")
    return { status: "done", ref: ours.id, isDeclined: true };
  if (ours.status !== "CLOSED") return { ...OPEN, ref: ours.id };

  // Read after the return, so that the mirror has its refund before the amount stops being held.
  const { order } = await refreshOrder(shopify, id);
  // A refund made from the order's page names no return, and among several it could be for another.
  const mayBeForIt = ours.refunds.nodes.length > 0 || returns.length === 1;
  if (order && (entry.due === 0 || (mayBeForIt && (await isRefundedInShopify(task, order)))))
    return { status: "done", ref: ours.id };
  return { status: "failed", ref: ours.id, cause: "the return was closed in Shopify with no refund of its own" };
}

async function request(task: ShopifyTask, id: string): Promise<TaskReport> {
  const { link: shopify, entry } = task;
  const { order } = await refreshOrder(shopify, id);
  if (!order) return withoutOrder(task);
  const returnable = await readReturnable(shopify.api, id);
  const items = itemsFor(entry.goods ?? [], await readLines(shopify, order, task.order.entries), returnable);
  if (!items) return giveUp(task, "it was not sent, since Shopify does not list all of these items as returnable");
  const customerNote = noteOn(task, order);
  const input = {
    orderId: id,
    returnLineItems: items.map((item) => ({ ...item, customerNote })),
    // Shopify's restocking fee is a percentage, so only this one can hold the amount that the customer confirmed.
    returnShippingFee: entry.fee ? { amount: asPaid(task, order, entry.fee) } : undefined,
  };
  return mutateOnce(task, [REQUEST_RETURN, { input }], (result) => ({ ...OPEN, ref: result.return?.id }));
}

async function readReturnable(api: Api, order: string): Promise<Returnable[]> {
  const shipments = async (after: string | null) => (await api.run(RETURNABLE, { id: order, after })).shipments;
  const returnable: Returnable[] = [];
  for (const { id, items } of await allOf(await shipments(null), shipments)) {
    const more = async (after: string | null) => (await api.run(MORE_RETURNABLE, { id, after })).shipment?.items;
    returnable.push(...(await allOf(items, more)));
  }
  return returnable;
}

function noteOn(task: ShopifyTask, order: OrderNode): string {
  return returnNote(task.entry, task.link.staffLanguage, (minorUnits) => {
    const { amount, currencyCode } = asPaid(task, order, minorUnits);
    return `${amount} ${currencyCode}`;
  });
}

function asPaid({ currency }: ShopifyTask, order: OrderNode, amount: number) {
  const currencyCode = order.presentmentCurrencyCode;
  return { amount: toDecimal(Math.round(amount * rateOf(order, currency)), currencyCode), currencyCode };
}

/** Undefined unless every unit is returnable. */
function itemsFor(goods: readonly Goods[], lines: readonly LineNode[], returnable: readonly Returnable[]) {
  const take = unitsOf(goods);
  const items = returnable.flatMap(({ quantity: most, fulfillmentLineItem: { id, lineItem } }) => {
    const line = lines.find((it) => it.id === lineItem.id);
    const quantity = line ? take(line, most) : 0;
    return quantity > 0 ? { fulfillmentLineItemId: id, quantity } : [];
  });
  return items.length > 0 && unitsIn(items) === unitsIn(goods) ? items : undefined;
}
